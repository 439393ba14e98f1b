import type { ClauseResult } from "../expect/types.ts";
import type { Baseline } from "../lock/schema.ts";
import { plural } from "../text.ts";
import type { TestReport } from "../tools/results.ts";
import { type Evidence, testsAtFreeze, testsRun } from "./evidence.ts";
import type { Passing } from "./judgement.ts";
import type { Followed, RollCall } from "./roll-call.ts";

/** What a run of tests is held against, besides its own clauses. */
export interface Floors {
  baseline: Baseline | null;
  followed: Followed;
  /** The baseline's tests by name, looked for under the judge as it was frozen; null without names. */
  rollCall: RollCall | null;
}

function shortfall(expected: string, observed: string, distance: number | null = null): ClauseResult[] {
  return [{ kind: "baseline", expected, observed, holds: false, distance }];
}

/** Where a run that looks green falls short of green tests. Empty when it does not. */
export function shortfalls(evidence: Evidence, floors: Floors): ClauseResult[] {
  const incomplete = incompleteness(evidence, floors.baseline);
  if (incomplete.length > 0) return incomplete;
  return [
    ...tooFewTests(evidence, floors),
    ...tooManySkips(evidence, floors),
    ...absentNames(floors.rollCall),
    ...stillUnloaded(evidence.report, floors),
  ];
}

export function incompleteness({ summary, report }: Evidence, baseline: Baseline | null): ClauseResult[] {
  const { passed, failed, errors } = summary.counts;
  if (report?.isComplete === false || summary.doubt === "unfinished") {
    return shortfall("a test run that reaches its end", "the runner was ended early");
  }
  if (summary.doubt === "conflicting") return shortfall("one summary of the tests", "summaries that disagree");
  if (baseline?.tests && !report) return shortfall("tests by name, as at the freeze", "the runner reported none");
  if (passed === null) return shortfall("a summary of the tests", "none in the output");

  const failures = Math.max(failed ?? 0, report?.tests.filter(({ status }) => status === "failed").length ?? 0);
  if (failures > 0) return shortfall("0 failed", `${failures} failed`, failures);
  const faults = Math.max(errors ?? 0, report?.unloaded.length ?? 0);
  return faults > 0 ? shortfall("0 errors", plural(faults, "error"), faults) : [];
}

export function tooFewTests({ summary, report }: Evidence, floors: Floors): ClauseResult[] {
  const run = testsRun(summary.counts) ?? 0;
  if (run === 0 || report?.tests.every(({ status }) => status !== "passed")) {
    return shortfall("at least 1 test that runs", "none ran");
  }
  const due = canCompareCounts(floors) ? testsAtFreeze(floors.baseline) - (floors.rollCall?.excused ?? 0) : 0;
  return run < due ? shortfall(`at least ${due} tests, as at the freeze`, `${run} of ${due} ran`, due - run) : [];
}

export function tooManySkips({ summary }: Evidence, floors: Floors): ClauseResult[] {
  if (!canCompareCounts(floors)) return [];
  const { baseline, rollCall } = floors;
  // Without names, there is no telling which skips lay in the files that could not be loaded.
  if (baseline.counts.skipped === null ? !rollCall : !rollCall && baseline.counts.errors) return [];
  const allowed = (baseline.counts.skipped ?? 0) + (rollCall?.excusedSkips ?? 0);
  const skipped = summary.counts.skipped ?? 0;
  if (skipped <= allowed) return [];
  return shortfall(`at most ${allowed} skipped, as at the freeze`, `${skipped} skipped`, skipped - allowed);
}

/** Counts alone cannot follow tests that changed with leave. */
function canCompareCounts(floors: Floors): floors is Floors & { baseline: Baseline } {
  const { baseline, rollCall, followed } = floors;
  return baseline !== null && (rollCall !== null || (followed.tests.size === 0 && !followed.hasSettings));
}

export function absentNames(rollCall: RollCall | null): ClauseResult[] {
  const absent = (rollCall?.missing.length ?? 0) + (rollCall?.failing.length ?? 0);
  return absent > 0
    ? shortfall("a pass for each test that ran at the freeze", `${absent} did not pass or did not run`, absent)
    : [];
}

export function stillUnloaded(report: TestReport | null, { baseline, followed }: Floors): ClauseResult[] {
  if (!report || followed.hasSettings) return [];
  const hasResults = (unloaded: string): boolean => {
    const tests = report.tests.filter(({ file }) => file === unloaded || file.startsWith(`${unloaded}/`));
    return tests.some(({ status }) => status === "passed");
  };
  const silent = (baseline?.unloaded ?? []).filter((file) => !followed.tests.has(file) && !hasResults(file));
  return silent.flatMap((file) => shortfall(`passing tests from ${file}, which did not load at the freeze`, "none"));
}

/** `node --test` counts a file with nothing in it as one pass. */
export function blankTestFiles(awaited: string[], textOf: (file: string) => string | null): ClauseResult[] {
  const blank = awaited.filter((file) => textOf(file)?.trim() === "");
  return blank.flatMap((file) => shortfall(`tests in ${file}`, "an empty file"));
}

/** A linter that finds nothing to look at is content. */
export function emptyLint({ summary }: Evidence, baseline: Baseline | null): ClauseResult[] {
  const isEmpty = summary.kind === "lint" && summary.filesChecked === 0 && !baseline?.passed;
  return isEmpty ? shortfall("at least 1 file checked", "0 files") : [];
}

/** In a loop, what has passed once may not quietly go. */
export function lostSinceEarlier({ summary }: Evidence, earlier: Passing, rollCall: RollCall | null): ClauseResult[] {
  const lost = rollCall ? rollCall.missing.length : earlier.count - (summary.counts.passed ?? 0);
  return lost > 0 ? shortfall("every test that passed in an earlier cycle", `${lost} of them gone`, lost) : [];
}
