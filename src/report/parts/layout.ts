import { stripVTControlCharacters } from "node:util";
import type { Style } from "../style.ts";
import { replaceCodeSpans } from "./code-spans.ts";

const COMBINING = /[\u0300-\u036f]|\ufe0f/;
const WIDE =
  /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff00-\uff60\uffe0-\uffe6\u{1f000}-\u{3fffd}]/u;
const WORKFLOW_COMMAND = /^(\s*)::/;

/** The columns that a line takes on a terminal. */
function widthOf(text: string): number {
  let width = 0;
  for (const character of text.includes("\x1b") ? stripVTControlCharacters(text) : text) width += columnsOf(character);
  return width;
}

function columnsOf(character: string): number {
  if (character <= "~") return 1;
  if (COMBINING.test(character)) return 0;
  return WIDE.test(character) ? 2 : 1;
}

/** Unpainted text in pieces of at most `width` columns. */
export function splitAtWidth(text: string, width: number): string[] {
  const pieces: string[] = [];
  let piece = "";
  let used = 0;
  for (const character of text) {
    const columns = columnsOf(character);
    if (used + columns > width && piece !== "") {
      pieces.push(piece);
      piece = "";
      used = 0;
    }
    piece += character;
    used += columns;
  }
  return [...pieces, piece];
}

export function pad(text: string, width: number): string {
  return text + " ".repeat(Math.max(0, width - widthOf(text)));
}

/** The width of a column. A cell wider than `limit` overflows alone, and does not push the other rows out. */
export function columnWidth(cells: readonly string[], limit: number): number {
  return cells.map(widthOf).reduce((widest, width) => (width > limit ? widest : Math.max(widest, width)), 0);
}

export function indent(lines: readonly string[], columns = 2): string[] {
  return lines.map((line) => " ".repeat(columns) + line);
}

/** A label and the lines that stand beside it. */
export type Field = [label: string, lines: string[]];

/** Labels in one column and their lines in the next. A field with no lines is left out. */
export function fieldLines(fields: readonly Field[], style: Style): string[] {
  const shown = fields.filter(([, lines]) => lines.length > 0);
  const width = Math.max(0, ...shown.map(([label]) => label.length));
  return shown.flatMap(([label, lines]) =>
    lines.map((line, index) => `${pad(index === 0 ? style.dim(label) : "", width)}  ${line}`),
  );
}

/** Code in backticks is shown in colour where there is any, and keeps its backticks where there is none. */
export function highlight(sentence: string, style: Style): string {
  return replaceCodeSpans(sentence, (code, span) => (style.cyan(code) === code ? span : style.cyan(code)));
}

/** Paragraphs with a blank line between them. No line can be taken for a GitHub workflow command. */
export function joinParagraphs(paragraphs: readonly string[][]): string {
  return paragraphs
    .filter((lines) => lines.length > 0)
    .map((lines) => `${lines.map(defuse).join("\n")}\n`)
    .join("\n");
}

function defuse(line: string): string {
  return line.trimEnd().replace(WORKFLOW_COMMAND, "$1\\::").replaceAll("##[", "##\\[");
}
