import { lockDigest, lockPathOf } from "../../lock/lock.ts";
import type { Lock } from "../../lock/schema.ts";
import { matchesPin, withPin } from "../../lock/standing.ts";
import { reconcile } from "../../lock/trust.ts";
import type { Finding } from "../../policy/findings.ts";
import type { Judgement } from "../../policy/judgement.ts";
import { pathsTouched } from "../../repo/log.ts";
import { thoseThatApply } from "../goals/applying.ts";
import { isOpen, type KnownGoal, knownGoals, type LockedGoal } from "../goals/known-goals.ts";
import { type LockVersions, lockVersions } from "../goals/lock-versions.ts";
import { LOCK_PATHSPEC } from "../goals/tracked-locks.ts";
import { forkPoint, ruledByBase } from "../goals/trust.ts";
import type { Session } from "../session.ts";
import { judgeClosed } from "./gate-closed.ts";
import { blankJudgement, type JudgeOptions, judgeGoal } from "./judge.ts";

export interface BranchOptions {
  base: string;
  named: string | undefined;
  pin: string | undefined;
}

/** A goal that was open at some point of the branch, and is not open at its end. */
interface Ended {
  lock: Lock;
  /** The commit that closed it; null when it is closed in the work tree alone, or was never closed. */
  closedIn: string | null;
  isReplaced: boolean;
  wasOnBase: boolean;
}

/** Judges in full every goal that the branch has had to do with. */
export async function judgeBranch(session: Session, { base, named, pin }: BranchOptions): Promise<Judgement[]> {
  const fork = await forkPoint(session, base);
  const open = (await knownGoals(session, { named })).filter(isOpen);
  const applying = named ? open : await thoseThatApply(session, open, { fork });
  const current = open.filter((goal) => applying.includes(goal) || (pin !== undefined && matchesPin(goal, pin)));

  const touched = named ? [lockPathOf(named)] : await pathsTouched(session.repository, `${fork}..HEAD`, LOCK_PATHSPEC);
  const histories = await Promise.all(touched.map((path) => lockVersions(session.repository, path, fork)));
  const ended = histories
    .flatMap((history) => endedIn(history, fork))
    .filter(
      // The base's lock rules over one that took its place, and a goal whose seal misses its lock is judged as it is.
      ({ lock, isReplaced, wasOnBase }) =>
        !current.some((goal) => (goal.lock ? goal.lock.id === lock.id : goal.path === lock.goal && !lock.closed)) &&
        !(isReplaced && wasOnBase && !lock.closed),
    );
  const closedIds = ended.flatMap(({ lock }) => (lock.closed ? [lock.id] : []));
  const ruled = await Promise.all([
    ...current.map((goal) => ruledByBase(session, goal, { base, fork, closedIds })),
    ...ended.map((one) =>
      ruledByBase(session, asGoal(one), { base, fork, closedIds: closedIds.filter((id) => id !== one.lock.id) }),
    ),
  ]);

  const options = { baseRef: base };
  const judgements: Judgement[] = [];
  for (const [index, pinned] of withPin(ruled, pin).entries()) {
    const goal = heldToFirstCommit(pinned, histories);
    const end = ended[index - current.length];
    judgements.push(await (end ? judgeEnded(session, goal, end, options) : judgeGoal(session, goal, options)));
  }
  return judgements;
}

/** The goals that have come and gone at one path. */
function endedIn({ atFork, versions, now }: LockVersions, fork: string): Ended[] {
  const ended = new Map<string, Ended>();
  for (const { lock, commit } of versions) {
    if (ended.get(lock.id)?.lock.closed) continue;
    const facts = { isReplaced: now !== null && now.id !== lock.id, wasOnBase: lock.id === atFork?.id };
    ended.set(lock.id, { lock, closedIn: lock.closed ? commit : null, ...facts });
  }
  const isStillOpen = ({ lock }: Ended): boolean => lock.id === now?.id && !now.closed;
  return [...ended.values()].filter((one) => one.closedIn !== fork && !isStillOpen(one));
}

/** With no lock on the base and no seal, the best witness of what was frozen is the commit that brought the lock. */
function heldToFirstCommit(goal: KnownGoal, histories: LockVersions[]): KnownGoal {
  const first = histories.flatMap(({ versions }) => versions).find(({ lock }) => lock.id === goal.lock?.id);
  if (goal.trust !== "branch" || !goal.lock || !first?.commit || reconcile(first.lock, goal.lock)) return goal;
  const cause = `it was edited after commit ${first.commit.slice(0, 12)} brought it`;
  const finding: Finding = { kind: "lock-changed", path: lockPathOf(goal.path), copy: null, cause };
  return { ...goal, findings: [...goal.findings, finding] };
}

function asGoal({ lock, isReplaced }: Ended): LockedGoal {
  const path = lockPathOf(lock.goal);
  const deleted: Finding[] = lock.closed || isReplaced ? [] : [{ kind: "lock-deleted", path, copy: null }];
  const open = { ...lock, closed: null };
  return { path: lock.goal, lock: open, digest: lockDigest(open), seal: null, trust: "branch", findings: deleted };
}

async function judgeEnded(
  session: Session,
  goal: KnownGoal,
  { lock, closedIn, isReplaced }: Ended,
  options: JudgeOptions,
): Promise<Judgement> {
  if (lock.closed?.outcome === "abandoned" || (isReplaced && !lock.closed)) {
    const findings: Finding[] = [...goal.findings, { kind: "goal-abandoned", path: goal.path }];
    return { ...blankJudgement(goal), criteria: [], findings };
  }
  if (closedIn === null) return judgeGoal(session, goal, options);
  return judgeClosed(session, { ...goal, lock: goal.lock ?? lock }, closedIn, options);
}
