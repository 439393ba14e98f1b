import { UserError } from "../../errors.ts";
import { lockDigest, lockPathOf } from "../../lock/lock.ts";
import { withPin } from "../../lock/standing.ts";
import { rulingLock, underBase } from "../../lock/trust.ts";
import type { Finding } from "../../policy/findings.ts";
import { isShallow, mergeBase, resolveCommit } from "../../repo/refs.ts";
import type { Session } from "../session.ts";
import type { KnownGoal } from "./known-goals.ts";
import { locksInCommit } from "./lock-files.ts";
import { lockAt } from "./lock-versions.ts";

export interface TrustOptions {
  /** A ref that the worker cannot write. A lock there rules over the branch's, and what it brought is not the work. */
  base?: string;
  /** The digest of the one lock that will do, or its first 12 or more digits. */
  pin?: string;
}

/** The commit at which the branch left `base`. */
export async function forkPoint({ repository, site }: Session, base: string): Promise<string> {
  const name = base.replace(/^(refs\/remotes\/)?origin\//, "");
  const unshallow = isShallow(repository) ? "--unshallow " : "";
  const remedy = `Fetch it: \`git fetch ${unshallow}origin +refs/heads/${name}:refs/remotes/origin/${name}\`.`;
  if (!(await resolveCommit(repository, base))) throw new UserError(`The base ${base} is not in this clone.`, remedy);
  const fork = await mergeBase(repository, base, site.heads);
  if (fork) return fork;
  throw new UserError(`This clone lacks the history that joins HEAD to ${base}.`, remedy);
}

/** Applies what the caller trusts more than the branch. */
export async function withTrust(
  session: Session,
  goals: KnownGoal[],
  { base, pin }: TrustOptions,
): Promise<KnownGoal[]> {
  if (base === undefined) return withPin(goals, pin);
  const fork = await forkPoint(session, base);
  return withPin(
    await Promise.all(goals.map((goal) => ruledByBase(session, goal, { base, fork, closedIds: [] }))),
    pin,
  );
}

/** `closedIds` are the locks that the branch has closed. */
export async function ruledByBase(
  { repository }: Session,
  goal: KnownGoal,
  { base, fork, closedIds }: { base: string; fork: string; closedIds: string[] },
): Promise<KnownGoal> {
  const path = lockPathOf(goal.path);
  const [atTip = null, atFork = null] = await Promise.all(
    [base, fork].map((commit) => lockAt(locksInCommit(repository, commit), path)),
  );
  const ruling = rulingLock({ atTip, atFork, onBranch: goal.lock }, closedIds);
  if (!ruling) return goal;
  const { lock, differs } = underBase(ruling, goal.lock && goal.findings.length === 0 ? goal.lock : ruling);
  const findings: Finding[] = differs ? [{ kind: "lock-differs", path, base }] : goal.findings;
  return { ...goal, lock, digest: lockDigest(lock), trust: "base", findings };
}
