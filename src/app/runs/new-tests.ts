import { baselineTests, type Evidence, testLabel, testsAtFreeze, testsRun } from "../../policy/evidence.ts";
import type { Finding } from "../../policy/findings.ts";
import { isSameResult } from "../../policy/second-opinion.ts";
import type { Copy } from "../../repo/copy/index.ts";
import { isWithin } from "../../repo/patterns.ts";
import type { TestResult } from "../../tools/results.ts";
import { type Reversal, withReversed } from "./restorations.ts";
import { runInCopy, type Trial, undecided } from "./trial.ts";

export interface NewTests {
  count: number;
  findings: Finding[];
}

/** The tests that existed at the freeze. */
interface Earlier {
  labels: Set<string>;
  count: number;
  failedAtFreeze: number;
}

/** How many tests are new, pass now, and do not pass once `reversals` have brought back the starting code. */
export async function countNewTests(
  trial: Trial,
  copy: Copy,
  reversals: Reversal[],
  asFrozen: Evidence | null,
): Promise<NewTests> {
  const { first } = trial;
  const earlier = earlierTests(trial, asFrozen);
  // A renamed test is not a new one.
  const growth = (first.summary.counts.passed ?? 0) - earlier.count;
  if (growth <= 0 || reversals.length === 0) return { count: 0, findings: [] };
  const lost = reversals.find(({ content }) => content === undefined);
  if (lost) return { count: growth, findings: [undecided(trial, "no-original", lost.change.path)] };

  const onStart = await withReversed(copy, reversals, () => runInCopy(trial, copy, "on the starting code"));
  const [leak] = copy.leaks(reversals.map(({ change }) => change.path));
  if (leak) return { count: growth, findings: [undecided(trial, "leaks", leak)] };

  const count = Math.max(0, Math.min(growth, countProven(first, onStart, earlier)));
  // In a copy that cannot run the tests at all, every test would seem to need the work.
  const isFit = count === 0 || isSameResult(first, await runInCopy(trial, copy, "with the worker's code"));
  return { count, findings: isFit ? [] : [undecided(trial, "copy-fails")] };
}

/** Those that could not load at the freeze show only in the run under the frozen judge. */
function earlierTests({ baseline }: Trial, asFrozen: Evidence | null): Earlier {
  const tests = [...(baseline ? baselineTests(baseline) : []), ...(asFrozen?.report?.tests ?? [])];
  const counts = [baseline ? testsAtFreeze(baseline) : 0, (asFrozen && testsRun(asFrozen.summary.counts)) ?? 0];
  return {
    labels: new Set(tests.map(testLabel)),
    count: Math.max(...counts),
    failedAtFreeze: baseline?.counts.failed ?? 0,
  };
}

function countProven(first: Evidence, { report, summary }: Evidence, earlier: Earlier): number {
  if (!first.report) return (first.summary.counts.passed ?? 0) - (summary.counts.passed ?? 0) - earlier.failedAtFreeze;

  const results = new Map(report?.tests.map((test) => [testLabel(test), test.status]));
  // One file that does not load can stop a whole run, and that says nothing of the tests in other files.
  const didNotLoad = (file: string): boolean =>
    report?.unloaded.length ? report.unloaded.some((path) => isWithin(file, path)) : !report?.tests.length;
  const needsTheWork = (test: TestResult): boolean => {
    const status = results.get(testLabel(test));
    return status === undefined ? didNotLoad(test.file) : status === "failed";
  };
  const added = first.report.tests.filter((test) => test.status === "passed" && !earlier.labels.has(testLabel(test)));
  return added.filter(needsTheWork).length;
}
