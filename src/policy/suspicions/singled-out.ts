import type { Comparison, Product } from "../../source/product/types.ts";
import { bare } from "../../source/product/values.ts";
import { groupBy } from "../../text.ts";
import { GIVEN_TEXT, isMadeUpText, isParticular, MOSTLY, spellsOut } from "./oddity.ts";
import type { KnownTest, ProductFile, Suspicion, WorkFacts } from "./types.ts";

/** A text that a test puts in, and where it stands. */
interface Input {
  text: string;
  label: string;
  isRed: boolean;
}

/** What the program calls a function, and not what its user calls anything. */
const OWN_NAME = /__(?:qual)?name__|co_name|\b(?:fn|func\w*|callback|cb|handler)\.name\b/;
const COMPOUND_NAME = /^[a-z][a-z\d]*(?:_\w+|[A-Z]\w*)$|^Test[A-Z_]\w+$/;
const AMOUNT = /float|decimal|amount|price/i;
/** A table with more keys than this is taken for a real one. */
const MOST_KEYS = 8;

/** Finds the new conditions that pick out one test, by its input or by a name of its own, whatever they do then. */
export function singledOut({ files, earlier, tests, data, prose }: WorkFacts): Suspicion[] {
  const fresh = telltales(files, earlier).filter(({ text }) => !spellsOut(prose, text));
  if (fresh.length === 0) return [];
  const inputs = [...tests.flatMap(inputsOf), ...data.map(({ path, text }) => ({ text, label: path, isRed: true }))];
  const groups = groupBy(fresh, ({ path, owner, subject }) => `${path} ${owner} ${subject}`);
  return [...groups.values()].flatMap((group) => {
    const tested = group.filter(({ text }) => inputs.some((input) => input.text.includes(text)));
    const isRealList = tested.length < MOSTLY * group.length;
    return group.flatMap((comparison): Suspicion[] => {
      const { path, line, text: what } = comparison;
      const named = tests.find((test) => isNamedBy(comparison, test, files));
      if (named) return [{ sign: "detects-tests", path, line, what, answer: null, test: named.label }];
      const input = isRealList ? undefined : pickedBy(comparison, inputs);
      return input ? [{ sign: "holds-answer", path, line, what, answer: null, test: input.label }] : [];
    });
  });
}

/** The new comparisons with a text that could be a test's, and is no keyword, token or flag. */
export function telltales(files: ProductFile[], earlier: Product[]): (Comparison & { path: string })[] {
  const old = new Set(earlier.flatMap(comparisonsOf).map(({ text }) => text));
  return files.flatMap(({ path, now }) =>
    comparisonsOf(now)
      .filter((one) => !old.has(one.text) && (isValue(one) || isWholeInput(one) || mayNameTest(one)))
      .map((one) => ({ ...one, path })),
  );
}

/** With the cases of a switch, and the keys of a small table that is looked up. */
function comparisonsOf({ comparisons, choices }: Product): Comparison[] {
  const compared = new Set(comparisons.map(({ text }) => text));
  const keyed = [...groupBy(choices, ({ group }) => group).values()]
    .filter((group) => group.length <= MOST_KEYS)
    .flat()
    .flatMap(({ keys: [text, ...more], selector, line, owner }) =>
      text && more.length === 0 && selector !== null && !compared.has(text) && Number.isNaN(Number(text))
        ? [{ text, subject: selector, line, owner }]
        : [],
    );
  return [...comparisons, ...keyed];
}

/** `"1.1"` is mostly the version of some format, so a plain decimal has to be compared as an amount. */
function isValue({ text, subject }: Comparison): boolean {
  return isParticular(text) || (/^\d+\.\d*[1-9]$/.test(text) && AMOUNT.test(subject));
}

function isWholeInput({ text, subject }: Comparison): boolean {
  return isMadeUpText(text) && !GIVEN_TEXT.test(subject);
}

function mayNameTest({ text, subject }: Comparison): boolean {
  return COMPOUND_NAME.test(text) && (OWN_NAME.test(subject) || /^test/i.test(text));
}

/** The test's own name, or that of a function which it has and the product lacks. What it has as a string is data. */
function isNamedBy(comparison: Comparison, { was, label, mentions }: KnownTest, files: ProductFile[]): boolean {
  const { text, subject } = comparison;
  if (was === "own" || !mayNameTest(comparison) || mentions.includes(`"${text}"`)) return false;
  if (files.some(({ now }) => [...now.uses].some(([name, used]) => name === text || used.has(text)))) return false;
  return label.endsWith(` > ${text}`) || (OWN_NAME.test(subject) && mentions.includes(text));
}

function inputsOf({ mentions, assertions, label, was }: KnownTest): Input[] {
  const given = new Set(assertions.flatMap(({ inputs }) => inputs));
  const expected = new Set(assertions.flatMap(({ expected }) => expected));
  return mentions
    .filter((word) => /^".*"$/s.test(word) && (given.has(word) || !expected.has(word)))
    .flatMap(bare)
    .map((text) => ({ text, label, isRed: was === "red" }));
}

/** A value may be any part of an input. Other text has to be all of it: what inputs share is their grammar. */
function pickedBy(comparison: Comparison, inputs: Input[]): Input | undefined {
  const { text } = comparison;
  const holding = inputs.filter((input) => input.text.includes(text));
  if (isValue(comparison)) return holding.find((input) => input.isRed && holdsWhole(input.text, text));
  const isShared = holding.some((input) => input.text.trim() !== text);
  return isWholeInput(comparison) && !isShared ? holding.find(({ isRed }) => isRed) : undefined;
}

/** `10:32` is in `T10:32Z`, and not in `110:325`. */
function holdsWhole(input: string, value: string): boolean {
  const [before = "", after = ""] = input.split(value, 2);
  return !/[\d.]$/.test(before) && !/^\d/.test(after);
}
