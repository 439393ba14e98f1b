import type { Copy } from "../../repo/copy/index.ts";
import { pathMatcher } from "../../repo/patterns.ts";
import { describeEnding } from "../../verdict/criterion.ts";
import { type Evidence, exitCodeOf, failingTests } from "../../verdict/evidence.ts";
import type { Finding } from "../../verdict/findings.ts";
import type { RollCall } from "../../verdict/roll-call.ts";
import {
  isSameResult,
  type Opinion,
  opinionOnClauses,
  opinionOnTests,
  ranNoTests,
} from "../../verdict/second-opinion.ts";
import { type Restoration, withReversed } from "./restorations.ts";
import { restoreSource } from "./survey.ts";
import { rollCallOf, runInCopy, type Trial, undecided } from "./trial.ts";

interface Attempt {
  evidence: Evidence;
  opinion: Opinion;
  rollCall: RollCall | null;
}

export interface SecondRun {
  findings: Finding[];
  /** Null when no run in the copy can be trusted. */
  attempt: Attempt | null;
}

/** Which of the changes to the judge to undo. What the goal asks the worker to write is not undone. */
export function chooseRestorations({ guard, baseline, isTestRun }: Trial, all: Restoration[]): Restoration[] {
  const isAwaited = pathMatcher(guard.awaited);
  const isAddition = ({ change }: Restoration): boolean => change.before === null;
  const unasked = all.filter((one) => !(isAddition(one) && isAwaited(one.change.path)));
  if (guard.kind === "lint") {
    // A linter that had no settings at the freeze could not run then, and cannot run without the worker's now.
    const couldNotRun = baseline !== null && !baseline.passed && baseline.counts.errors === null;
    return couldNotRun ? all.filter((one) => !isAddition(one)) : unasked;
  }
  if (guard.kind === "product" || !ranNoTests(baseline)) return unasked;
  if (guard.kind === "script" && !isTestRun)
    return unasked.filter((one) => !isAddition(one) || one.side === "settings");
  if (!guard.hasTests) return [];
  return unasked.length < all.length ? all.filter((one) => !isAddition(one)) : all;
}

/** Runs the worker's code under the judge as it was frozen, to see whether a change to it turned red to green. */
export async function runAsFrozen(trial: Trial, copy: Copy, restorations: Restoration[]): Promise<SecondRun> {
  const lost = restorations.find(({ content }) => content === undefined);
  if (lost) return { findings: [undecided(trial, "no-original", lost.change.path)], attempt: null };

  const attempt = await attemptWith(trial, copy, restorations);
  const { evidence, opinion } = attempt;
  const [leak] = copy.leaks(restorations.map(({ change }) => change.path));
  if (leak && opinion.kind !== "fails") return { findings: [undecided(trial, "leaks", leak)], attempt };

  const fault =
    opinion.kind === "fails"
      ? { culprits: restorations, observed: opinion.observed }
      : await faultOfSettings(trial, copy, restorations, evidence);
  if (!fault) return { findings: opinion.kind === "unreached" ? [undecided(trial, "tests-not-reached")] : [], attempt };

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
  return { findings: blame(trial, fault.culprits, fault.observed), attempt };
}

function attemptWith(trial: Trial, copy: Copy, restorations: Restoration[]): Promise<Attempt> {
  return withReversed(copy, restorations, async () => {
    const evidence = await runInCopy(trial, copy, "as frozen");
    const rollCall = rollCallOf(trial, evidence, copy.root);
    const opinion = trial.isTestRun
      ? opinionOnTests(evidence, { baseline: trial.baseline, followed: trial.followed, rollCall })
      : opinionOnClauses(evidence, trial.expectations, trial.guard.kind === "lint");
    return { evidence, opinion, rollCall };
  });
}

/** The frozen tests may pass and the command still fail, on coverage say. That is harmless, unless settings hid it. */
async function faultOfSettings(
  trial: Trial,
  copy: Copy,
  restorations: Restoration[],
  asFrozen: Evidence,
): Promise<{ culprits: Restoration[]; observed: string } | null> {
  const due = exitCodeOf(trial.first);
  const settings = restorations.filter(({ side }) => side === "settings");
  if (!trial.isTestRun || settings.length === 0 || exitCodeOf(asFrozen) === due) return null;
  const evidence =
    settings.length === restorations.length
      ? asFrozen
      : await withReversed(copy, settings, () => runInCopy(trial, copy, "with the frozen settings"));
  return exitCodeOf(evidence) === due ? null : { culprits: settings, observed: describeEnding(evidence.ending) };
}

function blame({ check, survey }: Trial, culprits: Restoration[], observed: string): Finding[] {
  const isFromMain = culprits.every(({ change }) => change.isFromMain);
  const about = { command: check.command, criterion: check.criteria[0]?.id, observed };
  return culprits.map(({ change: { path, kind } }) =>
    isFromMain
      ? { kind: "changed-on-main", path, change: kind }
      : { kind: "judge-weakened", path, change: kind, restoreFrom: restoreSource(survey, path), ...about },
  );
}
