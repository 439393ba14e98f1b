import { posix } from "node:path";
import { admits } from "../expect/bound.ts";
import type { Clause, NumberClause } from "../expect/clauses.ts";
import type { Expectation } from "../expect/parse.ts";
import type { ClauseResult } from "../expect/types.ts";
import { dimensionOf } from "../expect/units.ts";
import type { Baseline } from "../lock/schema.ts";
import { missedCoverage, runnersNamed } from "../tools/index.ts";
import { clausesOf, describeEnding } from "./criterion.ts";
import { type Evidence, exitCodeOf, testLabel, testsRun } from "./evidence.ts";
import { absentNames, type Floors, incompleteness, stillUnloaded, tooFewTests, tooManySkips } from "./floors.ts";

/** What a run under the judge as it was frozen says. "unreached": the command failed before it came to any test. */
export type Opinion = { kind: "passes" | "no-tests" | "unreached" } | { kind: "fails"; observed: string };

/** The freeze saw no test, and no file that failed to load. */
export function ranNoTests(baseline: Baseline | null): boolean {
  return !baseline || (!testsRun(baseline.counts) && !baseline.counts.errors && baseline.unloaded.length === 0);
}

/** It asks only that the frozen tests pass. Coverage and the like are the first run's business. */
export function opinionOnTests(run: Evidence, floors: Floors): Opinion {
  const second = withoutLintErrors(run);
  const { counts } = second.summary;
  const { baseline } = floors;
  if (second.ending.kind !== "exit") return { kind: "fails", observed: describeEnding(second.ending) };
  // Some runners count the tests that a filter leaves out as skipped.
  const hasNewSkips = (counts.skipped ?? 0) > (baseline?.counts.skipped ?? 0);
  if (ranNoTests(baseline) && testsRun(counts) === 0 && !counts.errors && !hasNewSkips) return { kind: "no-tests" };
  const isSilent = counts.passed === null && second.report === null && second.summary.doubt === null;
  if (isSilent && exitCodeOf(second) !== 0 && baseline?.counts.passed == null && !baseline?.tests)
    return { kind: "unreached" };

  // In `a && b`, a coverage threshold that the frozen tests miss ends the command before b, with no test failing.
  const isCutShort = exitCodeOf(second) !== 0 && !!counts.passed && incompleteness(second, baseline).length === 0;
  const isShort = tooFewTests(second, floors).length > 0;
  if (isCutShort && isShort && floors.rollCall?.missing.length !== 0) return { kind: "unreached" };

  const [fault] = [
    ...incompleteness(second, baseline),
    ...(isCutShort ? [] : tooFewTests(second, floors)),
    ...tooManySkips(second, floors),
    ...absentNames(floors.rollCall),
    ...stillUnloaded(second.report, floors),
  ];
  if (!fault) return { kind: "passes" };
  return { kind: "fails", observed: fault.observed };
}

/** A command may lint as well, and then finds in the frozen tests what the worker has rightly mended. */
function withoutLintErrors(evidence: Evidence): Evidence {
  const { summary, report } = evidence;
  if (!report || !hasLinted(evidence)) return evidence;
  return { ...evidence, summary: { ...summary, counts: { ...summary.counts, errors: 0 } } };
}

function hasLinted({ summary }: Evidence): boolean {
  return Boolean(summary.counts.errors) && runnersNamed(summary.runners).some(({ kind }) => kind === "lint");
}

/** Whether a run whose tests all pass has failed for what better test files rightly mend: coverage, or lint. */
export function failsOnTestQuality(evidence: Evidence): boolean {
  return hasLinted(evidence) || missedCoverage(evidence.output);
}

/** Whether these tests all passed in a run, and the edited files are only test files in other folders than theirs. */
export function passedBeyondEdits({ report }: Evidence, labels: string[], edited: string[]): boolean {
  const due = new Set(labels);
  const passed = report?.tests.filter((test) => test.status === "passed" && due.has(testLabel(test))) ?? [];
  const testFiles = new Set(report?.tests.map(({ file }) => file));
  const folders = new Set(passed.map(({ file }) => posix.dirname(file)));
  return passed.length === due.size && edited.every((path) => testFiles.has(path) && !folders.has(posix.dirname(path)));
}

/** Whether a test that the frozen judge skips now passes: then it is no new test, and nothing has checked the edit. */
export function passesWhatWasSkipped(first: Evidence, second: Evidence): boolean {
  const skipped = new Set(second.report?.tests.filter(({ status }) => status === "skipped").map(testLabel));
  return first.report?.tests.some((test) => test.status === "passed" && skipped.has(testLabel(test))) ?? false;
}

/** Whether a count holds only because a test that the frozen judge skips was rewritten or removed. */
export function countsOnEditedSkips(first: Evidence, second: Evidence, expectations: Expectation[]): boolean {
  const stillSkipped = new Set(first.report?.tests.filter(({ status }) => status === "skipped").map(testLabel));
  const hasLostSkip = second.report?.tests.some(
    (test) => test.status === "skipped" && !stillSkipped.has(testLabel(test)),
  );
  const isTestCount = (clause: Clause): boolean =>
    clause.kind === "count" && ["passed", "tests", "skipped"].includes(clause.of);
  return hasLostSkip === true && unmet(second, expectations, isTestCount).length > 0;
}

/** What the worker's own cases can move, and the frozen judge therefore need not reach. */
export type Leeway = "none" | "counts" | "figures";

/** For a linter or a script, whose clauses are all there is to go by. */
export function opinionOnClauses(second: Evidence, expectations: Expectation[], leeway: Leeway): Opinion {
  const [fault] = unmet(second, expectations, (clause) => !isWaived(clause, leeway));
  return fault ? { kind: "fails", observed: fault.observed } : { kind: "passes" };
}

function isWaived(clause: Clause, leeway: Leeway): boolean {
  if (clause.kind === "count") return leeway !== "none" && (clause.of === "passed" || clause.of === "tests");
  if (clause.kind === "number") return leeway === "figures" && movesWithCases(clause);
  return clause.kind === "new-tests";
}

/** More cases make nothing faster, and do not bring a count of matching lines down. */
function movesWithCases({ source, bound, unit }: NumberClause): boolean {
  const countsLines = source === "tally" || source === "each-tally" || source === "lines";
  return dimensionOf(unit) !== "time" && !(countsLines && admits(bound, 0));
}

/** A figure that a run printed and that misses its bound, as coverage does once nothing is left out of it. */
export function missedFigure(evidence: Evidence, expectations: Expectation[]): string | null {
  const figures = unmet(evidence, expectations, (clause) => clause.kind === "number" && clause.source !== "duration");
  return figures.find(({ distance }) => distance !== null)?.observed ?? null;
}

function unmet(evidence: Evidence, expectations: Expectation[], isDue: (clause: Clause) => boolean): ClauseResult[] {
  return expectations
    .flatMap((one) => clausesOf({ ...one, clauses: one.clauses.filter(isDue) }, evidence, null))
    .filter(({ holds }) => !holds);
}

/** Whether a copy gives what the work tree gave, and so is fit to judge in. */
export function isSameResult(first: Evidence, again: Evidence): boolean {
  const outcome = (evidence: Evidence): string => {
    const { passed, failed, errors } = evidence.summary.counts;
    return [exitCodeOf(evidence), passed, failed, errors].join();
  };
  return outcome(first) === outcome(again);
}
