import { type Evidence, failingTests, looksGreen } from "../../policy/evidence.ts";
import type { Finding } from "../../policy/findings.ts";
import type { Traces } from "../../state/history.ts";
import type { Trial } from "./trial.ts";

type Results = Traces["results"];

/**
 * Holds a run of tests against earlier runs on the same tree. A pass after a failure may be the doing of something
 * outside the tree, such as a database that is up now, so it is tried once more before it is doubted.
 */
export async function flakiness(
  { check, profile, first, isTestRun, executor }: Trial,
  results: Results,
): Promise<Finding[]> {
  const earlier = results[check.key];
  if (!isTestRun || !earlier) return [];
  const flaky = (tests: string[]): Finding[] =>
    check.criteria.map(({ id }) => ({ kind: "flaky-test", tests, criterion: id }));
  const failing = failedByName(first);
  if (failing.length > 0) return earlier.hasPassed ? flaky(failing) : [];
  if (!looksGreen(first) || earlier.failing.length === 0) return [];

  const again = await executor.run(check, { runners: profile.runners, label: `${check.command} (once more)` });
  const relapsed = failedByName(again);
  return relapsed.length > 0
    ? flaky(relapsed)
    : [{ kind: "flaky-pass", tests: earlier.failing, criterion: check.criteria[0]?.id }];
}

export function withResults(results: Results, trials: Trial[]): Results {
  const entries = trials
    .filter(({ isTestRun }) => isTestRun)
    .map(({ check, first }) => {
      const earlier = results[check.key];
      const failing = [...new Set([...(earlier?.failing ?? []), ...failedByName(first)])];
      return [check.key, { failing, hasPassed: earlier?.hasPassed === true || looksGreen(first) }] as const;
    });
  return { ...results, ...Object.fromEntries(entries) };
}

/** A file that does not load, as before the dependencies are installed, is no flaky test. */
function failedByName(evidence: Evidence): string[] {
  const { failed, errors } = evidence.summary.counts;
  return failed && !errors ? failingTests(evidence) : [];
}
