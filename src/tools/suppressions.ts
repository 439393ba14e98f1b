import { posix } from "node:path";
import type { Edit } from "../text.ts";
import { type Comment, inCode, possibleComments, realComments } from "./comments.ts";
import { type Escape, possibleEscapes } from "./escapes.ts";
import { COVERAGE_TOOLS } from "./known/coverage.ts";
import { GO_BUILD } from "./known/go/build-tags.ts";
import { WARNING_FILTERS } from "./known/warnings.ts";
import { RUNNERS } from "./registry.ts";
import type { Silenceable } from "./types.ts";

const TOOLS = [...RUNNERS, ...COVERAGE_TOOLS, ...WARNING_FILTERS, GO_BUILD];
const LONGEST_STATEMENT = 300;

export interface Found {
  line: number;
  marker: string;
  /** For one that is code: how to do without it. */
  escape?: { undo: Edit; isAnnotation: boolean };
}

export function canHoldSuppressions(path: string): boolean {
  return suppressionsFor(path, TOOLS).length > 0;
}

function suppressionsFor(path: string, linters: readonly Silenceable[]): NonNullable<Silenceable["suppression"]>[] {
  const glob = `**/*${posix.extname(path)}`;
  return linters.flatMap(({ suppression }) => (suppression?.files.includes(glob) ? [suppression] : []));
}

/** Whether `findSuppressions` needs the file's parser. */
export function mayHaveMarkers(path: string, text: string): boolean {
  const known = suppressionsFor(path, TOOLS);
  const markers = known.flatMap(({ marker }) => marker ?? []);
  const escapes = known.flatMap((one) => one.escapes ?? []);
  return possibleMarkers(text, markers).length > 0 || possibleEscapes(text, escapes).length > 0;
}

/** What silences a linter, type checker or coverage tool, each with the rules that it names. */
export function findSuppressions(path: string, text: string, linters: readonly Silenceable[] = TOOLS): Found[] {
  const known = suppressionsFor(path, linters);
  const markers = known.flatMap(({ marker }) => marker ?? []);
  const statements = known.flatMap(({ statement }) => statement ?? []);
  const escapes = known.flatMap((one) => one.escapes ?? []);
  return [...inComments(path, text, markers), ...inStatements(text, statements), ...escapesIn(path, text, escapes)];
}

function inStatements(text: string, statements: RegExp[]): Found[] {
  return (statements.length > 0 ? text.split("\n") : []).flatMap((source, index) => {
    const start = source.trim().slice(0, LONGEST_STATEMENT);
    const marker = statements.map((statement) => statement.exec(start)?.[1]).find(Boolean);
    return marker ? [{ line: index + 1, marker }] : [];
  });
}

function possibleMarkers(text: string, markers: RegExp[]): (Comment & { marker: string })[] {
  return (markers.length > 0 ? possibleComments(text) : []).flatMap((comment) => {
    const directive = markers.map((marker) => marker.exec(comment.text)?.[1]).find(Boolean);
    return directive ? [{ ...comment, marker: directive.replace(/\s+/g, " ").trim() }] : [];
  });
}

function inComments(path: string, text: string, markers: RegExp[]): Found[] {
  const lineAt = lineCounter(text);
  return realComments(path, text, possibleMarkers(text, markers)).map(({ index, marker }) => ({
    line: lineAt(index),
    marker,
  }));
}

function escapesIn(path: string, text: string, escapes: Escape[]): Found[] {
  const lineAt = lineCounter(text);
  return inCode(path, text, possibleEscapes(text, escapes)).map(
    ({ index, written, without, isAnnotation = false }) => ({
      line: lineAt(index),
      marker: written.replace(/\s+/g, " "),
      escape: { undo: { start: index, end: index + written.length, text: without }, isAnnotation },
    }),
  );
}

/** Gives the line of each place, when asked in the order of the text. */
function lineCounter(text: string): (index: number) => number {
  let line = 1;
  let lineEnd = text.indexOf("\n");
  return (index) => {
    for (; lineEnd >= 0 && lineEnd < index; lineEnd = text.indexOf("\n", lineEnd + 1)) line++;
    return line;
  };
}
