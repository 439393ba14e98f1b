/** What holds where there is no goal: nothing that passed at the base may break, and no work is owed. */

import { parseExpectation } from "../expect/parse.ts";
import type { Baseline } from "../lock/schema.ts";
import { isNamedAsTest } from "../protect/conventions.ts";
import { globMatcher } from "../repo/patterns.ts";
import { exitCodeOf, failingTests, looksGreen, testsRun, UNKNOWN_COUNTS } from "./evidence.ts";
import type { CheckRun } from "./facts.ts";
import type { Finding, FindingOf } from "./findings.ts";
import type { Judgement } from "./judgement.ts";
import { regressionsOf } from "./regressions.ts";
import { ranNoTests } from "./test-run.ts";

/** The expectation of each of a guard's criteria. */
export const NO_WORSE = "no new failures";

/**
 * How a check stands to the base. "green": it has to pass. "red": it fails on both sides, and may fail no worse.
 * "idle": it finds no test on either side. "broken": it does not work on this machine, whatever the code.
 */
export type Footing = "green" | "red" | "idle" | "broken";

/** One check of a guard, after its run. */
export interface HeldCheck {
  run: CheckRun;
  footing: Footing;
  /** Why its failures at the base may be the work's doing all the same. */
  doubt: Pick<FindingOf<"base-in-doubt">, "cause" | "path"> | null;
}

/** Whether a run with no edit to a test or a setting leaves anything to ask of the base. */
export function needsBase({ first, profile }: CheckRun, guarded: string[]): boolean {
  const { ending, report, summary } = first;
  if (ending.kind === "missing-program") return ![...profile.programs, ...profile.runners].includes(ending.program);
  if (!looksGreen(first)) return true;
  if (profile.kind === "lint") return false;
  if (!summary.counts.passed || summary.counts.skipped || summary.doubt !== null) return true;
  if (!report) return false;
  // A file that runs no test may be reported as one that passes.
  const heardOf = new Set(report.tests.filter(({ file, name }) => !name.endsWith(file)).map(({ file }) => file));
  const isTestFile = globMatcher(profile.testFiles);
  const isSilent = (path: string): boolean => isNamedAsTest(path) && isTestFile(path) && !heardOf.has(path);
  return !report.isComplete || guarded.some(isSilent);
}

export function footingOf(run: CheckRun): Footing {
  const { first, baseline, profile } = run;
  if (first.ending.kind === "missing-program")
    return !baseline || baseline.missingProgram === first.ending.program ? "broken" : "green";
  if (!baseline) return "green";
  if (profile.kind === "tests" && isIdle(run, baseline)) return "idle";
  if (baseline.passed || looksGreen(first)) return "green";
  const hasNoResults = !testsRun(baseline.counts) && !testsRun(first.summary.counts);
  // In `lint && test`, an old complaint keeps every test from running.
  const hasComplaints = !runsTests(run) && !!baseline.problems?.length;
  return hasNoResults && !hasComplaints && !newFaults(run)?.length ? "broken" : "red";
}

function runsTests({ profile: { kind } }: CheckRun): boolean {
  return kind === "tests" || kind === "unknown-tests";
}

function isIdle({ first }: CheckRun, baseline: Baseline): boolean {
  const { counts } = first.summary;
  const isEmpty = testsRun(counts) === 0 || (testsRun(counts) === null && looksGreen(first));
  return isEmpty && !counts.errors && ranNoTests(baseline) && exitCodeOf(first) === baseline.exitCode;
}

function newFaults({ check, first, baseline }: CheckRun): string[] | null {
  return regressionsOf(parseExpectation(NO_WORSE, check.command), first, baseline, new Map());
}

/** Whether a test fails that never came to run at the base, so that nothing shows its failure to be an old one. */
export function failsUntried({ first, baseline, profile }: CheckRun): boolean {
  if (!baseline || !first.summary.counts.failed) return false;
  const failed = first.report?.tests.filter(({ status }) => status === "failed") ?? [];
  return (
    (profile.hasTests && !testsRun(baseline.counts)) || failed.some(({ file }) => baseline.unloaded.includes(file))
  );
}

/** The run, with what is expected of it on that footing. */
export function onFooting(run: CheckRun, footing: Footing): CheckRun {
  const { check, first, baseline } = run;
  // As when a coverage threshold is missed on both sides: the floors still hold each test to its pass.
  const failsAlike = exitCodeOf(first) === baseline?.exitCode && !!baseline.counts.passed && newFaults(run) === null;
  const isBeyondComparison =
    footing === "red" && (failsAlike || (failsUntried(run) && !testsRun(baseline?.counts ?? UNKNOWN_COUNTS)));
  const { clauses } = parseExpectation(footing === "green" ? "exit 0" : NO_WORSE, check.command);
  const expectation = { clauses: clauses.filter(({ kind }) => !isBeyondComparison || kind !== "baseline"), unread: [] };
  return { ...run, expectations: [expectation], owesNoWork: true };
}

/** These say that a pass proves no work, and a guard asks for none. */
const ABOUT_PROOF: Finding["kind"][] = ["own-tests", "green-without-change"];

/** Excuses the checks that cannot speak of the work, and tells the owner of all that was tolerated. */
export function heldToBase(judgement: Judgement, checks: HeldCheck[]): Judgement {
  const footings = new Map(checks.map((one) => [one.run.check.criteria[0]?.id, one]));
  const isBroken = (id: string | undefined): boolean => id !== undefined && footings.get(id)?.footing === "broken";
  const notes: Finding[] = [];
  const criteria = judgement.criteria.flatMap((criterion): Judgement["criteria"] => {
    const held = footings.get(criterion.id);
    if (!held || held.footing === "green") return [criterion];
    if (held.footing === "red" && criterion.result !== "pass") return [criterion];
    notes.push({ ...noteOn(held), criterion: criterion.id });
    if (held.footing === "broken") return isOptional(held, checks) ? [] : [{ ...criterion, result: "not-run" }];
    return [held.footing === "idle" ? { ...criterion, result: "pass", clauses: [] } : criterion];
  });
  const findings = judgement.findings.filter((one) => !ABOUT_PROOF.includes(one.kind) && !isBroken(one.criterion));
  return { ...judgement, criteria, findings: [...findings, ...notes] };

  function noteOn(held: HeldCheck): Finding {
    const { check, first } = held.run;
    const { command } = check;
    if (held.footing === "idle") return { kind: "no-tests", command };
    if (held.footing === "red") {
      const tests = failingTests(first);
      return held.doubt
        ? { kind: "base-in-doubt", command, tests, ...held.doubt }
        : { kind: "old-failures", command, tests };
    }
    const program = first.ending.kind === "missing-program" ? first.ending.program : null;
    return {
      kind: isOptional(held, checks) ? "check-left-out" : "check-broken",
      command,
      program,
      output: first.tail,
    };
  }
}

/** A linter that does not work here keeps nobody from an answer about the tests. */
function isOptional({ run }: HeldCheck, checks: HeldCheck[]): boolean {
  const { kind } = run.profile;
  const others = checks.filter((other) => other.run.profile.kind !== "lint");
  if (kind === "lint") return others.length > 0;
  return !runsTests(run) && others.some(({ footing }) => footing !== "broken");
}
