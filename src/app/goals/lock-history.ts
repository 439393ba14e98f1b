import { isMissed } from "../../lock/belonging.ts";
import { lockPathOf } from "../../lock/lock.ts";
import type { Lock } from "../../lock/schema.ts";
import { askGit } from "../../repo/git.ts";
import { commitsTouching } from "../../repo/log.ts";
import { provenanceOfPaths, workBranches } from "../../repo/provenance.ts";
import { currentBranch, mergeBase, resolveCommit } from "../../repo/refs.ts";
import { presentName } from "../../repo/renames.ts";
import type { Repository } from "../../repo/repository.ts";
import { type Seal, sealedCopy } from "../../state/seals.ts";
import type { Session } from "../session.ts";
import { locksInCommit } from "./lock-files.ts";

/** Whether a sealed lock that is not in this work tree ought to be. */
export async function belongsHere({ repository, store }: Session, seal: Seal): Promise<boolean> {
  const [onThis, onOther, inReflog] = await Promise.all(
    ["HEAD", "--branches", "--reflog"].map(
      async (revision) =>
        (await commitsTouching(repository, lockPathOf(seal.goal), ["-1", `-S${seal.id}`, revision])).length > 0,
    ),
  );
  // A branch that had no commit yet leaves no trace of a rename.
  const branch =
    sealedCopy(store, seal)?.lock.start.commit === null ? null : await presentName(repository, seal.branch);
  const isLeft = branch !== null && branch !== (await currentBranch(repository));
  return isMissed({
    committedOn: onThis ? "this-branch" : onOther ? "other-branch" : inReflog ? "reflog" : null,
    isSameWorktree: seal.worktree === store.worktree,
    wasSeenDetached: !seal.isFrozenHere && seal.branch === null,
    isBranchGivenUp: isLeft && !(await resolveCommit(repository, branch)),
  });
}

/** Whether the lock's file is as it is, there or not, because of a commit that was pulled from upstream. */
export async function isAsUpstreamLeftIt(repository: Repository, lock: Lock, text: string | null): Promise<boolean> {
  const { upstream } = lock.start;
  if (!upstream) return false;
  const path = lockPathOf(lock.goal);
  const [commit] = await commitsTouching(repository, path, ["-1", "HEAD"]);
  if (!commit || (await mergeBase(repository, upstream, [commit])) !== commit) return false;
  // An earlier goal at the same path says nothing about a lock that upstream never had.
  if ((await commitsTouching(repository, path, ["-1", `-S${lock.id}`, commit])).length === 0) return false;

  const branches = await workBranches(repository, lock.start);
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
