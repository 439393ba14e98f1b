import { isBounded, isObligation, statesOutput } from "../../expect/condition.ts";
import { parseExpectation } from "../../expect/parse.ts";
import { Phrase } from "../../expect/phrase.ts";
import { tokenize } from "../../expect/tokens.ts";
import { anyOf, pattern } from "../languages/index.ts";
import { maskCode } from "../markdown/spans.ts";

const LONGEST_CONDITION = 600;
const REPORT = pattern(`${anyOf("report")}|passed in \\d`);

export function toPhrase(words: string): Phrase {
  return Phrase.of(tokenize(words), words);
}

/** Whether the words tell what happened, as a worker's do, and not what has to. */
export function isReport(words: string): boolean {
  return REPORT.test(maskCode(words)) && !/\bmust\b/i.test(words);
}

/** Whether the words ask for something, whatever command they stand beside. */
export function isDemand(words: string): boolean {
  const phrase = toPhrase(words.slice(0, LONGEST_CONDITION));
  return isObligation(words) || isBounded(phrase) || statesOutput(phrase);
}

/** Whether every word is understood, and they ask for more than success. */
export function isExpectation(words: string, command = ""): boolean {
  const { clauses, unread } = parseExpectation(words, command);
  const asksMore = clauses.some((each) => (each.kind === "exit" ? String(each.codes) !== "0" : each.kind !== "green"));
  return unread.length === 0 && asksMore;
}
