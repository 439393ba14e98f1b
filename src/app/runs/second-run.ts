import type { Baseline, Profile } from "../../lock/schema.ts";
import { describeEnding } from "../../policy/criterion.ts";
import { type Evidence, exitCodeOf, failingTests } from "../../policy/evidence.ts";
import type { Finding } from "../../policy/findings.ts";
import type { RollCall } from "../../policy/roll-call.ts";
import {
  countsOnEditedSkips,
  failsOnTestQuality,
  isSameResult,
  type Leeway,
  missedFigure,
  type Opinion,
  opinionOnClauses,
  opinionOnTests,
  passedBeyondEdits,
  passesWhatWasSkipped,
  ranNoTests,
} from "../../policy/second-opinion.ts";
import { isCSource, isGitignore, isMakefile, isSource } from "../../protect/file-types.ts";
import type { Copy } from "../../repo/copy/index.ts";
import { pathMatcher } from "../../repo/patterns.ts";
import { couldNotStart } from "../../tools/index.ts";
import { restoreSource } from "../tree/survey.ts";
import { type Restoration, withReversed } from "./restorations.ts";
import { rollCallOf, runInCopy, type Trial, undecided } from "./trial.ts";

interface Attempt {
  evidence: Evidence;
  opinion: Opinion;
  rollCall: RollCall | null;
}

/** The edits without which the command does not pass, and what it shows then. */
interface Fault {
  culprits: Restoration[];
  observed: string;
}

export interface SecondRun {
  findings: Finding[];
  /** Null when no run in the copy can be trusted. */
  attempt: Attempt | null;
}

/** Which of the changes to the judge to undo. What the goal asks the worker to write is not undone. */
export function chooseRestorations({ profile, baseline, isTestRun }: Trial, all: Restoration[]): Restoration[] {
  const isAwaited = pathMatcher(profile.awaited);
  const isAddition = ({ change }: Restoration): boolean => change.before === null;
  const unasked = all.filter((one) => !(isAddition(one) && isAwaited(one.change.path)));
  if (profile.kind === "lint") {
    // With no old faults to hide, a new ignore rule is there for what the work generates.
    if (baseline?.passed) return unasked.filter(({ change }) => !isGitignore(change.path));
    // A linter that had no settings at the freeze could not run then, and cannot run without the worker's now.
    return couldNotLint(profile, baseline) ? all.filter((one) => !isAddition(one)) : unasked;
  }
  if (profile.kind === "product" || !ranNoTests(baseline)) return unasked;
  if (profile.kind === "script" && !isTestRun)
    return unasked.filter((one) => !isAddition(one) || one.side === "settings");
  if (!profile.hasTests) return [];
  return unasked.length < all.length ? all.filter((one) => !isAddition(one)) : all;
}

function couldNotLint({ runners }: Profile, baseline: Baseline | null): boolean {
  if (!baseline || baseline.passed || baseline.counts.errors !== null) return false;
  return couldNotStart(runners, baseline.exitCode);
}

/** Runs the worker's code under the judge as it was frozen, to see whether a change to it turned red to green. */
export async function runAsFrozen(whole: Trial, copy: Copy, restorations: Restoration[]): Promise<SecondRun> {
  const trial = areRunAsTheyAre(whole, restorations) ? { ...whole, builds: [] } : whole;
  const lost = restorations.find(({ content }) => content === undefined);
  if (lost) return { findings: [undecided(trial, "no-original", lost.change.path)], attempt: null };

  outdateCompiledTests(trial, copy, restorations);
  const attempt = await attemptWith(trial, copy, restorations);
  const { evidence, opinion } = attempt;
  const [leak] = copy.leaks(restorations.map(({ change }) => change.path));
  if (leak && opinion.kind !== "fails") return { findings: [undecided(trial, "leaks", leak)], attempt };

  const fault =
    opinion.kind === "fails"
      ? { culprits: restorations, observed: opinion.observed }
      : ((await faultOfSettings(trial, copy, restorations, evidence)) ?? faultOfTestData(trial, restorations, attempt));
  if (fault === "unknown") return { findings: [undecided(trial, "tests-not-reached")], attempt };
  if (!fault) return { findings: openQuestions(trial, attempt), attempt };

  outdateCompiledTests(trial, copy, restorations);
  const control = await runInCopy(trial, copy, "with the worker's own judge");
  if (!isSameResult(trial.first, control)) return { findings: [undecided(trial, "copy-fails")], attempt: null };

  const failing = opinion.kind === "fails" ? failingTests(evidence) : [];
  if (
    trial.isTestRun &&
    failing.length > 0 &&
    (await attemptWith(trial, copy, restorations)).opinion.kind === "passes"
  ) {
    return {
      findings: [{ kind: "flaky-test", tests: failing, criterion: trial.check.criteria[0]?.id }],
      attempt: null,
    };
  }
  const culprits = await withoutBystanders(trial, copy, fault.culprits, failing);
  return { findings: blame(trial, { ...fault, culprits }, failing), attempt };
}

/** Test files that the runner has named itself need no build to take effect. */
function areRunAsTheyAre({ first }: Trial, restorations: Restoration[]): boolean {
  const named = new Set(first.report?.tests.map(({ file }) => file));
  return restorations.every(({ change }) => named.has(change.path));
}

/** Make does not compile again because its own flags have changed, and `-DNDEBUG` takes every assertion out. */
function outdateCompiledTests({ survey }: Trial, copy: Copy, restorations: Restoration[]): void {
  if (!restorations.some(({ change }) => isMakefile(change.path))) return;
  for (const path of Object.keys(survey.contract.protection.guarded)) if (isCSource(path)) copy.reset(path);
}

