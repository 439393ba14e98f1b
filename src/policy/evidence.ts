import type { Baseline } from "../lock/schema.ts";
import type { Execution } from "../run/types.ts";
import type { Route } from "../shell/types.ts";
import type { Counts, Summary, TestReport, TestResult, TestStatus } from "../tools/results.ts";
import { type TestFinder, withFinder } from "./test-finder.ts";

/** All that one run of one command showed. */
export interface Evidence extends Execution {
  route: Route;
  /** Its counts come from the report where the printed ones are missing or in doubt. */
  summary: Summary;
  report: TestReport | null;
  log: string | null;
  /** When it was seen, if an earlier run stands for this one. */
  reusedFrom?: string;
}

export const UNKNOWN_COUNTS: Counts = { passed: null, failed: null, skipped: null, errors: null, warnings: null };

export function withReportedCounts(summary: Summary, report: TestReport | null): Summary {
  if (summary.counts.passed !== null || !report?.isComplete) return summary;
  const count = (status: TestStatus): number => report.tests.filter((test) => test.status === status).length;
  const counted = { passed: count("passed"), failed: count("failed"), skipped: count("skipped") };
  const errors = Math.max(summary.counts.errors ?? 0, report.unloaded.length);
  return { ...summary, kind: "tests", doubt: null, counts: { ...summary.counts, ...counted, errors } };
}

export function exitCodeOf({ ending }: Execution): number | null {
  return "code" in ending ? ending.code : null;
}

/** Null when unknown. Skipped tests did not run. */
export function testsRun({ passed, failed }: Counts): number | null {
  return passed === null ? null : passed + (failed ?? 0);
}

/** How many tests ran at the freeze. pytest and unittest count each failing subtest, and that count ends with the fix. */
export function testsAtFreeze(baseline: Baseline): number {
  const counted = testsRun(baseline.counts) ?? 0;
  if (!baseline.tests || !baseline.counts.failed) return counted;
  const named = baselineTests(baseline).filter(({ status }) => status !== "skipped").length;
  return Math.max(baseline.counts.passed ?? 0, Math.min(counted, named));
}

/** Whether the run looks green at first sight, before any floor is applied. */
export function looksGreen(evidence: Evidence): boolean {
  const { kind, counts } = evidence.summary;
  return exitCodeOf(evidence) === 0 && !counts.failed && !(kind === "tests" && counts.errors);
}

export function testLabel({ file, name }: { file: string; name: string }): string {
  return file ? `${file} > ${name}` : name;
}

export function labelsWith(report: TestReport | null, wanted: TestStatus): Set<string> {
  return new Set(report?.tests.filter(({ status }) => status === wanted).map(testLabel));
}

export function failingTests({ report, summary }: Evidence): string[] {
  const failed = report?.tests.filter(({ status }) => status === "failed").map(testLabel) ?? [];
  const named = [...(report?.unloaded.map((file) => `${file} (does not load)`) ?? []), ...failed];
  return named.length > 0 ? named : summary.failures;
}

/** A linter's complaints are kept only for a criterion that compares them. */
export function toBaseline(evidence: Evidence, passed: boolean, keepsProblems: boolean): Baseline {
  const { ending, report, summary } = evidence;
  const files = new Map<string, [string, TestStatus][]>();
  for (const { file, name, status } of report?.tests ?? []) {
    if (!files.get(file)?.push([name, status])) files.set(file, [[name, status]]);
  }
  const { counts, failedSubtests } = summary;
  // With names, `testsAtFreeze` tells tests from subtests exactly.
  const failed = counts.failed && !report ? Math.max(0, counts.failed - failedSubtests) : counts.failed;
  return {
    passed,
    exitCode: exitCodeOf(evidence),
    counts: { ...counts, failed },
    filesChecked: summary.filesChecked,
    durationMs: Math.round(evidence.durationMs),
    missingProgram: ending.kind === "missing-program" ? ending.program : null,
    tests: report && Object.fromEntries([...files].map(([file, tests]) => [file, Object.fromEntries(tests)])),
    unloaded: report?.unloaded ?? [],
    ...(keepsProblems && summary.problems && { problems: summary.problems }),
  };
}

const listedTests = new WeakMap<Baseline, readonly TestResult[]>();

/** Always the same list for one baseline, so that `finderIn` indexes it once. */
export function baselineTests(baseline: Baseline): readonly TestResult[] {
  const tests = listedTests.get(baseline) ?? listTests(new Map(Object.entries(baseline.tests ?? {})));
  listedTests.set(baseline, tests);
  return tests;
}

function listTests(files: Map<string, Record<string, TestStatus>>): readonly TestResult[] {
  const find: TestFinder = ({ file, name }) => {
    const statuses = files.get(file);
    return statuses && Object.hasOwn(statuses, name) ? { file, name, status: statuses[name] as TestStatus } : undefined;
  };
  const tests = [...files].flatMap(([file, statuses]) =>
    Object.keys(statuses).map((name) => ({ file, name, status: statuses[name] as TestStatus })),
  );
  return withFinder(tests, find);
}

export function reportedFiles(baseline: Baseline | undefined): string[] {
  return [...Object.keys(baseline?.tests ?? {}), ...(baseline?.unloaded ?? [])];
}
