/** A code span; `start` and `end` take in its backticks. */
export interface Span {
  start: number;
  end: number;
  code: string;
}

/** Stands for each character of a code span in masked text. */
export const CODE = "\uE000";

/** markdown-it gives no positions for inline code, and the words around a span decide what it is. */
export function findSpans(text: string): Span[] {
  if (!text.includes("`")) return [];
  const runs = [...text.matchAll(/`+/g)].map(({ index, 0: marks }) => ({ index, size: marks.length, closer: -1 }));
  const nextOfSize = new Map<number, number>();
  for (const run of runs.toReversed()) {
    run.closer = nextOfSize.get(run.size) ?? -1;
    nextOfSize.set(run.size, run.index);
  }

  const spans: Span[] = [];
  for (const { index, size, closer } of runs) {
    if (closer < 0 || index < (spans.at(-1)?.end ?? 0) || text[index - 1] === "\\") continue;
    spans.push({ start: index, end: closer + size, code: text.slice(index + size, closer).trim() });
  }
  return spans;
}

/** The text with its code blanked out and every position kept, so that a pattern sees prose alone. */
export function maskCode(text: string): string {
  let masked = "";
  for (const { start, end } of findSpans(text)) masked += text.slice(masked.length, start) + CODE.repeat(end - start);
  return masked + text.slice(masked.length);
}

/** Rewrites the prose, in which each code span is one character that must stay. */
export function rewriteProse(text: string, rewrite: (prose: string) => string): string {
  const spans = findSpans(text);
  const pieces = [0, ...spans.map(({ end }) => end)].map((from, index) => text.slice(from, spans[index]?.start));
  const codes = spans.map(({ start, end }) => text.slice(start, end)).values();
  const prose = pieces.map((piece) => piece.replaceAll(CODE, "")).join(CODE);
  return rewrite(prose).replaceAll(CODE, () => codes.next().value ?? "");
}

/** Cuts the text at each match in its prose, and leaves out what matched. */
export function splitProse(text: string, separator: RegExp): string[] {
  const cuts = [...maskCode(text).matchAll(separator)];
  const starts = [0, ...cuts.map((cut) => cut.index + cut[0].length)];
  return starts.map((start, index) => text.slice(start, cuts[index]?.index));
}

export function toSpan(code: string): string {
  const longestRun = (code.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
  const marks = "`".repeat(longestRun + 1);
  return longestRun > 0 ? `${marks} ${code} ${marks}` : `${marks}${code}${marks}`;
}
