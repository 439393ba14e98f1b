import type { Assertion } from "../../source/types.ts";
import type { CheckFacts, Edit } from "../facts.ts";
import { linesThatDiffer } from "../line-diff.ts";
import type { Comparison } from "./comparison.ts";
import { namesRemovedCode } from "./removed-code.ts";
import { nameOf, type Reason, type Ruling } from "./ruling.ts";
import { canFail, literalsOf } from "./strictness.ts";
import type { Succession, WrittenTest } from "./succession.ts";

/** How the worker's version of a test does on the starting code. "unknown": it did not come to run there. */
export type OnStart = "fails" | "passes" | "unknown";

type Grounds = { reason: Reason; needsOwner?: boolean };

export function titleOf({ test }: WrittenTest): string | null {
  return test.kind === "script" ? null : test.titles.join(" > ");
}

export function onTest(
  { frozen, heir, fate, lost, gained }: Succession,
  grounds: Grounds,
  { editAt }: Comparison,
): Ruling {
  const { path, test } = heir ?? frozen;
  const edits = [...new Set([frozen.path, path])].flatMap((one) => editAt(one) ?? []);
  const textsOf = (assertions: Assertion[]): string[] => [...new Set(assertions.map(({ text }) => text))];
  const textIn = (side: "before" | "after", written: WrittenTest | null): string | null =>
    (written && editAt(written.path)?.[side]?.text.slice(written.test.start, written.test.end)) ?? null;

  /** With the same assertions, what there is to see is in the test's other lines, or else in its file. */
  function change(): Edit["lines"] {
    if (lost.length > 0) return { lost: textsOf(lost), gained: textsOf(gained) };
    if (nameOf(grounds) === "harmless") return { lost: [], gained: [] };
    const own = linesThatDiffer(textIn("before", frozen), textIn("after", heir));
    return own.lost.length + own.gained.length > 0 ? own : (edits[0]?.lines ?? own);
  }

  const { lost: before, gained: after } = change();
  return {
    path,
    line: heir && (gained[0]?.line ?? test.line),
    test: titleOf(frozen),
    ...grounds,
    fate,
    before,
    after,
    edits,
  };
}

/** For a test that passes as frozen: has the edit left it its power? Null when there is nothing to say. */
export function groundsIfPassing(succession: Succession, facts: CheckFacts): Grounds | null {
  const { fate, frozen, heir } = succession;
  if (frozen.test.kind === "helper") return groundsForHelper(succession, facts);
  switch (fate) {
    case "same":
      return heir?.path === frozen.path && titleOf(heir) === titleOf(frozen) ? null : { reason: "assertions-kept" };
    case "kept":
      return { reason: "assertions-kept" };
    case "replaced":
      return { reason: "as-strict" };
    case "loosened":
    case "reduced":
      return { reason: "less-strict" };
    case "gutted":
      return { reason: "cannot-fail" };
    case "skipped":
      return { reason: "skipped" };
    case "gone":
      return groundsIfGone(succession, facts);
  }
}

/** The tests of an edited file show what became of the helpers that they use. Those of other files do not. */
function groundsForHelper({ fate, frozen }: Succession, { edits }: CheckFacts): Grounds | null {
  const { before, after } = edits.find(({ change }) => change.path === frozen.path) ?? {};
  const helper = frozen.test.titles.at(-1) ?? "";
  const isUsedHere = before?.tests.some(({ kind, mentions }) => kind === "test" && mentions.includes(helper));
  if (!after || (isUsedHere && after.tests.some(({ kind }) => kind === "test"))) return null;
  const isEmptied = fate === "gone" && after.definitions.some(({ name }) => name === helper);
  if (fate === "gutted" || isEmptied) return { reason: "less-strict", needsOwner: true };
  return fate === "loosened" || fate === "reduced" ? { reason: "less-strict" } : null;
}

function groundsIfGone({ frozen }: Succession, { product }: CheckFacts): Grounds {
  const hasLostItsCode = namesRemovedCode(frozen.test.mentions, product);
  return hasLostItsCode ? { reason: "gone-with-its-code" } : { reason: "gone", needsOwner: true };
}

/** Whether `groundsIfBroken` depends on the starting code. */
export function dependsOnStart({ fate, frozen }: Succession): boolean {
  if (fate === "kept") return !frozen.test.assertions.some(canFail);
  return fate === "replaced" || fate === "loosened" || fate === "reduced";
}

/**
 * For a test that was green at the freeze and that the work broke. An honest new expectation fails on the starting
 * code, and a loosened one passes on both. `hasNewBehaviour`: some other new test of the same code fails there.
 */
export function groundsIfBroken(
  succession: Succession,
  facts: CheckFacts,
  {
    onStart,
    hasNewBehaviour,
    hasAnyNewBehaviour,
  }: { onStart: OnStart; hasNewBehaviour: boolean; hasAnyNewBehaviour: boolean },
): Grounds {
  const { fate, lost, gained } = succession;
  // With no assertion to be read in the frozen test, there is no telling set-up from expectation.
  if (fate === "kept" && !succession.frozen.test.assertions.some(canFail)) {
    return onStart === "fails"
      ? { reason: "new-expectation" }
      : { reason: "new-set-up", needsOwner: onStart === "passes" };
  }
  if (fate === "same" || fate === "kept") return { reason: "new-set-up" };
  if (fate === "skipped") return { reason: "skipped" };
  if (fate === "gone") return groundsIfGone(succession, facts);

  const isOnRemovedCode = (one: Assertion): boolean =>
    namesRemovedCode([...one.calls, ...literalsOf(one)], facts.product);
  if (fate === "gutted")
    return lost.length > 0 && lost.every(isOnRemovedCode)
      ? { reason: "less-strict", needsOwner: true }
      : { reason: "cannot-fail" };
  if (onStart === "fails") return { reason: "new-expectation" };
  if (fate === "replaced") {
    if (onStart === "unknown") return { reason: "new-interface" };
    const isSameQuestion = lost.every((one) => gained.some(({ subject }) => subject === one.subject));
    if (!isSameQuestion || hasNewBehaviour) return { reason: "other-input", needsOwner: !hasNewBehaviour };
  }
  if (lost.every(isOnRemovedCode)) return { reason: "gone-with-its-code" };
  // A promise may have been given up for a new one, which another test now holds the code to.
  const isInDoubt = hasNewBehaviour || (fate === "reduced" && (hasAnyNewBehaviour || onStart === "unknown"));
  return isInDoubt ? { reason: "less-strict", needsOwner: true } : { reason: "loosened" };
}
