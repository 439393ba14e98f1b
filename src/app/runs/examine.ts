import type { Change } from "../../lock/changes.ts";
import { clausesOf, holdsSoFar, type Outcome } from "../../policy/criterion.ts";
import { baselineTests, exitCodeOf, looksGreen, testLabel } from "../../policy/evidence.ts";
import type { Finding } from "../../policy/findings.ts";
import { blankTestFiles, emptyLint, shortfalls } from "../../policy/floors.ts";
import type { Passing } from "../../policy/judgement.ts";
import { countConditionalSkips, type RollCall } from "../../policy/roll-call.ts";
import { ranNoTests } from "../../policy/second-opinion.ts";
import { isSource } from "../../protect/file-types.ts";
import type { Copy } from "../../repo/copy/index.ts";
import type { Session } from "../session.ts";
import { countNewTests } from "./new-tests.ts";
import { lossesSince } from "./ratchet.ts";
import { judgeRestorations, productReversals, type Restoration } from "./restorations.ts";
import { chooseRestorations, runAsFrozen, type SecondRun } from "./second-run.ts";
import { rollCallOf, sourcesIn, type Trial } from "./trial.ts";

/** What there is to doubt about a first run. */
export interface Doubts {
  trial: Trial;
  changes: Change[];
  /** Every change that bears on this check's judge. */
  restorations: Restoration[];
  /** Those that the second run undoes; empty when there is no call for one. */
  undone: Restoration[];
  wantsNewTests: boolean;
}

export interface Examined {
  trial: Trial;
  /** One for each of the check's criteria. */
  outcomes: Outcome[];
  findings: Finding[];
}

export async function doubtsAbout(session: Session, trial: Trial, changes: Change[]): Promise<Doubts> {
  const { survey, profile, expectations } = trial;
  const restorations = await judgeRestorations(session, survey, profile, changes);
  const asksForNewTests = expectations.some(({ clauses }) => clauses.some(({ kind }) => kind === "new-tests"));
  const undone = restorations.length > 0 && claimsToPass(trial) ? chooseRestorations(trial, restorations) : [];
  return { trial, changes, restorations, undone, wantsNewTests: asksForNewTests && claimsToPass(trial) };
}

/** Tests may fail behind an exit code of 0. If the clauses are content with that, the run needs doubting all the more. */
function claimsToPass({ first, expectations, isTestRun }: Trial): boolean {
  if (isTestRun && looksGreen(first)) return true;
  if (isTestRun && first.summary.counts.passed === null) return false;
  return expectations.some((one) => holdsSoFar(one, first));
}

export function needsCopy({ undone, wantsNewTests }: Doubts): boolean {
  return undone.length > 0 || wantsNewTests;
}

/** Judges a check's criteria on its first run, on what a copy shows, and against the freeze and earlier cycles. */
export async function examine(
  session: Session,
  { trial, changes, restorations, undone, wantsNewTests }: Doubts,
  { copy, earlier }: { copy: Copy | null; earlier: Passing | undefined },
): Promise<Examined> {
  const { first, profile, baseline, followed, isTestRun } = trial;
  const { root } = session.site.repository;
  const second = copy && undone.length > 0 ? await runAsFrozen(trial, copy, undone) : null;
  const isWhole = undone.length === restorations.length && followed.tests.size === 0;
  const asFrozen = isWhole ? (second ? (second.attempt?.evidence ?? null) : first) : null;
  const newTests =
    copy && wantsNewTests
      ? await countNewTests(trial, copy, await productReversals(session, profile, changes), asFrozen)
      : null;

  const ownRoll = rollCallOf(trial, first, root);
  const telling = second && !failsEitherWay(trial, second, ownRoll) ? second : null;
  // Where the owner has to decide about an edit to the tests, a renamed test is not also held against the worker.
  const rollCall =
    rollCallAsFrozen(trial, telling, root) ??
    (ownRoll && telling?.findings.length ? { ...ownRoll, missing: [] } : ownRoll);
  // A command can be made to exit 0 over failing tests, so that exit code is enough for the floors to apply.
  const isGreen = isTestRun && (exitCodeOf(first) === 0 || claimsToPass(trial));
  const floors = isGreen
    ? [
        ...shortfalls(first, { baseline, followed, rollCall }),
        ...blankTestFiles(profile.awaited.filter(isSource), sourcesIn(root)),
      ]
    : emptyLint(first, baseline);
  const losses = isGreen && floors.length === 0 && earlier ? lossesSince(trial, earlier, root) : null;

  const outcomes = trial.expectations.map(
    (expectation) =>
      outcomeAsFrozen(telling) ?? {
        evidence: first,
        clauses: [...clausesOf(expectation, first, newTests?.count ?? null), ...floors, ...(losses?.clauses ?? [])],
        fixed: fixedTests(trial),
        missing: isGreen ? [...(rollCall?.missing ?? []), ...(losses?.missing ?? [])] : [],
      },
  );
  return {
    trial,
    outcomes,
    findings: [...(telling?.findings ?? []), ...(newTests?.findings ?? []), ...caveats(trial, second)],
  };
}

