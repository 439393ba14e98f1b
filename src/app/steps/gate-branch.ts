import { lockDigest, lockPathOf } from "../../lock/lock.ts";
import type { Lock } from "../../lock/schema.ts";
import { commitsTouching, pathsTouched } from "../../repo/log.ts";
import { diffCommits } from "../../repo/objects.ts";
import { storedSnapshot } from "../../repo/snapshot.ts";
import type { Finding } from "../../verdict/findings.ts";
import type { Judgement } from "../../verdict/judgement.ts";
import { blankJudgement, type JudgeOptions, judgeGoal, unlessCannotJudge } from "./judge.ts";
import { isOpen, type KnownGoal, knownGoals, type LockedGoal, parseAt } from "./known-goals.ts";
import { LOCK_PATHSPEC, type LockReader, locksInCommit, locksOnDisk } from "./lock-files.ts";
import { thoseThatApply } from "./select-goals.ts";
import type { Session } from "./session.ts";
import { withStoredState } from "./stored-state.ts";
import { withSurvey } from "./survey.ts";
import { forkPoint, matchesPin, ruledByBase, withPin } from "./trust.ts";

export interface BranchOptions {
  base: string;
  named: string | undefined;
  pin: string | undefined;
  allowManual: boolean | undefined;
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
export async function judgeBranch(
  session: Session,
  { base, named, pin, allowManual }: BranchOptions,
): Promise<Judgement[]> {
  const fork = await forkPoint(session, base);
  const open = (await knownGoals(session, { named })).filter(isOpen);
  const applying = named ? open : await thoseThatApply(session, open, fork);
  const current = open.filter((goal) => applying.includes(goal) || (pin !== undefined && matchesPin(goal, pin)));

  const touched = named ? [lockPathOf(named)] : await pathsTouched(session.repository, `${fork}..HEAD`, LOCK_PATHSPEC);
  const ended = (await Promise.all(touched.map((path) => endedAt(session, path, fork)))).flat().filter(
    // The base's lock rules over one that took its place, and a goal whose seal misses its lock is judged as it is.
    ({ lock, isReplaced, wasOnBase }) =>
      !current.some((goal) => goal.lock?.id === lock.id) && !(isReplaced && wasOnBase && !lock.closed),
  );
  const closedIds = ended.flatMap(({ lock }) => (lock.closed ? [lock.id] : []));
  const ruled = await Promise.all([
    ...current.map((goal) => ruledByBase(session, goal, { base, fork, closedIds })),
    ...ended.map((one) =>
      ruledByBase(session, asGoal(one), { base, fork, closedIds: closedIds.filter((id) => id !== one.lock.id) }),
    ),
  ]);

  const options = { baseRef: base, allowManual };
  const judgements: Judgement[] = [];
  for (const [index, goal] of withPin(ruled, pin).entries()) {
    const end = ended[index - current.length];
    judgements.push(await (end ? judgeEnded(session, goal, end, options) : judgeGoal(session, goal, options)));
  }
  return judgements;
}

/** Follows one lock's file from the fork, through the branch's commits, to the work tree. */
async function endedAt({ repository }: Session, path: string, fork: string): Promise<Ended[]> {
  const lockIn = async (read: LockReader): Promise<Lock | null> => {
    const parsed = await parseAt(await read(path), path);
    return parsed?.kind === "lock" ? parsed.lock : null;
  };
  const commits = await commitsTouching(repository, path, [
    "--full-history",
    "--topo-order",
    "--reverse",
    `${fork}..HEAD`,
  ]);
  const [atFork, now] = await Promise.all([lockIn(locksInCommit(repository, fork)), lockIn(locksOnDisk(repository))]);
  const versions = [{ lock: atFork, commit: fork }];
  for (const commit of commits) versions.push({ lock: await lockIn(locksInCommit(repository, commit)), commit });

  const ended = new Map<string, Ended>();
  for (const { lock, commit } of [...versions, { lock: now, commit: null }]) {
    if (!lock || ended.get(lock.id)?.lock.closed) continue;
    const facts = { isReplaced: now !== null && now.id !== lock.id, wasOnBase: lock.id === atFork?.id };
    ended.set(lock.id, { lock, closedIn: lock.closed ? commit : null, ...facts });
  }
  const isStillOpen = ({ lock }: Ended): boolean => lock.id === now?.id && !now.closed;
  return [...ended.values()].filter((one) => one.closedIn !== fork && !isStillOpen(one));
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

  const then = { ...session, site: { ...session.site, heads: [closedIn] } };
  const locked = { ...goal, lock: goal.lock ?? lock };
  return unlessCannotJudge(goal, () =>
    withSurvey(then, locked, options, async (survey) => {
      const stored = await storedSnapshot(
        session.repository,
        await diffCommits(session.repository, survey.base, closedIn),
      );
      return withStoredState(then, survey, stored, (there) => judgeGoal(there, locked, options));
    }),
  );
}
