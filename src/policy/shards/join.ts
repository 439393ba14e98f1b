import type { Baseline } from "../../lock/schema.ts";
import type { Counts, Summary, TestReport, TestResult } from "../../tools/results.ts";
import { baselineTests, testLabel, UNKNOWN_COUNTS, withReportedCounts } from "../evidence.ts";
import type { SharedRun } from "./schema.ts";

/** What one run of the whole suite would have shown. Null when its shards cannot tell. */
export function joinShards(shards: SharedRun[], baseline: Baseline | undefined): SharedRun | null {
  const failing = shards.filter(({ ending }) => ending.kind !== "exit" || ending.code !== 0);
  const parts = shards.filter((shard) => failing.includes(shard) || !isEmpty(shard));
  const [first = parts[0]] = failing;
  const reports = parts.flatMap(({ report }) => report ?? []);
  if (!first) return null;
  // Without names, nothing shows that each shard ran tests of its own.
  if (failing.length === 0 && reports.length < parts.length) return null;

  const report = reports.length === parts.length ? joinReports(reports) : null;
  const summary = joinSummaries(parts.map((part) => part.summary));
  // A test that sets the others up runs in every shard.
  const overlaps = report !== null && report.tests.length < sum(reports.map(({ tests }) => tests.length));
  if (overlaps && !namesEachTest(baseline)) return null;
  const errors = summary.counts.errors;
  return {
    ending: first.ending,
    durationMs: sum(shards.map(({ durationMs }) => durationMs)),
    tail: first.tail,
    summary: overlaps ? withReportedCounts({ ...summary, counts: { ...UNKNOWN_COUNTS, errors } }, report) : summary,
    report,
    stdout: parts.map(({ stdout }) => stdout).join("\n"),
    stderr: parts.map(({ stderr }) => stderr).join("\n"),
  };
}

function isEmpty({ summary: { counts, doubt }, report }: SharedRun): boolean {
  const isCounted = counts.passed !== null || report?.isComplete === true;
  return isCounted && doubt === null && !Object.values(counts).some(Boolean) && !report?.tests.length;
}

/** Under several projects one name may stand for several tests. */
function namesEachTest(baseline: Baseline | undefined): boolean {
  const { passed, failed, skipped } = baseline?.counts ?? UNKNOWN_COUNTS;
  return !!baseline?.tests && baselineTests(baseline).length >= sum([passed, failed, skipped]);
}

function joinReports(reports: TestReport[]): TestReport {
  const tests = new Map<string, TestResult>();
  for (const test of reports.flatMap((report) => report.tests)) {
    const earlier = tests.get(testLabel(test));
    if (!earlier || earlier.status === "skipped" || test.status === "failed") tests.set(testLabel(test), test);
  }
  return {
    tests: [...tests].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, test]) => test),
    unloaded: [...new Set(reports.flatMap(({ unloaded }) => unloaded))].sort(),
    isComplete: reports.every(({ isComplete }) => isComplete),
  };
}

function joinSummaries(summaries: Summary[]): Summary {
  function total(name: keyof Counts): number | null {
    const counts = summaries.map((summary) => summary.counts[name]);
    return counts.includes(null) ? null : sum(counts);
  }
  return {
    runners: [...new Set(summaries.flatMap(({ runners }) => runners))],
    kind: summaries.find(({ kind }) => kind)?.kind ?? null,
    counts: {
      passed: total("passed"),
      failed: total("failed"),
      skipped: total("skipped"),
      errors: total("errors"),
      warnings: total("warnings"),
    },
    doubt: summaries.find(({ doubt }) => doubt)?.doubt ?? null,
    failures: summaries.flatMap(({ failures }) => failures),
    failedSubtests: sum(summaries.map(({ failedSubtests }) => failedSubtests)),
    filesChecked: null,
  };
}

function sum(numbers: (number | null)[]): number {
  return numbers.reduce((total: number, one) => total + (one ?? 0), 0);
}
