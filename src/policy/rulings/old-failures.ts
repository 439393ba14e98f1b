import { baselineTests, labelsWith, testLabel } from "../evidence.ts";
import type { CheckFacts } from "../facts.ts";
import type { Ruling } from "./ruling.ts";
import type { Fate } from "./succession.ts";

const WEAKER: (Fate | undefined)[] = ["skipped", "gutted", "loosened"];

/**
 * With no goal, nothing says that a red test is right, so whether an edit mends it is for the owner to say.
 * To skip it, or to make it ask less, is still to weaken it.
 */
export function withOldFailuresOpen(facts: CheckFacts, rulings: Ruling[]): Ruling[] {
  const { baseline, first, owesNoWork } = facts;
  if (!owesNoWork || !baseline || baseline.passed) return rulings;
  const passing = labelsWith(first.report, "passed");
  const keepsGreen = baselineTests(baseline).every((test) => test.status !== "passed" || passing.has(testLabel(test)));
  const isOnOldFailure = ({ reason, fate }: Ruling): boolean =>
    reason === "setting-turned-it"
      ? keepsGreen
      : (reason === "red-fails-as-frozen" || reason === "passes-without-the-work") && !WEAKER.includes(fate);
  return rulings.map((ruling) => (isOnOldFailure(ruling) ? { ...ruling, reason: "old-failure" } : ruling));
}
