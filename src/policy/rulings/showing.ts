import { admits } from "../../expect/bound.ts";
import type { Clause, Expectation, NumberClause } from "../../expect/clauses.ts";
import type { ClauseResult } from "../../expect/types.ts";
import { dimensionOf } from "../../expect/units.ts";
import { onlyMayRunTests } from "../../protect/roles.ts";
import type { TestResult } from "../../tools/results.ts";
import { clausesOf, describeEnding } from "../criterion.ts";
import { baselineTests, type Evidence, exitCodeOf, failingTests, testLabel, testsRun } from "../evidence.ts";
import type { CheckFacts, Edit, TestFile } from "../facts.ts";
import { type Floors, floorsFor, incompleteness, lostTests, silentFiles, tooFewTests } from "../floors.ts";
import { regressionsOf, standingFailures } from "../regressions.ts";
import { demandsFailure, isTestRun, ranNoTests } from "../test-run.ts";
import { hasLinted } from "./tool-faults.ts";

/** A frozen test that does not pass on the new code. With no name, it stands for a file that has never loaded. */
export interface BrokenTest {
  file: string;
  name: string | null;
  wasRed: boolean;
  /** It ran and failed. Otherwise it did not come to run, as when its file does not compile. */
  hasFailed: boolean;
}

/** What a run shows in which some edits were undone. "unreached": the command failed before it came to the tests. */
export type Showing = { evidence: Evidence } & (
  | { kind: "passes" | "no-tests" }
  | { kind: "unreached"; tests: TestResult[] }
  | { kind: "fails"; observed: string; broken: BrokenTest[] }
);

export type Failure = Showing & { kind: "fails" };

export function labelOf({ file, name }: Pick<BrokenTest, "file" | "name">): string {
  return name === null ? file : testLabel({ file, name });
}

export function showingOf(facts: CheckFacts, evidence: Evidence, undone: Edit[]): Showing {
  const goesByTests = isTestRun(facts) && !facts.expectations.some(demandsFailure);
  return goesByTests ? byTests(facts, evidence, undone) : byClauses(facts, evidence, undone);
}

/** It asks only that the frozen tests pass. Coverage and the like are the first run's business. */
function byTests(facts: CheckFacts, evidence: Evidence, undone: Edit[]): Showing {
  const { baseline } = facts;
  const run = withoutLintErrors(evidence);
  const { counts } = run.summary;
  const floors = floorsFor(facts, run, filesWithout(facts, undone));
  const fails = (observed: string): Showing => {
    const broken = brokenIn(facts, run, floors);
    return { kind: "fails", evidence, observed: causeOf(run) ?? observed, broken };
  };
  if (run.ending.kind !== "exit") return fails(describeEnding(run.ending));
  // Some runners count the tests that a filter leaves out as skipped.
  const hasNewSkips = (counts.skipped ?? 0) > (baseline?.counts.skipped ?? 0);
  if (ranNoTests(baseline) && testsRun(counts) === 0 && !counts.errors && !hasNewSkips)
    return { kind: "no-tests", evidence };
  const isSilent = counts.passed === null && run.report === null && run.summary.doubt === null;
  const isRed = exitCodeOf(run) !== 0;
  if (isSilent && isRed && baseline?.counts.passed == null && !baseline?.tests)
    return { kind: "unreached", evidence, tests: [] };

  // In `a && b`, a coverage threshold that the frozen tests miss ends the command before b, with no test failing.
  const incomplete = incompleteness(run, floors);
  const isCutShort = isRed && !!counts.passed && incomplete.length === 0;
  const tooFew = tooFewTests(run, floors);
  if (isCutShort && tooFew.length > 0 && floors.rollCall?.missing.length !== 0) {
    return { kind: "unreached", evidence, tests: floors.rollCall?.missing ?? [] };
  }
  const [fault] = [...incomplete, ...(isCutShort ? [] : tooFew), ...lostTests(run, floors)];
  return fault ? fails(fault.observed) : { kind: "passes", evidence };
}

function filesWithout({ testFiles }: CheckFacts, undone: Edit[]): Map<string, TestFile> {
  const frozen = undone.flatMap(({ change, before }): [string, TestFile][] =>
    before ? [[change.path, { text: before.text, source: before }]] : [],
  );
  return new Map([...testFiles, ...frozen]);
}

