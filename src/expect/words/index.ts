import { chinese } from "./chinese.ts";
import { english } from "./english.ts";
import type { WordList } from "./meanings.ts";
import { portuguese } from "./portuguese.ts";
import { symbols } from "./symbols.ts";

export const WORD_LISTS: WordList[] = [symbols, english, portuguese, chinese];
