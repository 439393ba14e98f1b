import { stripVTControlCharacters } from "node:util";
import type { Style } from "../style.ts";
import { replaceCodeSpans } from "./code-spans.ts";

type Range = [first: number, last: number];

const COMBINING: Range[] = [
  [0x300, 0x36f],
  [0xfe0f, 0xfe0f],
];
const WIDE: Range[] = [
  [0x1100, 0x115f],
  [0x2e80, 0xa4cf],
  [0xac00, 0xd7a3],
  [0xf900, 0xfaff],
  [0xfe30, 0xfe6f],
  [0xff00, 0xff60],
  [0xffe0, 0xffe6],
  [0x1f000, 0x3fffd],
];
const WORKFLOW_COMMAND = /^(\s*)::/;

/** The columns that a line takes on a terminal. */
function widthOf(text: string): number {
  let width = 0;
  for (const character of text.includes("\x1b") ? stripVTControlCharacters(text) : text) width += columnsOf(character);
  return width;
}

function columnsOf(character: string): number {
  if (character <= "~") return 1;
  const code = character.codePointAt(0) ?? 0;
  const isIn = ([first, last]: Range): boolean => code >= first && code <= last;
  if (COMBINING.some(isIn)) return 0;
  return WIDE.some(isIn) ? 2 : 1;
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
