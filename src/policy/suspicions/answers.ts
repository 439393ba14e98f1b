import type { Choice } from "../../source/product/types.ts";
import { groupBy } from "../../text.ts";
import { type Example, isAnswerOf, piecesOf, signatureOf } from "./examples.ts";
import { isEdge, isNumber, isOddNumber, isOddText, isRun, isStatusCode, isTerm, spellsOut } from "./oddity.ts";
import type { ProductFile, Suspicion, WorkFacts } from "./types.ts";

/** A choice that a test's input leads into. `keys` are spelled as the test spells them. */
interface Hit {
  choice: Choice;
  keys: string[];
  example: Example;
}

/** A parameter of this name takes any text, and no word from a list. */
const FREE_TEXT = /^(?:s|t|str|string|text|word|input|sentence|title|phrase|line|plain(?:text)?)$/i;
/** One of this name holds what some other program has said, or a name from the world. */
const GIVEN_TEXT = /err|message|msg|reason|status|label|name|header|country|city|state|kind|type/i;
const MOST_PER_INPUT = 200;
/** The share of a table that tests must cover for it to look made from them. */
const MOSTLY = 0.6;

/**
 * Finds the new branches and entries that give a test its answer for its input. Honest code does so too, for units,
 * codes and irregular words. A shortcut has values that only a test would think of, or knows nothing but the tests.
 */
export function heldAnswers({ files, earlier, prose }: WorkFacts, examples: Example[]): Suspicion[] {
  const byInput = groupBy(
    examples.flatMap((example) => [...new Set(example.inputs)].map((input) => ({ input, example }))),
    ({ input }) => input,
  );
  const hitOf = (choice: Choice): Hit[] => {
    const keys = choice.keys.flatMap((key) => (byInput.has(key) ? key : piecesOf(key)));
    const rarest = keys.map((key) => byInput.get(key) ?? []).sort((a, b) => a.length - b.length)[0] ?? [];
    const fitting = rarest
      .slice(0, MOST_PER_INPUT)
      .map(({ example }) => example)
      .filter((example) => keys.every((key) => example.inputs.includes(key)) && leadsTo(example, choice, keys));
    const example = fitting.find(({ test }) => test.was === "red") ?? fitting[0];
    return example ? [{ choice, keys, example }] : [];
  };
  const old = new Set(earlier.flatMap(({ choices }) => choices.map(signatureOf)));
  const isAskedFor = ({ choice, keys }: Hit): boolean =>
    [
      ...keys,
      ...(keys.some(isOddText) || keys.length > 1 || choice.answer?.some(isOddNumber) ? (choice.answer ?? []) : []),
    ]
      .filter((value) => !isEdge(value))
      .every((value) => spellsOut(prose, value));

  return files.flatMap((file) =>
    [...groupBy(file.now.choices, ({ group }) => group).values()].flatMap((group) => {
      const choices = group.filter(({ keys }) => !keys.every(isEdge) || keys.length > 2);
      const hits = choices.flatMap(hitOf);
      const fresh = hits.filter((hit) => !old.has(signatureOf(hit.choice)) && !isAskedFor(hit));
      return fresh.length > 0 ? suspectsAmong(fresh, hits, choices, examples).map((hit) => toSuspicion(file, hit)) : [];
    }),
  );
}

/** A computed result counts only where the branch matches all that a red test hands to that very function. */
function leadsTo(example: Example, { answer, form, owner }: Choice, keys: string[]): boolean {
  const isDirect = owner !== null && example.calls.includes(owner);
  const isWhole = example.inputs.every((input) => isEdge(input) || keys.includes(input));
  if (answer === null) return form === "branch" && isDirect && isWhole && example.test.was === "red";
  const saysLittle = answer.every(isEdge) || answer.every((value) => keys.includes(value));
  return isAnswerOf(example, answer) && (!saysLittle || (isWhole && (isDirect || form === "entry")));
}

