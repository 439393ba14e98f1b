import { lockPathOf } from "../../lock/lock.ts";
import type { Lock } from "../../lock/schema.ts";
import { askGit } from "../../repo/git.ts";
import { commitsTouching } from "../../repo/log.ts";
import { provenanceOfPaths } from "../../repo/provenance.ts";
import { currentBranch, mergeBase, resolveCommit } from "../../repo/refs.ts";
import type { Repository } from "../../repo/repository.ts";
import type { Seal } from "../../state/seals.ts";
import { locksInCommit } from "./lock-files.ts";

/** Whether a sealed lock that is not in this work tree ought to be. One left on another branch is not missed. */
export async function belongsHere(repository: Repository, seal: Seal): Promise<boolean> {
  const isInHistoryOf = async (revision: string): Promise<boolean> =>
    (await commitsTouching(repository, lockPathOf(seal.goal), ["-1", `-S${seal.id}`, revision])).length > 0;
  if (await isInHistoryOf("HEAD")) return true;
  if (seal.worktree !== repository.root) return false;

  // It lives on the branch that committed it, which need not be the one that it was frozen on.
  if (await isInHistoryOf("--branches")) return false;
  // So does one that was first seen on a detached checkout, as in a CI folder that the next job uses again.
  if (!seal.isFrozenHere && seal.branch === null && (await isInHistoryOf("--reflog"))) return false;
  // A lock that was never committed follows the work tree from branch to branch, unless its branch was given up.
  if ((await currentBranch(repository)) === seal.branch) return true;
  return seal.branch === null || (await resolveCommit(repository, seal.branch)) !== null;
}

/** Whether the lock's file is as it is, there or not, because of a commit that was pulled from upstream. */
export async function isAsUpstreamLeftIt(repository: Repository, lock: Lock, text: string | null): Promise<boolean> {
  const { upstream, branch, localMain } = lock.start;
  if (!upstream) return false;
  const path = lockPathOf(lock.goal);
  const [commit] = await commitsTouching(repository, path, ["-1", "HEAD"]);
  if (!commit || (await mergeBase(repository, upstream, [commit])) !== commit) return false;
  // An earlier goal at the same path says nothing about a lock that upstream never had.
  if ((await commitsTouching(repository, path, ["-1", `-S${lock.id}`, commit])).length === 0) return false;

  const branches = { current: await currentBranch(repository), frozenOn: branch, localMain };
  const provenance = await provenanceOfPaths(repository, [`${commit}^!`], branches);
  const committed = await locksInCommit(repository, commit)(path);
  return provenance.get(path) === "elsewhere" && committed === (text?.replaceAll("\r\n", "\n") ?? null);
}

/** Whether a goal was closed as done, and no branch holds that any more: a reset or a revert took the work with it. */
export async function isClosingUndone({ root }: Repository, { goal, closed }: Lock): Promise<boolean> {
  if (closed?.outcome !== "done") return false;
  const branches = await askGit(["for-each-ref", "--format=%(refname)", "refs/heads", "refs/remotes"], { cwd: root });
  if (!branches) return true;
  const search = ["grep", "--quiet", "--fixed-strings", "-e", closed.at, ...branches.split("\n")];
  return (await askGit([...search, "--", `:(literal)${lockPathOf(goal)}`], { cwd: root })) === null;
}
