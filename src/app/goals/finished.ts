import { changesIn } from "../../lock/changes.ts";
import { checksOf } from "../../lock/lock.ts";
import { isWork } from "../../policy/breaches.ts";
import { allHold, clausesOf, expectationOf } from "../../policy/criterion.ts";
import { testsAtFreeze } from "../../policy/evidence.ts";
import { CannotJudge } from "../../policy/findings.ts";
import { diffCommits } from "../../repo/objects.ts";
import { resolveCommit } from "../../repo/refs.ts";
import { storedSnapshot } from "../../repo/snapshot.ts";
import { finishes } from "../../state/history.ts";
import { withExecutor } from "../runs/executor.ts";
import { withSetup } from "../runs/setup.ts";
import { inWorkTreeTurn } from "../runs/turn.ts";
import type { Session } from "../session.ts";
import { startOf } from "../tree/starting-point.ts";
import { withStoredState } from "../tree/stored-state.ts";
import { type Survey, withSurvey } from "../tree/survey.ts";
import type { LockedGoal } from "./known-goals.ts";

/** A check may fail only because the project's packages are not installed yet. */
const UNFINISHED_LASTS_MS = 3_600_000;

export async function unfinishedIn(
  session: Session,
  goals: LockedGoal[],
  revision: string,
  options: { runsNothing?: boolean } = {},
): Promise<LockedGoal[]> {
  const unfinished: LockedGoal[] = [];
  for (const goal of goals) if (!(await isFinishedIn(session, goal, revision, options))) unfinished.push(goal);
  return unfinished;
}

/**
 * Whether a goal's work is in a commit: what was red at the freeze passes there. That is no verdict. It tells a goal
 * that nobody has closed from one that nobody has done, and where it cannot be told the goal is unfinished.
 */
export async function isFinishedIn(
  session: Session,
  goal: LockedGoal,
  revision: string,
  { runsNothing }: { runsNothing?: boolean } = {},
): Promise<boolean> {
  const { store, repository } = session;
  const commit = await resolveCommit(repository, revision);
  if (!commit) return false;
  const known = finishes.read(store, goal.lock.id);
  if (runsNothing) return known?.isFinished ?? false;
  if (known?.commit === commit && (known.isFinished || Date.now() - known.atMs < UNFINISHED_LASTS_MS)) {
    return known.isFinished;
  }
  try {
    const isFinished = await withSurvey(session, goal, {}, (survey) => holdsWork(session, survey, commit));
    finishes.write(store, goal.lock.id, { commit, isFinished, atMs: Date.now() });
    return isFinished;
  } catch (error) {
    if (error instanceof CannotJudge) return false;
    throw error;
  }
}

async function holdsWork(session: Session, survey: Survey, commit: string): Promise<boolean> {
  const { repository } = session;
  const { lock, contract, rules, base } = survey;
  const stored = await storedSnapshot(repository, await diffCommits(repository, base, commit));
  const { expected } = await startOf(repository, lock);
  const changes = changesIn(stored, { expected, protection: contract.protection, isHome: false });
  if (!changes.some((change) => isWork(change, rules) && !rules.isOwnFile(change.path))) return false;
  return inWorkTreeTurn(session, () =>
    withStoredState(session, survey, stored, (there) => redChecksPass(there, survey)),
  );
}

function redChecksPass(
  session: Session,
  { lock: { baselines }, contract: { terms }, scratch }: Survey,
): Promise<boolean> {
  return withExecutor(session, { terms, baselines }, scratch, async (executor) => {
    async function allPass(): Promise<boolean> {
      for (const check of checksOf(terms)) {
        const baseline = baselines[check.key];
        if (baseline?.passed) continue;
        const evidence = await executor.run(check);
        const newTests = (evidence.summary.counts.passed ?? 0) - (baseline ? testsAtFreeze(baseline) : 0);
        const known = { newTests: Math.max(0, newTests), regressions: [] };
        if (!check.criteria.every((one) => allHold(clausesOf(expectationOf(one), evidence, known)))) return false;
      }
      return true;
    }
    const { result } = await withSetup(executor, terms, () => executor.withServers({}, allPass));
    return result?.result === true && result.findings.length === 0;
  });
}