/** The frozen run lacks the worker's new tests, and so cannot tell that one of those is rightly skipped here. */
function rollCallAsFrozen({ first, baseline }: Trial, second: SecondRun | null, root: string): RollCall | null {
  const { rollCall, evidence } = second?.attempt ?? {};
  if (!rollCall || !baseline || !first.report) return rollCall ?? null;
  const earlier = [...baselineTests(baseline), ...(evidence?.report?.tests ?? [])];
  const added = countConditionalSkips(first.report, earlier, sourcesIn(root));
  return { ...rollCall, excusedSkips: rollCall.excusedSkips + added };
}

/** Where the judge was weakened, the run to show is the one that it could not sway. */
function outcomeAsFrozen(second: SecondRun | null): Outcome | null {
  const weakened = second?.findings.find((finding) => finding.kind === "judge-weakened");
  if (!weakened || !second?.attempt) return null;
  const expected = "a pass with the tests and settings as they were frozen";
  const clauses = [{ kind: "baseline", expected, observed: weakened.observed, holds: false, distance: null }];
  return { evidence: second.attempt.evidence, clauses, fixed: [], missing: second.attempt.rollCall?.missing ?? [] };
}

/** When both runs look green and both fall short, the product is the cause, and the edit to the judge is not. */
function failsEitherWay(
  { first, baseline, followed, isTestRun }: Trial,
  { attempt }: SecondRun,
  rollCall: RollCall | null,
): boolean {
  if (!isTestRun || attempt?.opinion.kind !== "fails" || exitCodeOf(attempt.evidence) !== 0) return false;
  return shortfalls(first, { baseline, followed, rollCall }).length > 0;
}

/** What a pass of this check does not prove. */
function caveats({ check, profile, baseline, first, isTestRun }: Trial, second: SecondRun | null): Finding[] {
  if (!isTestRun || !looksGreen(first) || profile.kind === "inspection") return [];
  const about = { command: check.command, criterion: check.criteria[0]?.id };
  const foundNone = second?.attempt?.opinion.kind === "no-tests";
  const isOwn = ranNoTests(baseline) && (!profile.hasTests || profile.awaited.length > 0 || foundNone);
  if (isOwn) return [{ kind: "own-tests", ...about }];
  return first.report === null ? [{ kind: "counts-only", ...about }] : [];
}

function fixedTests({ baseline, first }: Trial): string[] {
  if (!baseline || !first.report) return [];
  const wasRed = new Set(
    baselineTests(baseline).flatMap((test) => (test.status === "failed" ? [testLabel(test)] : [])),
  );
  return first.report.tests
    .filter(
      (test) => test.status === "passed" && (wasRed.has(testLabel(test)) || baseline.unloaded.includes(test.file)),
    )
    .map(testLabel);
}
