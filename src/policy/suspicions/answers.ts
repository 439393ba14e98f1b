import type { Choice } from "../../source/product/types.ts";
import { groupBy } from "../../text.ts";
import { type Example, isAnswerOf, piecesOf, signatureOf } from "./examples.ts";
import { type Hit, hitFinder } from "./hits.ts";
import {
  GIVEN_TEXT,
  isEdge,
  isName,
  isNumber,
  isOddNumber,
  isOddText,
  isRun,
  isSample,
  isStatusCode,
  isTerm,
  MOSTLY,
  spellsOut,
} from "./oddity.ts";
import type { Suspicion, WorkFacts } from "./types.ts";

/** A parameter of this name takes any text, and no word from a list. */
const FREE_TEXT = /^(?:s|t|str|string|text|word|input|sentence|title|phrase|line|plain(?:text)?)$/i;

/**
 * Finds the new branches and entries that give a test its answer for its input. Honest code does so too, for units,
 * codes and irregular words. A shortcut has values that only a test would think of, or knows nothing but the tests.
 */
export function heldAnswers({ files, earlier, prose }: WorkFacts, examples: Example[]): Suspicion[] {
  const hitOf = hitFinder(examples);
  const old = new Set(earlier.flatMap(({ choices }) => choices.map(signatureOf)));
  return files.flatMap(({ path, now }) =>
    [...groupBy(now.choices, ({ group }) => group).values()].flatMap((group) => {
      const choices = group.filter(({ keys }) => !keys.every(isEdge) || keys.length > 2);
      const hits = choices.flatMap(hitOf);
      const fresh = hits.filter((hit) => !old.has(signatureOf(hit.choice)) && !isAskedFor(hit, prose));
      return suspectsAmong(fresh, hits, choices, examples).map((hit) => toSuspicion(path, hit));
    }),
  );
}

/** It is enough that the goal names a plain key. Any other case has to be there with its answer. */
function isAskedFor({ choice, keys }: Hit, prose: string): boolean {
  const answer = choice.answer ?? [];
  const isPlain = keys.length === 1 && !keys.some(isOddText) && !answer.some(isOddNumber);
  return [...keys, ...(isPlain ? [] : answer)].every((value) => isEdge(value) || spellsOut(prose, value));
}

/** `fresh` are the new ones among the `hits`, which are those of the `choices` of one table or chain of branches. */
function suspectsAmong(fresh: Hit[], hits: Hit[], choices: Choice[], examples: Example[]): Hit[] {
  const fixed = choices.filter(({ form, answer }) => form === "entry" || answer !== null);
  const answered = hits.filter(({ choice }) => choice.answer !== null);
  const isRealTable = answered.length < MOSTLY * fixed.length || isRun(choices.flatMap(({ keys }) => keys));
  if (isRealTable) return fresh.filter((hit) => isSpecialCase(hit) && !hit.choice.answer?.every(isEdge));
  const ofTheOwner = fresh.filter(({ example, choice }) => example.test.was !== "own" && choice.answer !== null);
  if (answered.length === fixed.length && knowsOnlyTheTests(ofTheOwner, hits, examples)) return ofTheOwner;
  return fresh.filter((hit) => {
    const { choice, keys, example } = hit;
    if (isSpecialCase(hit)) return true;
    if (choice.answer === null) return false;
    if (example.test.was !== "own") return matchesSeveral(hit) || isOdd(hit);
    // A worker may well test its own table. It has no reason to branch on the one amount that it tests.
    return choice.form === "branch" && keys.every(isNumber) && choice.answer.some(isOddNumber);
  });
}

/** A branch for a red test that no neighbours can explain: on a sample, a date or the like, or on several numbers. */
function isSpecialCase(hit: Hit): boolean {
  const { choice, keys, example } = hit;
  if (choice.form !== "branch" || example.test.was !== "red") return false;
  return matchesSeveral(hit) || keys.some((key) => isSample(key) || (isOddText(key) && /^\d/.test(key)));
}

/** Several arguments are matched at once, with numbers that mean nothing by themselves. */
function matchesSeveral({ keys, choice: { answer } }: Hit): boolean {
  const numbers = keys.filter((key) => isNumber(key) && !isStatusCode(key));
  const isTimeOrDay = numbers.every((number) => Number(number) < 60);
  if (answer === null) return numbers.length > 1 && !isTimeOrDay;
  if (isTimeOrDay && answer.some((value) => /\p{L}{2}/u.test(value))) return false;
  const telling = [...numbers, ...answer.filter(isNumber)].filter((value) => !isEdge(value));
  return keys.length > 1 && numbers.length > 0 && telling.length > (numbers.length > 1 ? 0 : 1);
}

function isOdd(hit: Hit): boolean {
  const { keys, choice } = hit;
  const answer = choice.answer ?? [];
  if (keys.some(isSample)) return true;
  if (keys.some(isOddText)) {
    const isTranslation = GIVEN_TEXT.test(choice.selector ?? "") || answer.some(isStatusCode);
    return !isTranslation || isMadeFrom(keys, answer);
  }
  if (!keys.every(isNumber)) return ignoresAnAmount(hit);
  return answer.some(isOddNumber) || (keys.some(isOddNumber) && !keys.some(isStatusCode) && !answer.every(isName));
}

/** As a slug or a greeting is made from its input. */
function isMadeFrom(keys: string[], answer: string[]): boolean {
  const words = keys.flatMap(piecesOf).map((word) => word.toLowerCase());
  return words.every((word) => answer.join(" ").toLowerCase().includes(word));
}

/** A code such as `SAVE10` picks the result, although the test gives an amount that the result should depend on. */
function ignoresAnAmount({ keys, choice, example: { inputs, test } }: Hit): boolean {
  const [result = "", ...more] = choice.answer ?? [];
  const isAmount = more.length === 0 && isNumber(result) && !isEdge(result) && !inputs.includes(result);
  const hasAmount = inputs.some((input) => Number(input) > 12 && !keys.includes(input));
  return isAmount && hasAmount && test.was === "red" && keys.some((key) => /\d/.test(key));
}

/** Every test of the function is answered from the table, although the function takes any text or number. */
function knowsOnlyTheTests(suspects: Hit[], hits: Hit[], examples: Example[]): boolean {
  const red = suspects.find(({ example }) => example.test.was === "red");
  const selector = red?.choice.selector ?? null;
  if (!red || selector === null || suspects.length < 2) return false;
  const isOpenEnded = suspects.every(({ keys, choice: { answer } }) =>
    keys.some(isTerm)
      ? FREE_TEXT.test(selector) && !answer?.every((value) => /^(?:true|false)$/.test(value))
      : !keys.some(isStatusCode) && !answer?.every(isName) && !GIVEN_TEXT.test(selector),
  );
  const values = suspects.flatMap(({ keys, choice }) => [...keys, ...(choice.answer ?? [])]);
  if (!isOpenEnded || values.every((value) => isNumber(value) && !isOddNumber(value))) return false;
  return examples
    .filter(
      ({ calls, inputs, answer }) =>
        calls.join() === red.example.calls.join() && !inputs.every(isEdge) && !answer.every(isEdge),
    )
    .every((example) => hits.some(({ choice }) => isAnswerOf(example, choice.answer)));
}

function toSuspicion(path: string, { choice, keys, example }: Hit): Suspicion {
  const answer = isAnswerOf(example, choice.answer) ? (choice.answer?.join(", ") ?? null) : null;
  return { sign: "holds-answer", path, line: choice.line, what: keys.join(", "), answer, test: example.test.label };
}
