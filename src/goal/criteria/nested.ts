import { isObligation, statesOutput } from "../../expect/condition.ts";
import { parseExpectation } from "../../expect/parse.ts";
import { splitLabel } from "../markdown/prose.ts";
import { isExpectation, isReport, toPhrase } from "./conditions.ts";
import { isCondition, runsTests } from "./lead.ts";

const LONGEST_LINE = 600;
/** "4 passed" and "Output: `4`" are what a worker writes, too. */
const TALLY = /^(?:all )?\d+(?:\/\d+)? |^no failures|^`[^`]*`$/i;
const VERDICT = /^[A-Z]+$/;
const STREAM_LABEL = /^std(?:out|err):/i;
/** No output settles these, so they go to the owner. */
const EFFECT =
  /^(?:it )?(?:creates|writes|generates|produces|removes|deletes|leaves|cria|gera|grava|生成|创建) ?[^`]{0,30}`/i;
const FILE_NAME = /^`[^`\s]*(?:\/|\.[a-z])[^`\s]*`$/i;
const NAMES_OUTPUT = /^(?:the |its )?(?:prints|output|std(?:out|err))|^imprime|^输出|^打印/i;

/** Whether a line only repeats what the command's expectation says, as a worker's confirmation does. */
export function restates(line: string, command: string, expectation: string): boolean {
  const reading = (words: string): string => JSON.stringify(parseExpectation(words, command));
  return reading(`${expectation}, ${line}`) === reading(expectation);
}

/**
 * Whether an unlabelled line under a command says what that must show.
 * Words that could as well be a result count only where the command has no expectation of its own.
 */
export function statesExpectation(line: string, command: string, isBare: boolean): boolean {
  const words = line.slice(0, LONGEST_LINE);
  if (isReport(words) || FILE_NAME.test(words) || VERDICT.test(words)) return false;
  if (isObligation(words) || STREAM_LABEL.test(words)) return true;
  if (TALLY.test(words) || splitLabel(words)?.hasColon) {
    const isBound = toPhrase(words).amounts.some(({ relation }) => relation !== null);
    if (!isBound) return isBare && isExpectation(words, command);
  }
  // Under a test runner, "returns `404`" says what the tests are about.
  if (runsTests(command))
    return isCondition(words, command) || (NAMES_OUTPUT.test(words) && statesOutput(toPhrase(words)));
  return (
    isCondition(words, command) || statesOutput(toPhrase(words)) || EFFECT.test(words) || isExpectation(words, command)
  );
}
