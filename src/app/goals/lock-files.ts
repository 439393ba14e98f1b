import { join } from "node:path";
import { LOCK_SUFFIX } from "../../lock/suffix.ts";
import { askGit, splitNul } from "../../repo/git.ts";
import { readBlobs } from "../../repo/objects.ts";
import { readIfThere } from "../../repo/read.ts";
import { hasRemote, type Repository } from "../../repo/repository.ts";
import { locksDeletedOnBranch, locksNearby } from "./lock-search.ts";
import { placeOfLock } from "./moved-lock.ts";

/** One state of the project, as a place to read locks from. */
export type LockReader = (path: string) => Promise<string | null>;

export const LOCK_PATHSPEC = `*${LOCK_SUFFIX}`;

/**
 * Every lock that git knows of and those in the usual places, each with the commit to take it from should it be gone.
 * Any other lock is known by its seal or its name.
 */
export async function findLockFiles(repository: Repository, cwd: string): Promise<Map<string, string>> {
  const [tracked, deleted] = await Promise.all([
    askGit(["ls-files", "-z", "--with-tree=HEAD", "--", LOCK_PATHSPEC], { cwd: repository.root }),
    hasRemote(repository) ? locksDeletedOnBranch(repository) : [],
  ]);
  const present = [...splitNul(tracked ?? ""), ...locksNearby(repository, cwd)].sort();
  return new Map([...deleted, ...present.map((path) => [path, "HEAD"] as const)]);
}

export function locksOnDisk({ root }: Repository): LockReader {
  return async (path) => readIfThere(join(root, await placeOfLock(root, path)))?.toString() ?? null;
}

export function locksInCommit(repository: Repository, commit: string): LockReader {
  return async (path) => {
    const name = `${commit}:${path}`;
    return (await readBlobs(repository, [name])).get(name)?.toString() ?? null;
  };
}
