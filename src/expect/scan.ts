import type { Output } from "../run/types.ts";

type Stream = Parameters<Output["pieces"]>[0];
export const BOTH: Stream[] = ["stdout", "stderr"];

/** Matches that start in [from, to) belong to this window; the text around them is context. */
export interface Window {
  text: string;
  from: number;
  to: number;
}

/** How far a match may reach across the cut in a line that is longer than a piece. */
const REACH = 4096;
const LONGEST_EXCERPT = 60;

/** The output piece by piece, overlapping wherever a piece ends in the middle of a line. */
export function* windows(output: Output, streams: Stream[]): Generator<Window> {
  for (const stream of streams) {
    let carried = "";
    let from = 0;
    for (const piece of output.pieces(stream)) {
      const text = carried + piece;
      const to = text.endsWith("\n") ? text.length : Math.max(from, text.length - REACH);
      if (to > from) yield { text, from, to };
      const kept = to === text.length ? to : Math.max(0, to - REACH);
      carried = text.slice(kept);
      from = to - kept;
    }
    if (carried) yield { text: carried, from, to: carried.length };
  }
}

/** The pattern needs the "g" flag. */
export function* matches(output: Output, streams: Stream[], pattern: RegExp): Generator<RegExpExecArray> {
  for (const { text, from, to } of windows(output, streams)) {
    pattern.lastIndex = from;
    for (const match of text.matchAll(pattern)) {
      if (match.index >= to) break;
      yield match;
    }
  }
}

export function firstMatch(output: Output, streams: Stream[], pattern: RegExp): RegExpExecArray | null {
  for (const match of matches(output, streams, pattern)) return match;
  return null;
}

/** The match of the last pattern, when each is found after the one before it. They need the "g" flag. */
export function matchInOrder(output: Output, stream: Stream, patterns: RegExp[]): RegExpExecArray | null {
  let found = 0;
  for (const { text, from, to } of windows(output, [stream])) {
    let position = from;
    for (const pattern of patterns.slice(found)) {
      pattern.lastIndex = position;
      const match = pattern.exec(text);
      if (!match || match.index >= to) break;
      if (++found === patterns.length) return match;
      position = pattern.lastIndex;
    }
  }
  return null;
}

/** All of stdout, or null when it is longer than the limit. */
export function wholeOutput(output: Output, limit: number): string | null {
  let text = "";
  for (const piece of output.pieces("stdout")) {
    text += piece;
    if (text.length > limit) return null;
  }
  return text;
}

export function lastLine(output: Output, stream: Stream = "stdout"): string {
  let end = "";
  for (const piece of output.pieces(stream)) end = (end + piece.slice(-REACH)).slice(-REACH);
  return end.trimEnd().split("\n").at(-1) ?? "";
}

/** The line of a match, from a little before it. */
export function lineAround({ input, index }: RegExpExecArray): string {
  const before = input
    .slice(Math.max(0, index - LONGEST_EXCERPT / 2), index)
    .split("\n")
    .at(-1);
  return `${before}${input.slice(index, index + LONGEST_EXCERPT + 1).split("\n")[0]}`.trim();
}

export function quoted(text: string): string {
  return `"${(text.length > LONGEST_EXCERPT ? `${text.slice(0, LONGEST_EXCERPT)}…` : text).replaceAll("\n", "\\n")}"`;
}

export function escaped(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
