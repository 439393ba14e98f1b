import type { StepResult } from "../../audit/results.ts";
import { profileOf } from "../../lock/lock.ts";
import { failingTests } from "../../policy/evidence.ts";
import { aboutCheck, type Inquiry, inFreshCopy, runIn } from "./inquiry.ts";

const REPEATS = 4;

/** Runs the checks again and again on the same files. */
export async function repeat(inquiry: Inquiry): Promise<StepResult> {
  const checks = inquiry.checks.filter(
    (check) => !["inspection", "lint"].includes(profileOf(inquiry.survey, check).kind),
  );
  if (checks.length === 0) return { kind: "nothing-to-repeat" };
  return inFreshCopy(inquiry, async (copy): Promise<StepResult> => {
    for (let round = 1; round <= REPEATS; round++) {
      const runs = await runIn(inquiry, copy, checks, `again, ${round} of ${REPEATS}`);
      if (!runs) return { kind: "incomplete", cause: "setup" };
      const red = runs.find(({ works }) => !works);
      if (red) return { kind: "unsteady", tests: failingTests(red.evidence), ...aboutCheck(red.check) };
    }
    return { kind: "steady", runs: REPEATS };
  });
}