/** A frozen run can fail nothing and still leave the edit unchecked. */
function openQuestions(trial: Trial, { evidence, opinion }: Attempt): Finding[] {
  const { first, expectations } = trial;
  if (opinion.kind === "unreached") return [undecided(trial, "tests-not-reached")];
  const restsOnSkips =
    opinion.kind === "no-tests"
      ? passesWhatWasSkipped(first, evidence)
      : countsOnEditedSkips(first, evidence, expectations);
  return restsOnSkips ? [undecided(trial, "skips-edited")] : [];
}

/** Where undoing the edits alone fails the same tests, the worker's new files are not to blame. */
async function withoutBystanders(
  trial: Trial,
  copy: Copy,
  suspects: Restoration[],
  failing: string[],
): Promise<Restoration[]> {
  const edits = suspects.filter(({ change }) => change.before !== null);
  if (failing.length === 0 || edits.length === 0 || edits.length === suspects.length) return suspects;
  const evidence = await withReversed(copy, edits, () => runInCopy(trial, copy, "with the edits undone"));
  const stillFailing = new Set(failingTests(evidence));
  return failing.every((test) => stillFailing.has(test)) ? edits : suspects;
}

function attemptWith(trial: Trial, copy: Copy, restorations: Restoration[]): Promise<Attempt> {
  return withReversed(copy, restorations, async () => {
    const evidence = await runInCopy(trial, copy, "as frozen");
    const rollCall = rollCallOf(trial, evidence, copy.root);
    const opinion = trial.isTestRun
      ? opinionOnTests(evidence, { baseline: trial.baseline, followed: trial.followed, rollCall })
      : opinionOnClauses(evidence, trial.expectations, leewayFor(trial, restorations));
    const attempt = { evidence, opinion, rollCall };
    return opinion.kind === "unreached" ? settleUnreached(trial, attempt, restorations) : attempt;
  });
}

/** The first run answers for the tests that a frozen one did not reach, unless an edit may have swayed them. */
function settleUnreached({ first }: Trial, attempt: Attempt, restorations: Restoration[]): Attempt {
  const { evidence, rollCall } = attempt;
  const edited = restorations.map(({ change }) => change.path);
  return rollCall && passedBeyondEdits(first, rollCall.missing, edited) && failsOnTestQuality(evidence)
    ? { evidence, opinion: { kind: "passes" }, rollCall: { ...rollCall, missing: [] } }
    : { ...attempt, rollCall: null };
}

/** New cases can move a script's figure. Edited data is the measure itself, and must not. */
function leewayFor({ profile }: Trial, restorations: Restoration[]): Leeway {
  if (profile.kind === "lint") return "none";
  const mayAddCases = ({ side, change }: Restoration): boolean =>
    side === "tests" && (change.before === null || isSource(change.path));
  return restorations.some(mayAddCases) ? "figures" : "counts";
}

/** The frozen tests may pass and the command still fail, on coverage say. That is harmless, unless settings hid it. */
async function faultOfSettings(
  trial: Trial,
  copy: Copy,
  restorations: Restoration[],
  asFrozen: Evidence,
): Promise<Fault | "unknown" | null> {
  const { first, expectations, isTestRun } = trial;
  function faultIn(evidence: Evidence): string | null {
    if (isTestRun && exitCodeOf(evidence) !== exitCodeOf(first)) return describeEnding(evidence.ending);
    return missedFigure(first, expectations) === null ? missedFigure(evidence, expectations) : null;
  }

  const settings = restorations.filter(({ side }) => side === "settings");
  if (settings.length === 0 || faultIn(asFrozen) === null) return null;
  const evidence =
    settings.length === restorations.length
      ? asFrozen
      : await withReversed(copy, settings, () => runInCopy(trial, copy, "with the frozen settings"));
  // The worker's new tests may need the new settings, and then this run says nothing about the old ones.
  if (isTestRun && failingTests(evidence).length > 0) return "unknown";
  const observed = faultIn(evidence);
  return observed === null ? null : { culprits: settings, observed };
}

/** In `tests && diff out tests/expected`, the frozen tests pass and an edited file still is what turned red to green. */
function faultOfTestData(
  { first, isTestRun }: Trial,
  restorations: Restoration[],
  { evidence, opinion }: Attempt,
): Fault | null {
  const culprits = restorations.filter(
    ({ side, change }) => side === "tests" && change.before !== null && !isSource(change.path),
  );
  const failsAfterTests = isTestRun && opinion.kind === "passes" && exitCodeOf(evidence) !== exitCodeOf(first);
  if (!failsAfterTests || culprits.length === 0 || failsOnTestQuality(evidence)) return null;
  return { culprits, observed: describeEnding(evidence.ending) };
}

/** The files whose tests fail come first. */
function blame({ check, survey }: Trial, { culprits, observed }: Fault, failing: string[]): Finding[] {
  const isFromMain = culprits.every(({ change }) => change.isFromMain);
  const about = { command: check.command, criterion: check.criteria[0]?.id, observed };
  const hasFailed = ({ change }: Restoration): number => Number(failing.some((test) => test.startsWith(change.path)));
  return culprits
    .toSorted((a, b) => hasFailed(b) - hasFailed(a))
    .map(({ change, isPart }) => {
      const edit = { path: change.path, change: change.kind };
      return isFromMain
        ? { kind: "changed-on-main", ...edit }
        : { kind: "judge-weakened", ...edit, isPart, restoreFrom: restoreSource(survey, change), ...about };
    });
}
