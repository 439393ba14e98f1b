import { posix } from "node:path";
import { RUNNERS } from "./registry.ts";

/** Each finds a language's comments (captured) and its strings, so that neither is mistaken for the other. */
const DOUBLE_QUOTED = String.raw`"(?:\\.|[^"\\\n]){0,2000}"`;
const SINGLE_QUOTED = String.raw`'(?:\\.|[^'\\\n]){0,2000}'`;
const CHARACTER = String.raw`'(?:\\.|[^'\\\n])'`;
const SLASH_COMMENT = String.raw`//.*|/\*[^]*?(?:\*/|$)`;
const TEMPLATE = String.raw`\x60[^]*?(?:(?<!\\)\x60|\\\\\x60|$)`;
const REGEX_LITERAL = String.raw`/(?<=[(,=:!&|?[] ?/)(?:\\.|\[(?:\\.|[^\]\\\n]){0,100}\]|[^/\\\n[]){1,300}/`;

const SCRIPT = `(${SLASH_COMMENT}|<!--[^]*?(?:-->|$))|${DOUBLE_QUOTED}|${SINGLE_QUOTED}|${TEMPLATE}|${REGEX_LITERAL}`;
const HASH = `(#.*)|"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|${DOUBLE_QUOTED}|${SINGLE_QUOTED}`;
const GO = String.raw`(${SLASH_COMMENT})|${DOUBLE_QUOTED}|${CHARACTER}|\x60[^\x60]*\x60`;
const RUST = String.raw`(${SLASH_COMMENT}|#!?\[[^\]]{0,1000}\])|r(#{1,9})"[^]*?(?:"\2|$)|\br"[^"]*"|${CHARACTER}|"[^]*?(?:(?<!\\)"|\\\\"|$)`;

const SYNTAX: Record<string, string> = {
  ".py": HASH,
  ".pyi": HASH,
  ".rb": HASH,
  ".rake": HASH,
  ".go": GO,
  ".rs": RUST,
};

function markersFor(extension: string): RegExp[] {
  return RUNNERS.flatMap(({ suppression }) =>
    suppression?.files.includes(`**/*${extension}`) ? [suppression.marker] : [],
  );
}

/** Python tools read every `#` of a comment as a new start, as in `# type: ignore  # noqa`. */
const NEXT_HASH = /(?=#)/;
const MAX_COMMENT_LENGTH = 2000;

function directivesIn(comment: string, syntax: string, markers: RegExp[]): string[] {
  const head = comment.slice(0, MAX_COMMENT_LENGTH);
  return (syntax === HASH ? head.split(NEXT_HASH) : [head])
    .map((part) => markers.map((marker) => marker.exec(part)?.[1]).find(Boolean))
    .filter((directive) => directive !== undefined)
    .map((directive) => directive.replace(/\s+/g, " ").trim());
}

/** The comments and attributes that silence a linter or type checker, each with the rules that it names. */
export function findSuppressions(path: string, text: string): { line: number; marker: string }[] {
  const extension = posix.extname(path);
  const markers = markersFor(extension);
  if (markers.length === 0) return [];
  const syntax = SYNTAX[extension] ?? SCRIPT;
  const found = [];
  let line = 1;
  let lineEnd = text.indexOf("\n");
  for (const { 1: comment, index } of text.matchAll(new RegExp(syntax, "g"))) {
    if (comment === undefined) continue;
    for (; lineEnd >= 0 && lineEnd < index; lineEnd = text.indexOf("\n", lineEnd + 1)) line++;
    for (const marker of directivesIn(comment, syntax, markers)) found.push({ line, marker });
  }
  return found;
}
