import type { Expectation } from "../expect/clauses.ts";
import type { ClauseResult } from "../expect/types.ts";
import type { Baseline } from "../lock/schema.ts";
import { plural } from "../text.ts";
import type { TestReport } from "../tools/results.ts";
import { baselineTests, type Evidence, exitCodeOf, testsAtFreeze, testsRun } from "./evidence.ts";
import type { CheckFacts, TestFile } from "./facts.ts";
import { standingFailures } from "./regressions.ts";
import { callRoll, type RollCall } from "./roll-call.ts";
import { isTestRun, isUncountedPass, toleratesFailures } from "./test-run.ts";

/** What a run of tests is held against, besides its own clauses. */
export interface Floors {
  baseline: Baseline | null;
  /** The baseline's tests, looked for by name; null without names. */
  rollCall: RollCall | null;
  /** Tests have changed in a way that counts alone cannot follow. */
  areCountsMoot: boolean;
  /** The files that need not yield tests, although they did not load at the freeze. */
  isExcused(file: string): boolean;
  /** The failures and errors that the criterion puts up with. */
  tolerated: { failed: number; errors: number };
}

/** What the rulings have taken over from the floors. */
export interface Exemptions {
  tests: Set<string>;
  files: Set<string>;
  /** There are no names, and the syntax trees show that tests have come and gone. */
  counts: boolean;
}

export const NO_EXEMPTIONS: Exemptions = { tests: new Set(), files: new Set(), counts: false };
const LEAST_FLOORS: Floors = {
  baseline: null,
  rollCall: null,
  areCountsMoot: true,
  isExcused: () => true,
  tolerated: { failed: 0, errors: 0 },
};

/** The floors for a run that had these test files. Where failures are tolerated, they are those of the first run. */
export function floorsFor(
  { baseline, released, first, expectations }: CheckFacts,
  { report }: Evidence,
  files: Map<string, TestFile>,
  exemptions: Exemptions = NO_EXEMPTIONS,
): Floors {
  const isTolerant = toleratesFailures(expectations);
  const exempt = new Set([...exemptions.tests, ...(isTolerant ? standingFailures(first, baseline) : [])]);
  const roll = baseline?.tests && { known: baselineTests(baseline), wasGreen: baseline.exitCode === 0 };
  const rollCall = roll && report ? callRoll({ ...roll, released, exempt, files }, report) : null;
  return {
    baseline,
    rollCall,
    areCountsMoot: rollCall === null && (exemptions.counts || released.tests.size > 0 || released.hasSettings),
    isExcused: (file) =>
      released.hasSettings ||
      released.tests.has(file) ||
      exemptions.files.has(file) ||
      (isTolerant && (first.report?.unloaded.includes(file) ?? false)),
    tolerated: isTolerant ? faultsIn(first) : LEAST_FLOORS.tolerated,
  };
}

/** At the freeze, a run that exits 0 without a single test is red. One that hides its counts is taken as it is. */
export function floorsAtFreeze(expectations: Expectation[], first: Evidence): ClauseResult[] {
  const isCounted = first.summary.counts.passed !== null || first.report !== null || first.summary.doubt !== null;
  const runsTests = isCounted && isTestRun({ profile: { kind: "product" }, expectations, first, baseline: null });
  const isDue = runsTests && exitCodeOf(first) === 0 && !toleratesFailures(expectations);
  return isDue ? shortfalls(first, LEAST_FLOORS) : emptyLint(first, null);
}

export function shortfall(expected: string, observed: string, distance: number | null = null): ClauseResult[] {
  return [{ kind: "baseline", expected, observed, holds: false, distance }];
}

/** Where a run that claims to pass falls short of the floors. Empty when it does not. */
export function shortfalls(evidence: Evidence, floors: Floors): ClauseResult[] {
  const incomplete = incompleteness(evidence, floors);
  if (incomplete.length > 0) return incomplete;
  return [...tooFewTests(evidence, floors), ...lostTests(evidence, floors)];
}

export function lostTests(evidence: Evidence, floors: Floors): ClauseResult[] {
  return [
    ...tooManySkips(evidence, floors),
    ...absentNames(floors.rollCall),
    ...stillUnloaded(evidence.report, floors),
  ];
}

