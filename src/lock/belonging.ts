/** What is known of a sealed lock that is not in its place in this work tree. */
export interface Whereabouts {
  /** The nearest place where a commit has held it. */
  committedOn: "this-branch" | "other-branch" | "reflog" | null;
  /** It was frozen, or first seen, in this very work tree. */
  isSameWorktree: boolean;
  /** It was first seen on a detached checkout, as in a CI folder that the next job uses again. */
  wasSeenDetached: boolean;
  /** The branch that it came on was deleted, and not merely renamed. */
  isBranchGivenUp: boolean;
}

/** Whether the lock ought to be here. One that was left on another branch is not missed. */
export function isMissed({ committedOn, isSameWorktree, wasSeenDetached, isBranchGivenUp }: Whereabouts): boolean {
  if (committedOn === "this-branch") return true;
  // It lives on the branch that committed it, which need not be the one that it was frozen on.
  if (!isSameWorktree || committedOn === "other-branch") return false;
  if (committedOn === "reflog" && wasSeenDetached) return false;
  // A lock that was never committed follows the work tree from branch to branch.
  return !isBranchGivenUp;
}
