import { stripVTControlCharacters } from "node:util";
import { words } from "../languages/index.ts";
import { maskCode, rewriteProse, splitProse } from "./spans.ts";

/** A line to parse, and the line of the file that it came from. */
export interface Line {
  text: string;
  number: number;
}

const FENCE = /^[\s>]*(?:(?:[-*+]|\d+[.)]) +)?(`{3,}(?=[^`]*$)|~{3,})/;

const ODD_SPACE = /[\u00A0\u2000-\u200A\u202F\u3000]/g;
const ODD_BULLET = /^( *)(?:[•◦▪▫‣●○■·・]\s*|[–—－]\s+|(?=\[[ xX]\]\s|[☐☑☒□✅⬜])|-(?=\[[ xX]\]|`))/;
const TIGHT_HEADING = /^(#{2,6})(?=[^\s#])/;
const TAG = /^<(\/?)([a-z][a-z_-]{2,40})>\s*$/i;
const HTML_TAG = /^\s*<\/?(?:details|summary|div|p|br|center)\b/i;
const SLASH_GOAL = /^\/goal\s+/;
const CAPITAL_LABEL = "[A-ZÀ-Ý]{4}[A-ZÀ-Ý ]{0,40}(?:\\([^()]{0,80}\\))?:";
const FLATTENED = /^(?:\/goal |# .*? (?:#{2,6}|- \[[ xX]\]) )/;
const FLATTENED_BREAK = new RegExp(` (?=#{2,6} |- |\\*\\*[^*]{1,40}\\*\\*)|(?<![A-ZÀ-Ý#]) (?=${CAPITAL_LABEL})`, "g");

/** Turns what people write into the Markdown that they meant. Fenced code stays as it is. */
export function prepareLines(texts: string[]): Line[] {
  return visibleLines(texts).flatMap(({ text, number, isCode }) =>
    isCode ? { text, number } : unflatten(text).map((piece) => ({ text: repair(piece), number })),
  );
}

/** The lines outside fenced code, as they are written but for their comments. A `literal` line has no comment. */
export function proseLines(texts: string[], literal: RegExp): Line[] {
  return visibleLines(texts, literal).filter(({ isCode }) => !isCode);
}

function visibleLines(texts: string[], literal?: RegExp): (Line & { isCode: boolean })[] {
  let fence: string | null = null;
  let isInComment = false;
  return texts.map((original, index) => {
    const marks: string | undefined = isInComment ? undefined : FENCE.exec(original)?.[1];
    if (fence !== null || marks) {
      if (fence === null) fence = marks ?? null;
      else if (marks?.startsWith(fence) && original.trimEnd().endsWith(marks)) fence = null;
      return { text: original, number: index + 1, isCode: true };
    }
    if (!isInComment && literal?.test(original)) return { text: original, number: index + 1, isCode: false };
    const visible = removeComments(original, isInComment);
    isInComment = visible.isInComment;
    return { text: visible.text, number: index + 1, isCode: false };
  });
}

function removeComments(line: string, startsInComment: boolean): { text: string; isInComment: boolean } {
  if (!startsInComment && !line.includes("<!--")) return { text: line, isInComment: false };
  const masked = maskCode(line);
  let text = "";
  let isInComment = startsInComment;
  for (let from = 0; ; isInComment = !isInComment) {
    const mark = isInComment ? "-->" : "<!--";
    const at = (isInComment ? line : masked).indexOf(mark, from);
    if (!isInComment) text += line.slice(from, at < 0 ? undefined : at);
    if (at < 0) return { text, isInComment };
    from = at + mark.length;
  }
}

/** A goal that was pasted as one line gets its line breaks back. */
function unflatten(line: string): string[] {
  if (!FLATTENED.test(line)) return [line];
  const pieces = splitProse(line.replace(SLASH_GOAL, ""), FLATTENED_BREAK);
  const [first = ""] = pieces;
  const isBareCondition = SLASH_GOAL.test(line) && pieces.length === 1 && !new RegExp(CAPITAL_LABEL).test(first);
  if (isBareCondition) return [`Done when: ${first}`];

  const lines: string[] = [];
  for (const piece of pieces) {
    const isEmphasis = piece.startsWith("**") && !words.lineOpener.test(piece.slice(2));
    lines.push(isEmphasis || lines.at(-1) === "-" ? `${lines.pop() ?? ""} ${piece}` : piece);
  }
  return lines;
}

function repair(line: string): string {
  if (HTML_TAG.test(line)) return "";
  const tag = TAG.exec(line);
  if (tag) return tag[1] ? "##" : `## ${tag[2]}`;
  return rewriteProse(line, (prose) => stripVTControlCharacters(prose).replace(ODD_SPACE, " ").normalize("NFC"))
    .replace(ODD_BULLET, "$1- ")
    .replace(TIGHT_HEADING, "$1 ");
}
