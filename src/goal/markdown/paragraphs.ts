import { isTypedCommand } from "../criteria/bare.ts";
import { exactly, isNote, words } from "../languages/index.ts";
import type { Line } from "./lines.ts";
import { isInCapitals, splitLabel } from "./prose.ts";
import { maskCode } from "./spans.ts";

interface Piece {
  text: string;
  line: number;
  /** Written at the margin, so that it does not belong to the list item above it. */
  isOutdented: boolean;
}

const SECTION_LABEL = exactly("function", "regression", "limit", "constraints", "humanGates");
const CHECK_WITH_ARROW = /^`[^`]+`\s*(?:→|->|=>)/;

/** Joins wrapped lines, and parts those that Markdown would join although each says something of its own. */
export function splitParagraph(content: string, lines: Line[]): Piece[] {
  const masked = maskCode(content);
  const pieces: Piece[] = [];
  let offset = 0;
  let isAfterLabel = false;

  for (const [index, raw] of content.split("\n").entries()) {
    const text = raw.replace(/(?<=[\s`*])\\$/, "").trim();
    const isInCode = masked[offset - 1] !== "\n";
    const isOutdented = /^\S/.test(lines[index]?.text ?? "") || isSectionLabel(text);
    const last = pieces.at(-1);
    const isCheck = isOutdented && CHECK_WITH_ARROW.test(text) && (pieces.length > 1 || isCheckLine(lines[0]));
    if (last && (isInCode || !(isAfterLabel || isCheck || opensStatement(text)))) {
      last.text += ` ${text}`;
      isAfterLabel = false;
    } else {
      pieces.push({ text, line: lines[index]?.number ?? 1, isOutdented: isOutdented && index > 0 });
      isAfterLabel = isOutdented && endsItsLine(text);
    }
    offset += raw.length + 1;
  }
  return pieces;
}

/** A formatter indents a bold line that directly follows a list item, but it still opens a section. */
function isSectionLabel(text: string): boolean {
  const labelled = splitLabel(text);
  if (!labelled?.isBold || !SECTION_LABEL.test(labelled.label)) return false;
  return labelled.value === "" || (!labelled.hasColon && /^[—–-] /.test(labelled.value));
}

function isCheckLine(line: Line | undefined): boolean {
  return CHECK_WITH_ARROW.test(line?.text ?? "");
}

/** A label with no value stands for a heading, and a command with no backticks ends with its line. */
function endsItsLine(text: string): boolean {
  const { label = "", value } = splitLabel(text) ?? {};
  if (value === "") return !words.goalLineLabel.test(label) && !words.expectedLabel.test(label);
  return value !== undefined && words.commandLabel.test(label) && isTypedCommand(value, true);
}

function opensStatement(text: string): boolean {
  const labelled = splitLabel(text);
  if (!labelled) return isNote(text) && /^[^a-z]/.test(text);
  const { label, value, isBold, hasColon } = labelled;
  if (words.knownLabel.test(label)) return hasColon || /^(?:[—–-] |$)/.test(value);
  return isNote(text) || isInCapitals(label) || (isBold && hasColon);
}
