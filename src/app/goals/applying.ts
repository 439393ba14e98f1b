import { join, posix, resolve } from "node:path";
import { UserError } from "../../errors.ts";
import { currentContract, lockDigest, lockPathOf } from "../../lock/lock.ts";
import type { Lock } from "../../lock/schema.ts";
import { type Ground, groundInTies, hasBranchChangedLock } from "../../policy/applying.ts";
import { commitsTouching } from "../../repo/log.ts";
import { provenanceOfPaths } from "../../repo/provenance.ts";
import { branchNames, findMainlines, mergeBase } from "../../repo/refs.ts";
import type { Repository } from "../../repo/repository.ts";
import { realPath } from "../../repo/spelling.ts";
import { starts } from "../../state/history.ts";
import type { Session } from "../session.ts";
import { type KnownGoal, parseAt } from "./known-goals.ts";
import { locksInCommit } from "./lock-files.ts";

export interface ApplyingOptions {
  /** Where the branch left the base that the caller trusts. The default is where it left the main line. */
  fork?: string;
  /** Run no criterion. A goal then counts as unfinished on the base unless it is known to be finished. */
  runsNothing?: boolean;
}

export async function thoseThatApply(
  session: Session,
  goals: KnownGoal[],
  options: ApplyingOptions = {},
): Promise<KnownGoal[]> {
  const grounds = await groundsOf(session, goals, options);
  return goals.filter((goal) => grounds.has(goal));
}

/** Why each of these open goals applies. One that does not has no entry. */
export async function groundsOf(
  session: Session,
  goals: KnownGoal[],
  options: ApplyingOptions = {},
): Promise<Map<KnownGoal, Ground>> {
  const grounds = new Map<KnownGoal, Ground>();
  for (const goal of goals) {
    const ground = (await groundInClone(session, goal)) ?? (await groundInWork(session, goal, options));
    if (ground) grounds.set(goal, ground);
  }
  return grounds;
}

async function groundInClone(session: Session, { path, lock, seal }: KnownGoal): Promise<Ground | null> {
  const globs = (lock && currentContract(lock).terms.branch) ?? [];
  return groundInTies({
    isNamed: isNamedByVariable(session, path),
    isFrozenHere: seal?.isFrozenHere ?? false,
    isStarted: seal !== null && starts.read(session.store, seal.id) !== null,
    globs,
    branches: globs.length > 0 ? await branchNames(session.repository) : [],
  });
}

async function groundInWork(session: Session, goal: KnownGoal, options: ApplyingOptions): Promise<Ground | null> {
  const fork = options.fork ?? (await forkFromMain(session));
  const readAtFork = locksInCommit(session.repository, fork);
  const path = lockPathOf(goal.path);
  const earlier = await parseAt(await readAtFork(path), path);
  const atFork = earlier === null ? "absent" : earlier.kind === "lock" ? lockDigest(earlier.lock) : null;
  const { lock, digest, findings } = goal;
  if (hasBranchChangedLock({ atFork, now: lock && digest, hasFaults: findings.length > 0 })) return "lock-changed";
  if (!lock) return null;

  // A caller that names a base may reuse a folder, whose past is then none of its concern.
  if (options.fork === undefined && (await wasCommittedHere(session.repository, lock))) return "frozen-here";
  const { isClaimedOrDeleted } = await import("./read-goal.ts");
  if (await isClaimedOrDeleted(session, lock, await readAtFork(goal.path))) return "claimed";
  const { changesRedCheck } = await import("./branch-work.ts");
  if (!(await changesRedCheck(session, lock, fork))) return null;
  const { isFinishedIn } = await import("./finished.ts");
  return (await isFinishedIn(session, { ...goal, lock }, fork, options)) ? null : "red-check-changed";
}

/** When the state folder is lost, git's reflog still knows which clone a lock came from. */
async function wasCommittedHere(repository: Repository, { goal, id }: Lock): Promise<boolean> {
  const path = lockPathOf(goal);
  const first = (await commitsTouching(repository, path, [`-S${id}`, "HEAD"])).at(-1);
  if (!first) return false;
  const anyBranch = { current: null, frozenOn: null, localMain: null };
  return ((await provenanceOfPaths(repository, [`${first}^!`], anyBranch)).get(path) ?? "elsewhere") !== "elsewhere";
}

export async function forkFromMain({ repository, site }: Session): Promise<string> {
  const { remote, local } = await findMainlines(repository);
  const mainline = remote ?? local;
  return (mainline && (await mergeBase(repository, mainline, site.heads))) ?? "HEAD";
}

/** `GOALCHECK_GOAL` holds a goal's file or folder, from the root or from the working folder. */
function isNamedByVariable({ repository: { root }, cwd }: Session, path: string): boolean {
  const named = process.env.GOALCHECK_GOAL;
  if (!named) return false;
  const meant = [root, cwd].map((folder) => withoutLinks(resolve(folder, named)));
  return [path, posix.dirname(path)].some((one) => meant.includes(join(root, one)));
}

/** A slip in the variable must not pass for a branch with nothing to judge. */
export function faultOfVariable(session: Session, goals: { path: string }[]): UserError | null {
  const named = process.env.GOALCHECK_GOAL;
  if (!named || goals.some(({ path }) => isNamedByVariable(session, path))) return null;
  return new UserError(`GOALCHECK_GOAL names ${named}, which is no frozen goal here.`, "Correct it, or unset it.");
}

function withoutLinks(path: string): string {
  try {
    return realPath(path);
  } catch {
    return path;
  }
}