export function incompleteness(evidence: Evidence, { baseline, tolerated }: Floors): ClauseResult[] {
  const { summary, report } = evidence;
  if (report?.isComplete === false || summary.doubt === "unfinished") {
    return shortfall("a test run that reaches its end", "the runner was ended early");
  }
  if (summary.doubt === "conflicting") return shortfall("one summary of the tests", "summaries that disagree");
  if (baseline?.tests && !report) return shortfall("tests by name, as at the freeze", "the runner reported none");
  if (summary.counts.passed === null && !isUncountedPass(evidence, baseline)) {
    return shortfall("a summary of the tests", "none in the output");
  }
  const { failed, errors } = faultsIn(evidence);
  if (failed > tolerated.failed) return shortfall(`${tolerated.failed} failed`, `${failed} failed`, failed);
  return errors > tolerated.errors ? shortfall(plural(tolerated.errors, "error"), plural(errors, "error"), errors) : [];
}

function faultsIn({ summary: { counts }, report }: Evidence): Floors["tolerated"] {
  return {
    failed: Math.max(counts.failed ?? 0, report?.tests.filter(({ status }) => status === "failed").length ?? 0),
    errors: Math.max(counts.errors ?? 0, report?.unloaded.length ?? 0),
  };
}

export function tooFewTests(evidence: Evidence, { baseline, rollCall, areCountsMoot }: Floors): ClauseResult[] {
  if (isUncountedPass(evidence, baseline)) return [];
  const { summary, report } = evidence;
  const run = testsRun(summary.counts) ?? 0;
  if (run === 0 || report?.tests.every(({ status }) => status === "skipped")) {
    return shortfall("at least 1 test that runs", "none ran");
  }
  const due = baseline && !areCountsMoot ? testsAtFreeze(baseline) - (rollCall?.excused ?? 0) : 0;
  return run < due ? shortfall(`at least ${due} tests, as at the freeze`, `${run} of ${due} ran`, due - run) : [];
}

function tooManySkips({ summary }: Evidence, { baseline, rollCall, areCountsMoot }: Floors): ClauseResult[] {
  if (!baseline || areCountsMoot) return [];
  // Without names, there is no telling which skips lay in the files that could not be loaded.
  if (!rollCall && (baseline.counts.skipped === null || baseline.counts.errors)) return [];
  const allowed = (baseline.counts.skipped ?? 0) + (rollCall?.excusedSkips ?? 0);
  const skipped = summary.counts.skipped ?? 0;
  if (skipped <= allowed) return [];
  return shortfall(`at most ${allowed} skipped, as at the freeze`, `${skipped} skipped`, skipped - allowed);
}

function absentNames(rollCall: RollCall | null): ClauseResult[] {
  const absent = (rollCall?.missing.length ?? 0) + (rollCall?.failing.length ?? 0);
  return absent > 0
    ? shortfall("a pass for each test that ran at the freeze", `${absent} did not pass or did not run`, absent)
    : [];
}

/** The files that did not load at the freeze, and yield no test that runs now. */
export function silentFiles(report: TestReport | null, { baseline, isExcused }: Floors): string[] {
  const hasResults = (unloaded: string): boolean =>
    report?.tests.some(({ file, status }) => status !== "skipped" && `${file}/`.startsWith(`${unloaded}/`)) ?? true;
  return (baseline?.unloaded ?? []).filter((file) => !isExcused(file) && !hasResults(file));
}

function stillUnloaded(report: TestReport | null, floors: Floors): ClauseResult[] {
  return silentFiles(report, floors).flatMap((file) =>
    shortfall(`passing tests from ${file}, which did not load at the freeze`, "none"),
  );
}

/** `node --test` counts a file with nothing in it as one pass. */
export function blankTestFiles({ profile, testFiles }: CheckFacts): ClauseResult[] {
  const blank = profile.awaited.filter((file) => testFiles.get(file)?.text.trim() === "");
  return blank.flatMap((file) => shortfall(`tests in ${file}`, "an empty file"));
}

/** A linter that finds nothing to look at is content. */
export function emptyLint({ summary }: Evidence, baseline: Baseline | null): ClauseResult[] {
  const isEmpty = summary.kind === "lint" && summary.filesChecked === 0 && !baseline?.passed;
  return isEmpty ? shortfall("at least 1 file checked", "0 files") : [];
}
