import { isWithin } from "../repo/patterns.ts";
import type { TestResult } from "../tools/results.ts";
import { baselineTests, type Evidence, testLabel, testsAtFreeze, testsRun } from "./evidence.ts";
import { assertCopyWorks, type Inquiry, type Obstacle, onStartingCode, orElse } from "./experiment.ts";
import type { CheckFacts, CheckRun } from "./facts.ts";

export interface NewTests {
  count: number;
  obstacle?: Obstacle;
}

/** The tests that existed at the freeze. */
interface Earlier {
  labels: Set<string>;
  count: number;
  failedAtFreeze: number;
}

export function asksForNewTests({ expectations }: CheckRun): boolean {
  return expectations.some(({ clauses }) => clauses.some(({ kind }) => kind === "new-tests"));
}

/** How many tests are new, pass now, and do not pass on the starting code. */
export function* countNewTests(facts: CheckFacts, asFrozen: Evidence | null): Inquiry<NewTests> {
  const earlier = earlierTests(facts, asFrozen);
  // A renamed test is not a new one.
  const growth = (facts.first.summary.counts.passed ?? 0) - earlier.count;
  if (growth <= 0 || facts.product.reversals.length === 0) return { count: 0 };

  function* count(): Inquiry<NewTests> {
    const proven = Math.max(0, Math.min(growth, countProven(facts.first, yield* onStartingCode(facts), earlier)));
    // In a copy that cannot run the tests at all, every test would seem to need the work.
    if (proven > 0) yield* assertCopyWorks(facts);
    return { count: proven };
  }
  return yield* orElse(count(), (obstacle) => ({ count: growth, obstacle }));
}

/** Those that could not load at the freeze show only in the run of the frozen tests. */
function earlierTests({ baseline }: CheckFacts, asFrozen: Evidence | null): Earlier {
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