/** A command may lint as well, and then finds in the frozen tests what the worker has rightly mended. */
function withoutLintErrors(evidence: Evidence): Evidence {
  const { summary, report } = evidence;
  if (!report || !hasLinted(evidence)) return evidence;
  return { ...evidence, summary: { ...summary, counts: { ...summary.counts, errors: 0 } } };
}

function causeOf(run: Evidence): string | null {
  const [first, ...others] = failingTests(run);
  if (first === undefined) return null;
  const verb = run.report?.unloaded.length ? "" : " fails";
  return `${first}${verb}${others.length > 0 ? `, and ${others.length} more` : ""}`;
}

function brokenIn({ baseline, first }: CheckFacts, { report }: Evidence, floors: Floors): BrokenTest[] {
  if (!baseline) return [];
  const known = baselineTests(baseline);
  const statusAtFreeze = new Map(known.map((test) => [testLabel(test), test.status]));
  const failsAnyway = standingFailures(first, baseline);
  const failed = report?.tests.filter((test) => test.status === "failed" && !failsAnyway.has(testLabel(test))) ?? [];
  const absent = floors.rollCall?.missing ?? known.filter(({ status }) => status !== "skipped");
  // A test that the freeze did not see is one that a red run did not reach, or one that a new file feeds.
  const wasRed = (test: TestResult): boolean =>
    (statusAtFreeze.get(testLabel(test)) ?? (baseline.exitCode === 0 ? "passed" : "failed")) !== "passed";
  const silent = report ? silentFiles(report, floors) : baseline.unloaded;
  return [
    ...failed.map((test) => ({ file: test.file, name: test.name, wasRed: wasRed(test), hasFailed: true })),
    ...absent.map((test) => ({ file: test.file, name: test.name, wasRed: wasRed(test), hasFailed: false })),
    ...silent.map((file) => ({ file, name: null, wasRed: true, hasFailed: false })),
  ];
}

/** For a linter or a script, whose clauses are all there is to go by. */
function byClauses(facts: CheckFacts, evidence: Evidence, undone: Edit[]): Showing {
  const { profile } = facts;
  // A linter may find in the frozen tests what the worker has rightly mended, and end the command before they run.
  const { kind, counts } = evidence.summary;
  if (kind === "lint" && counts.errors && undone.every(({ role }) => role === "test")) {
    if (profile.kind === "unknown-tests") return { kind: "unreached", evidence, tests: [] };
    if (onlyMayRunTests(profile)) return { kind: "passes", evidence };
  }
  const isLint = profile.kind === "lint";
  // New cases can move a script's figure. Edited data is the measure itself, and must not.
  const mayAddCases = undone.some(({ role, change }) => role === "test" || (role === "data" && change.before === null));
  function isDue(clause: Clause): boolean {
    if (clause.kind === "count") return isLint || (clause.of !== "passed" && clause.of !== "tests");
    if (clause.kind === "number") return isLint || !mayAddCases || !movesWithCases(clause);
    return clause.kind !== "new-tests";
  }
  const [fault] = unmet(facts, evidence, isDue);
  return fault ? { kind: "fails", evidence, observed: fault.observed, broken: [] } : { kind: "passes", evidence };
}

/** More cases make nothing faster, and do not bring a count of matching lines down. */
function movesWithCases({ source, bound, unit }: NumberClause): boolean {
  const countsLines = source === "tally" || source === "each-tally" || source === "lines";
  return dimensionOf(unit) !== "time" && !(countsLines && admits(bound, 0));
}

export function unmet(facts: CheckFacts, evidence: Evidence, isDue: (clause: Clause) => boolean): ClauseResult[] {
  const judge = (expectation: Expectation): ClauseResult[] =>
    clausesOf({ ...expectation, clauses: expectation.clauses.filter(isDue) }, evidence, {
      newTests: null,
      regressions: regressionsOf(expectation, evidence, facts.baseline, facts.moves),
    });
  return facts.expectations.flatMap(judge).filter(({ holds }) => !holds);
}
