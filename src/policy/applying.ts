import { globMatcher } from "../repo/patterns.ts";

/** Why the hooks and the gate judge an open goal. */
export type Ground =
  "named" | "frozen-here" | "started" | "named-branch" | "lock-changed" | "claimed" | "red-check-changed";

/** What is known of a goal without a look at the branch's work. */
export interface Ties {
  isNamed: boolean;
  isFrozenHere: boolean;
  isStarted: boolean;
  /** The globs of its `Branch:` line, and the names that the checkout goes by. */
  globs: string[];
  branches: string[];
}

export function groundInTies({ isNamed, isFrozenHere, isStarted, globs, branches }: Ties): Ground | null {
  if (isNamed) return "named";
  if (isFrozenHere) return "frozen-here";
  if (isStarted) return "started";
  return branches.some((branch) => isOnBranches(branch, globs)) ? "named-branch" : null;
}

/** A glob that starts with "!" is an exception to the others. */
function isOnBranches(branch: string, globs: string[]): boolean {
  const matches = (some: string[]): boolean =>
    globMatcher(some.map((glob) => glob.replace(/^!?(refs\/heads\/)?/, "").replace(/\/$/, "/**")).filter(Boolean))(
      branch,
    );
  const exceptions = globs.filter((glob) => glob.startsWith("!"));
  return matches(globs.filter((glob) => !exceptions.includes(glob))) && !matches(exceptions);
}

/** A goal's lock where the branch left its base, and now. Each is a digest, or null where it cannot be read. */
export interface LockSides {
  atFork: string | null | "absent";
  now: string | null;
  /** The file is gone, or is not the one that was sealed. */
  hasFaults: boolean;
}

/** A lock that was unreadable on the base already is not the branch's doing. */
export function hasBranchChangedLock({ atFork, now, hasFaults }: LockSides): boolean {
  if (atFork === null) return now !== null;
  return hasFaults || atFork !== now;
}
