import type { Lock } from "../../lock/schema.ts";
import { commitsTouching } from "../../repo/log.ts";
import type { Repository } from "../../repo/repository.ts";
import { parseAt } from "./known-goals.ts";
import { type LockReader, locksInCommit, locksOnDisk } from "./lock-files.ts";

/** What one lock's file has held over the life of a branch. */
export interface LockVersions {
  atFork: Lock | null;
  /** Oldest first, from the fork to the work tree, whose commit is null. */
  versions: { lock: Lock; commit: string | null }[];
  now: Lock | null;
}

const OLDEST_FIRST = ["--full-history", "--topo-order", "--reverse"];

/** Null unless the file holds a sound lock. */
export async function lockAt(read: LockReader, path: string): Promise<Lock | null> {
  const parsed = await parseAt(await read(path), path);
  return parsed?.kind === "lock" ? parsed.lock : null;
}

export async function lockVersions(repository: Repository, path: string, fork: string): Promise<LockVersions> {
  const commits = await commitsTouching(repository, path, [...OLDEST_FIRST, `${fork}..HEAD`]);
  const versions: LockVersions["versions"] = [];
  for (const commit of [fork, ...commits, null]) {
    const lock = await lockAt(commit === null ? locksOnDisk(repository) : locksInCommit(repository, commit), path);
    if (lock) versions.push({ lock, commit });
  }
  const lockIn = (wanted: string | null): Lock | null => versions.find(({ commit }) => commit === wanted)?.lock ?? null;
  return { atFork: lockIn(fork), versions, now: lockIn(null) };
}
