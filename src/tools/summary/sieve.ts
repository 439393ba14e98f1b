import type { Rule } from "./rules.ts";

const MAX_LINE_LENGTH = 65_536;
const ANYWHERE = "^.*";
const CAPTURE_OR_LITERAL = /\\.|\[(?:\\.|[^\]\\])*\]|\((?!\?)/g;
/** Every rule wants a character other than these. */
const NOT_A_NUMBER = /[^\d\n]/;

function anyOf(shapes: string[]): string {
  return shapes.join("|").replace(CAPTURE_OR_LITERAL, (token) => (token === "(" ? "(?:" : token)) || "(?!)";
}

/** Picks out the lines that some rule may want, with or without a prefix, and never visits the others. */
export function toSieve(rules: Rule[], prefix: string): (piece: string) => Iterable<string> {
  const sources = [...new Set(rules.map(({ pattern }) => pattern.source))];
  const floating = sources
    .filter((source) => source.startsWith(ANYWHERE))
    .map((source) => source.slice(ANYWHERE.length));
  const anchored = sources.filter((source) => !source.startsWith(ANYWHERE)).map((source) => source.slice(1));
  const sieve = new RegExp(`^(?:${prefix})?(?:${anyOf(anchored)})|${anyOf(floating)}`, "gm");

  return function* (piece) {
    if (!NOT_A_NUMBER.test(piece)) return;
    sieve.lastIndex = 0;
    for (let match = sieve.exec(piece); match; match = sieve.exec(piece)) {
      const start = piece.lastIndexOf("\n", match.index) + 1;
      const newline = piece.indexOf("\n", match.index);
      const end = newline < 0 ? piece.length : newline;
      sieve.lastIndex = end + 1;
      yield piece.slice(start, Math.min(end, start + MAX_LINE_LENGTH));
    }
  };
}
