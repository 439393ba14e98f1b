import { join } from "node:path";
import { readBlobs } from "../../repo/objects.ts";
import { readIfThere } from "../../repo/read.ts";
import { hasRemote, type Repository } from "../../repo/repository.ts";
import type { Store } from "../../state/store.ts";
import { locksDeletedOnBranch, locksNearby } from "./lock-search.ts";
import { placeOfLock } from "./moved-lock.ts";
import { trackedLocks } from "./tracked-locks.ts";

/** One state of the project, as a place to read locks from. */
export type LockReader = (path: string) => Promise<string | null>;

/**
 * Every lock that git knows of and those in the usual places, each with the commit to take it from should it be gone.
 * Any other lock is known by its seal or its name.
 */
export async function findLockFiles(
  repository: Repository,
  store: Store,
  cwd: string,
  mayKeep = false,
): Promise<Map<string, string>> {
  const [tracked, deleted] = await Promise.all([
    trackedLocks(repository, store, mayKeep),
    hasRemote(repository) ? locksDeletedOnBranch(repository) : [],
  ]);
  const present = [...tracked, ...locksNearby(repository, cwd)].sort();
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
