import { lineEndOf, splitLines, withFinalLineEnd } from "./entry.ts";

// Edits to block-style YAML, a line at a time: a YAML library would lay the whole file out anew.

const EMPTY_COLLECTION = /: +(?:\[\]|\{\})/;
const DEFAULT_STEP = 2;

/** Appends a block, indented in steps of two, under the keys. Those that are missing are made. */
export function appendUnder(text: string, keys: string[], block: string[]): string {
  const lines = splitLines(withFinalLineEnd(text));
  let [start, end, indent] = [0, lines.length, 0];
  let missing = keys;
  for (const key of keys) {
    const prefix = `${" ".repeat(indent)}${key}:`;
    const at = lines.findIndex((line, index) => index >= start && index < end && line.startsWith(prefix));
    if (at === -1) break;
    lines[at] = lines[at]?.replace(EMPTY_COLLECTION, ":") ?? "";
    [start, end] = [at + 1, endOfBlock(lines, at)];
    const firstChild = lines.slice(start, end).find(isContent);
    indent = firstChild ? indentOf(firstChild) : indent + DEFAULT_STEP;
    missing = missing.slice(1);
  }
  const pad = (depth: number): string => " ".repeat(indent + depth * DEFAULT_STEP);
  const added = [
    ...missing.map((key, depth) => `${pad(depth)}${key}:`),
    ...block.map((line) => pad(missing.length) + line),
  ];
  return lines.toSpliced(end, 0, ...added.map((line) => line + lineEndOf(text))).join("");
}

/** Removes the block that a line belongs to, and each block above that is then empty. */
export function removeBlockAround(lines: string[], index: number): string[] {
  let at = parentOf(lines, index);
  let rest = lines;
  while (at !== -1) {
    const parent = parentOf(rest, at);
    rest = rest.toSpliced(at, endOfBlock(rest, at) - at);
    at = parent !== -1 && endOfBlock(rest, parent) === parent + 1 ? parent : -1;
  }
  return rest;
}

/** The line that opens the block that a line belongs to, or -1. */
export function parentOf(lines: string[], index: number): number {
  return lines.slice(0, index).findLastIndex((line) => isContent(line) && isUnder(lines[index] ?? "", line));
}

function endOfBlock(lines: string[], at: number): number {
  const head = lines[at] ?? "";
  const next = lines.findIndex((line, index) => index > at && isContent(line) && !isUnder(line, head));
  const candidates = lines.slice(at + 1, next === -1 ? undefined : next);
  return at + 2 + candidates.findLastIndex((line) => line.trim() !== "" && isUnder(line, head));
}

/** The items of a list may stand at their key's own indentation. */
function isUnder(line: string, head: string): boolean {
  return indentOf(line) > indentOf(head) || (indentOf(line) === indentOf(head) && isItem(line) && !isItem(head));
}

function isItem(line: string): boolean {
  return line.trimStart().startsWith("- ");
}

function isContent(line: string): boolean {
  return line.trim() !== "" && !line.trimStart().startsWith("#");
}

function indentOf(line: string): number {
  return line.length - line.trimStart().length;
}
