import type { Clause } from "./clauses.ts";

const SUBSTRING = /^the substring (".*")$/s;

/** The words for text that may stand anywhere in the output, even inside a word, and whatever it seems to say. */
export function toSubstring(text: string): string {
  return `the substring "${text}"`;
}

export function readSubstring(words: string): Clause | null {
  const text = SUBSTRING.exec(words)?.[1]?.slice(1, -1);
  return text ? { kind: "text", mode: "contains", texts: [text], isSubstring: true } : null;
}
