import type { Assertion, TestCase } from "../../source/types.ts";
import { groupBy } from "../../text.ts";
import {
  canFail,
  compareStrictness,
  contradicts,
  isAsStrict,
  isImpliedBy,
  keyOf,
  literalsOf,
  sharesACall,
} from "./strictness.ts";

export interface WrittenTest {
  path: string;
  test: TestCase;
}

/**
 * What the syntax trees show of a frozen test. "kept": each assertion is still made, here or elsewhere. "replaced":
 * others as strict stand for those that went. "loosened": laxer ones do. "reduced": none do.
 */
export type Fate = "same" | "kept" | "replaced" | "loosened" | "reduced" | "gutted" | "skipped" | "gone";

export interface Succession {
  frozen: WrittenTest;
  /** The test that took its place, whatever it is called. */
  heir: WrittenTest | null;
  fate: Fate;
  /** The assertions that are nowhere any more, and the heir's new ones. */
  lost: Assertion[];
  gained: Assertion[];
  /** Other tests that now make a new assertion on what a lost one tested. */
  takers: WrittenTest[];
}

/** One of the worker's tests, with the assertions that its forerunner lacked. */
interface Candidate {
  written: WrittenTest;
  gained: Assertion[];
  keys: Set<string>;
  mentions: Set<string>;
  /** What it mentions outside its assertions, as in a table that could not be read row by row. */
  setUp: Set<string>;
}

/** Ways to know a test again, the surest first. */
const MARKS: ((written: WrittenTest) => string[])[] = [
  ({ path, test }) => [JSON.stringify([path, test.titles, test.code])],
  ({ test }) => [JSON.stringify([test.titles, test.code])],
  ({ path, test }) => [JSON.stringify([path, test.titles])],
  ({ test }) => (test.assertions.some(canFail) ? [test.code] : []),
  ({ test }) => [JSON.stringify(test.titles)],
  ({ path, test }) => [JSON.stringify([path, test.titles.at(-1)])],
  ({ test }) => test.assertions.filter(canFail).map(keyOf),
  ({ test }) => test.assertions.filter(canFail).map(({ subject }) => subject),
  ({ path, test }) => test.assertions.filter(canFail).map(({ calls }) => JSON.stringify([path, calls])),
];

/** Follows each frozen test, and each of its assertions, into the worker's tests. */
export function traceTests(
  frozen: WrittenTest[],
  current: WrittenTest[],
): { successions: Succession[]; added: WrittenTest[] } {
  const heirs = findHeirs(frozen, current);
  const forerunners = new Map([...heirs].map(([old, heir]) => [heir, old]));
  const candidates = new Map(current.map((written) => [written, toCandidate(written, forerunners.get(written))]));
  const running = [...candidates.values()].filter(({ written }) => runs(written.test));
  const successions = frozen.map((old) => {
    const heir = heirs.get(old);
    return succeed(old, (heir && candidates.get(heir)) ?? null, running);
  });
  return { successions, added: current.filter((written) => !forerunners.has(written)) };
}

function findHeirs(frozen: WrittenTest[], current: WrittenTest[]): Map<WrittenTest, WrittenTest> {
  const heirs = new Map<WrittenTest, WrittenTest>();
  const free = new Set(current);
  for (const marksOf of MARKS) {
    const kindMarksOf = (written: WrittenTest): string[] => marksOf(written).map((mark) => written.test.kind + mark);
    const marked = [...free].flatMap((written) => kindMarksOf(written).map((mark) => ({ mark, written })));
    const byMark = groupBy(marked, ({ mark }) => mark);
    for (const old of frozen.filter((written) => !heirs.has(written))) {
      const heir = kindMarksOf(old)
        .flatMap((mark) => byMark.get(mark) ?? [])
        .find(({ written }) => free.has(written));
      if (heir && free.delete(heir.written)) heirs.set(old, heir.written);
    }
  }
  return heirs;
}

function toCandidate(written: WrittenTest, forerunner: WrittenTest | undefined): Candidate {
  const { assertions, mentions } = written.test;
  const known = new Set(forerunner?.test.assertions.map(keyOf));
  const gained = assertions.filter((one) => canFail(one) && !known.has(keyOf(one)));
  const asserted = new Set(assertions.flatMap(literalsOf));
  const setUp = new Set(mentions.filter((word) => !asserted.has(word)));
  return { written, gained, keys: new Set(assertions.map(keyOf)), mentions: new Set(mentions), setUp };
}

function runs({ state }: TestCase): boolean {
  return state === "runs" || state === "conditional";
}

function succeed(frozen: WrittenTest, heir: Candidate | null, running: Candidate[]): Succession {
  const { test } = frozen;
  const isSwitchedOff = heir !== null && runs(test) && !runs(heir.written.test);
  const left = test.assertions.filter((one) => canFail(one) && (isSwitchedOff || !heir?.keys.has(keyOf(one))));
  const isImplied = (assertion: Assertion): boolean =>
    !isSwitchedOff && heir !== null && isImpliedBy(heir.written.test, assertion);
  const lost = left.filter(
    (assertion) => !isImplied(assertion) && !running.some((other) => takesOver(other, assertion, test)),
  );
  const subjects = new Set(lost.map(({ subject }) => subject));
  const isOnLostSubject = ({ subject }: Assertion): boolean => subjects.has(subject);
  const takers = lost.length > 0 ? running.filter((other) => other !== heir && other.gained.some(isOnLostSubject)) : [];
  const gained = [...(heir?.gained ?? []), ...takers.flatMap((taker) => taker.gained.filter(isOnLostSubject))];

  function fate(): Fate {
    const hasMovedOn = left.length > 0 && lost.length === 0;
    if (hasMovedOn) return "kept";
    if (isSwitchedOff) return "skipped";
    if (heir === null) return takers.length > 0 ? compareStrictness(lost, gained, gained) : "gone";
    if (test.mentions.length > 0 && heir.mentions.size === 0) return "gutted";
    if (lost.length === 0) return heir.written.test.code === test.code ? "same" : "kept";
    return compareStrictness(lost, gained, [...heir.written.test.assertions, ...gained]);
  }

  const others = takers.map(({ written }) => written);
  return { frozen, heir: heir?.written ?? null, fate: fate(), lost, gained, takers: others };
}

/** Whether another test makes the assertion: word for word, or in a new form such as a table or a helper. */
function takesOver({ gained, keys, mentions, setUp }: Candidate, assertion: Assertion, from: TestCase): boolean {
  const isMentioned = (word: string): boolean => mentions.has(word);
  if (keys.has(keyOf(assertion))) {
    // Many tests assert `status == 200`. One that did so before stands in only for a plain duplicate.
    return gained.some((other) => keyOf(other) === keyOf(assertion)) || from.mentions.every(isMentioned);
  }
  const literals = literalsOf(assertion);
  function isNewForm(other: Assertion): boolean {
    if (!isAsStrict(other, assertion) || contradicts(other, assertion)) return false;
    const holds = (literal: string): boolean =>
      setUp.has(literal) || other.inputs.includes(literal) || other.expected.includes(literal);
    return literals.every(holds) && (sharesACall(other, assertion) || assertion.calls.every(isMentioned));
  }
  return literals.every(isMentioned) && gained.some(isNewForm);
}
