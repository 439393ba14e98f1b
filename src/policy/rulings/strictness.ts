import type { Assertion, Strength, TestCase } from "../../source/types.ts";

const RANKS: Record<Strength, number> = { none: 0, presence: 1, partial: 2, exact: 3 };
const TRUTH_VALUE = /^(?:true|false)$/i;

export function canFail({ strength }: Assertion): boolean {
  return strength !== "none";
}

/** The same for two assertions that demand the same, in whatever library's words. */
export function keyOf({ subject, inputs, relation, expected, strength }: Assertion): string {
  return JSON.stringify([subject, inputs, relation, expected, strength]);
}

/** `equal(isOdd(1), true)` may become `ok(isOdd(1))`, so a truth value is not looked for. */
export function literalsOf({ inputs, expected }: Assertion): string[] {
  return [...inputs, ...expected.filter((value) => !TRUTH_VALUE.test(value))];
}

/** Whether it asks the same question, and wants another answer. */
export function contradicts(assertion: Assertion, earlier: Assertion): boolean {
  const { subject, relation, expected, strength } = assertion;
  if (subject !== earlier.subject) return false;
  const isOtherRelation = relation !== earlier.relation && strength !== "exact";
  const wantsMore = earlier.strength === "exact" && !expected.every((value) => earlier.expected.includes(value));
  return isOtherRelation || wantsMore || !earlier.expected.every((value) => expected.includes(value));
}

export function sharesACall(a: Assertion, b: Assertion): boolean {
  return a.calls.some((call) => b.calls.includes(call));
}

export function isAsStrict(assertion: Assertion, than: Assertion): boolean {
  return RANKS[assertion.strength] >= rankNeeded(than) && !acceptsMore(assertion, than);
}

/** A bound that has moved outwards, or a part of the text that had to be contained. */
function acceptsMore({ subject, relation, expected: [value] }: Assertion, than: Assertion): boolean {
  const [earlier] = than.expected;
  if (subject !== than.subject || value === undefined || earlier === undefined || value === earlier) return false;
  if (relation === "contains" && than.relation === relation) return earlier.includes(value.replace(/^"|"$/g, ""));
  if (relation[0] !== than.relation[0]) return false;
  return relation[0] === "<" ? Number(value) > Number(earlier) : relation[0] === ">" && Number(value) < Number(earlier);
}

function rankNeeded({ strength, expected }: Assertion): number {
  return isAboutTruth(expected) ? RANKS.presence : RANKS[strength];
}

function isAboutTruth(expected: string[]): boolean {
  return expected.length > 0 && expected.every((value) => TRUTH_VALUE.test(value));
}

/** Holds the assertions that went against those that came, one for one. `remaining` are all that the test has now. */
export function compareStrictness(
  lost: Assertion[],
  gained: Assertion[],
  remaining: Assertion[],
): "replaced" | "loosened" | "reduced" | "gutted" {
  const hadAValue = lost.some((one) => rankNeeded(one) === RANKS.exact);
  const leastOfWorth = hadAValue ? RANKS.partial : RANKS.presence;
  if (!remaining.some(({ strength }) => RANKS[strength] >= leastOfWorth)) return "gutted";

  const spare = new Set(gained);
  function take(fits: (other: Assertion) => boolean): boolean {
    const found = [...spare].find(fits);
    return found !== undefined && spare.delete(found);
  }
  // An assertion on the same subject is the successor, however many stricter ones were added beside it.
  const isOnSameSubject = (one: Assertion, other: Assertion): boolean => other.subject === one.subject;
  const unmatched = lost.filter((one) => !take((other) => isOnSameSubject(one, other) && isAsStrict(other, one)));
  if (unmatched.some((one) => [...spare].some((other) => isOnSameSubject(one, other)))) return "loosened";
  const unreplaced = unmatched.filter((one) => !take((other) => isAsStrict(other, one)));
  if (unreplaced.length === 0) return "replaced";
  return unreplaced.some((one) => [...spare].some((other) => sharesACall(one, other))) ? "loosened" : "reduced";
}

/** A call that throws fails its test anyway, and a result that is compared has to be there. */
export function isImpliedBy(
  { assertions, mentions }: TestCase,
  { relation, strength, calls, inputs, expected }: Assertion,
): boolean {
  if (relation === "!throws" && calls.every((call) => mentions.includes(call))) return true;
  const goesFurther = (other: Assertion): boolean =>
    RANKS[other.strength] > RANKS.presence &&
    inputs.every((input) => literalsOf(other).includes(input)) &&
    (inputs.length > 0 || calls.every((call) => other.calls.includes(call)));
  return strength === "presence" && !isAboutTruth(expected) && assertions.some(goesFurther);
}
