import type { TestReport, TestResult, TestStatus } from "../tools/results.ts";
import type { Evidence } from "./evidence.ts";
import type { CheckFacts } from "./facts.ts";

/** A run of the selected files, with the first run's results for the rest. */
export function withLeftOut({ first, selection }: CheckFacts, run: Evidence): Evidence {
  const { report, summary, ending } = run;
  const leftOut = new Set(selection.leftOut);
  if (leftOut.size === 0 || !first.report || !report || report.tests.length + report.unloaded.length === 0) return run;
  const tests = [...report.tests, ...first.report.tests.filter(({ file }) => leftOut.has(file))];
  const unloaded = first.report.unloaded.filter((file) => leftOut.has(file));
  const { passed, failed, skipped } = countsFor(first, first.report, tests);
  const own = { failed: summary.counts.failed ?? 0, errors: summary.counts.errors ?? 0 };
  const errors = summary.counts.errors === null ? null : own.errors + unloaded.length;
  // A part of a suite misses any coverage threshold, so only its tests can make it red.
  const isGreen = ending.kind === "exit" && report.isComplete && report.unloaded.length + own.failed + own.errors === 0;
  return {
    ...run,
    ending: isGreen ? first.ending : ending,
    summary: {
      ...summary,
      counts: { ...summary.counts, passed, skipped, errors, failed: Math.max(failed, own.failed) },
    },
    report: { ...report, tests, unloaded: [...report.unloaded, ...unloaded] },
  };
}

/** The first run, as it would have been without the tests that the edits added. */
export function withoutAddedTests({ first, baseline, edits }: CheckFacts): Evidence {
  const { report, summary } = first;
  if (!report) return first;
  const edited = new Set(edits.map(({ change }) => change.path));
  const isOld = ({ file, name }: TestResult): boolean =>
    !edited.has(file) || Object.hasOwn(baseline?.tests?.[file] ?? {}, name);
  const tests = report.tests.filter(isOld);
  const counts = { ...summary.counts, ...countsFor(first, report, tests) };
  return { ...first, summary: { ...summary, counts }, report: { ...report, tests } };
}

/** A runner may count otherwise than it names, as with subtests, so its own counts are only moved by the difference. */
function countsFor({ summary }: Evidence, report: TestReport, tests: TestResult[]): Record<TestStatus, number> {
  function count(status: TestStatus): number {
    const among = (results: TestResult[]): number => results.filter((test) => test.status === status).length;
    return Math.max(0, (summary.counts[status] ?? 0) + among(tests) - among(report.tests));
  }
  return { passed: count("passed"), failed: count("failed"), skipped: count("skipped") };
}