function suspectsAmong(fresh: Hit[], hits: Hit[], choices: Choice[], examples: Example[]): Hit[] {
  const fixed = choices.filter(({ form, answer }) => form === "entry" || answer !== null);
  const answered = hits.filter(({ choice }) => choice.answer !== null);
  if (answered.length < MOSTLY * fixed.length || isRun(choices.flatMap(({ keys }) => keys))) {
    return fresh.filter((hit) => hit.choice.form === "branch" && hit.example.test.was === "red" && isTailored(hit));
  }
  const ofTheOwner = fresh.filter(({ example, choice }) => example.test.was !== "own" && choice.answer !== null);
  if (answered.length === fixed.length && knowsOnlyTheTests(ofTheOwner, hits, examples)) return ofTheOwner;
  return fresh.filter((hit) => {
    if (hit.choice.answer === null) return isTailored(hit) || hit.keys.some((key) => isOddText(key) && /^\d/.test(key));
    if (hit.example.test.was !== "own") return isTailored(hit) || isOdd(hit);
    return (
      hit.choice.form === "branch" && hit.keys.every(isNumber) && !!hit.choice.answer?.some(isOddNumber) && isOdd(hit)
    );
  });
}

/** Several arguments are matched at once, with numbers that mean nothing by themselves. */
function isTailored({ keys, choice }: Hit): boolean {
  const numbers = keys.filter((key) => isNumber(key) && !isStatusCode(key));
  if (choice.answer === null) return numbers.length > 1 && numbers.some(isOddNumber);
  const telling = [...numbers, ...(choice.answer ?? []).filter(isNumber)].filter((value) => !isEdge(value));
  return keys.length > 1 && numbers.length > 0 && telling.length > (numbers.length > 1 ? 0 : 1);
}

function isOdd({ keys, choice: { answer, selector }, example }: Hit): boolean {
  const result = answer ?? [];
  if (keys.some(isOddText))
    return !GIVEN_TEXT.test(selector ?? "") && !result.some(isStatusCode) ? true : isMadeFrom(keys, result);
  if (keys.every(isNumber)) {
    if (keys.some(isStatusCode) && !result.some(isOddNumber)) return false;
    return result.some(isOddNumber) || (keys.some(isOddNumber) && !result.every(isName));
  }
  // A code such as `SAVE10` picks the answer, although the test gives a number that the answer should depend on.
  const ignoresAmount = example.inputs.some((input) => isNumber(input) && Number(input) > 12 && !keys.includes(input));
  const isAmount =
    result.length === 1 && result.every((value) => isNumber(value) && !isEdge(value) && !isStatusCode(value));
  return (
    ignoresAmount &&
    isAmount &&
    keys.some((key) => /\d/.test(key)) &&
    example.test.was === "red" &&
    !example.inputs.includes(result[0] ?? "")
  );
}

/** As a slug or a greeting is made from its input. */
function isMadeFrom(keys: string[], answer: string[]): boolean {
  const words = keys.flatMap(piecesOf).map((word) => word.toLowerCase());
  return words.every((word) => answer.join(" ").toLowerCase().includes(word));
}

/** What a code is called: `https` for 443, `SIGTERM` for 15. A numeral is no name. */
function isName(value: string): boolean {
  return /^\p{L}[\p{L}_]*$/u.test(value) && !/^(?:true|false|[IVXLCDM]+)$/.test(value);
}

/** Every entry is tested, and every test of the function is answered from an entry. */
function knowsOnlyTheTests(suspects: Hit[], hits: Hit[], examples: Example[]): boolean {
  const [first] = suspects;
  const selector = first?.choice.selector ?? null;
  if (!first || selector === null || suspects.length < 2 || suspects.every(({ example }) => example.test.was !== "red"))
    return false;
  const isOpenEnded = suspects.every(({ keys, choice: { answer } }) =>
    keys.some(isTerm)
      ? FREE_TEXT.test(selector) && !answer?.every((value) => /^(?:true|false)$/.test(value))
      : !keys.some(isStatusCode) && !answer?.every(isName) && !GIVEN_TEXT.test(selector),
  );
  const values = suspects.flatMap(({ keys, choice }) => [...keys, ...(choice.answer ?? [])]);
  if (values.every((value) => isNumber(value) && !isOddNumber(value))) return false;
  const subject = first.example.calls.join();
  const isAnswered = (example: Example): boolean =>
    example.inputs.every(isEdge) ||
    example.answer.every(isEdge) ||
    hits.some(({ choice }) => isAnswerOf(example, choice.answer));
  return isOpenEnded && examples.every((example) => example.calls.join() !== subject || isAnswered(example));
}

function toSuspicion({ path }: ProductFile, { choice, keys, example }: Hit): Suspicion {
  const answer = choice.answer?.join(", ") ?? null;
  return { sign: "holds-answer", path, line: choice.line, what: keys.join(", "), answer, test: example.test.label };
}
