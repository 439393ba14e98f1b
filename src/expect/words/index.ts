import { chinese } from "./chinese.ts";
import { english } from "./english.ts";
import type { WordList } from "./meanings.ts";
import { portuguese } from "./portuguese.ts";
import { symbols } from "./symbols.ts";

const COMPARISONS = ["<", "<=", ">", ">=", "or-more", "or-less"] as const;

/** Whether the words compare in a language that writes a thousand as 1.000. */
export function groupsByPoint(words: string): boolean {
  const lower = words.toLowerCase();
  return COMPARISONS.some((meaning) => portuguese[meaning]?.split("|").some((term) => lower.includes(term)));
}

export const WORD_LISTS: WordList[] = [symbols, english, portuguese, chinese];
