import { demandsTests, type Expectation, expectsFailure } from "../expect/parse.ts";
import type { Baseline, Profile } from "../lock/schema.ts";
import { isInspection } from "../shell/inspection.ts";
import { asksForReport, maySayNothing, passesQuietly, runnersOn } from "../tools/index.ts";
import { holdsSoFar } from "./criterion.ts";
import { type Evidence, exitCodeOf, looksGreen, testsRun } from "./evidence.ts";
import type { CheckRun } from "./facts.ts";
import { regressionsOf } from "./regressions.ts";

type Run = Pick<CheckRun, "expectations" | "first" | "baseline"> & {
  check?: CheckRun["check"];
  profile: Pick<Profile, "kind"> & Partial<Profile>;
};

/** Whether the check runs tests, so that the floors apply to it. */
export function isTestRun({ check, profile, expectations, first: { route, summary, report }, baseline }: Run): boolean {
  if (expectations.some(demandsFailure)) return !ranNoTests(baseline);
  if (baseline && (baseline.tests !== null || baseline.counts.passed !== null)) return true;
  // It passed at the freeze with no count to show, so it never will show one.
  if (baseline?.passed) return false;
  const showsTests = summary.kind === "tests" || report !== null;
  if (toleratesFailures(expectations)) return showsTests;
  // A report that was asked for is the only word on the tests, so a run that writes none has shown none.
  if (expectations.some(demandsTests) && asksForReport(check?.command ?? "", route)) return true;
  if (profile.kind === "script" && report !== null) return true;
  if (profile.kind === "tests" || runnersOn(route).some(({ kind }) => kind === "tests")) {
    return showsTests || !maySayNothing(route, profile.hasTests ?? false);
  }
  if (profile.kind === "unknown-tests") return showsTests || isInspection(route);
  return showsTests && expectations.some(demandsTests);
}

/** Some runners count their tests only when one fails. Unless a report stands in, a pass of theirs has no count. */
export function isUncountedPass(evidence: Evidence, baseline: Baseline | null): boolean {
  const { passed, failed } = evidence.summary.counts;
  if (passed !== null || exitCodeOf(evidence) !== 0) return false;
  // Silence may also mean that nothing ran. It is believed of a command that has run tests and written no report.
  return failed === 0 || (passesQuietly(evidence.route) && !!baseline && !!testsRun(baseline.counts));
}

export function toleratesFailures(expectations: Expectation[]): boolean {
  return expectations.some(expectsFailure);
}

/** As a test that reproduces a bug does. */
export function demandsFailure({ clauses }: Expectation): boolean {
  return clauses.some(
    (one) => one.kind === "exit" && one.codes !== "any" && !(Array.isArray(one.codes) && one.codes.includes(0)),
  );
}

/** The freeze saw no test, and no file that failed to load. */
export function ranNoTests(baseline: Baseline | null): boolean {
  return !baseline || (!testsRun(baseline.counts) && !baseline.counts.errors && baseline.unloaded.length === 0);
}

/** Tests may fail behind an exit code of 0. If the clauses are content with that, the run needs doubting all the more. */
export function claimsToPass(run: CheckRun, moves: Map<string, string>): boolean {
  const { first, expectations, baseline } = run;
  if (isTestRun(run) && looksGreen(first)) return true;
  if (isTestRun(run) && first.summary.counts.passed === null) return false;
  return expectations.some((one) => holdsSoFar(one, first, regressionsOf(one, first, baseline, moves)));
}
