import { couldNotStart, missedCoverage, runnersNamed } from "../../tools/index.ts";
import { type Evidence, exitCodeOf } from "../evidence.ts";
import type { CheckRun } from "../facts.ts";

export function hasLinted({ summary }: Evidence): boolean {
  return Boolean(summary.counts.errors) && runnersNamed(summary.runners).some(({ kind }) => kind === "lint");
}

/** Whether a run whose tests all pass has failed for what better test files rightly mend: coverage, or lint. */
export function failsOnTestQuality(evidence: Evidence): boolean {
  return hasLinted(evidence) || missedCoverage(evidence.output);
}

export function couldNotLintAtFreeze({ profile, baseline }: CheckRun): boolean {
  if (!baseline || baseline.passed || baseline.counts.errors !== null) return false;
  return couldNotStart(profile.runners, baseline.exitCode);
}

/** Whether a tool gave up on its settings, as after an upgrade, and so has no complaint about the code. */
export function couldNotRun({ profile }: CheckRun, evidence: Evidence): boolean {
  const { errors, failed, warnings } = evidence.summary.counts;
  if (errors || failed || warnings || exitCodeOf(evidence) === 0 || missedCoverage(evidence.output)) return false;
  return profile.kind !== "lint" || couldNotStart(profile.runners, exitCodeOf(evidence));
}
