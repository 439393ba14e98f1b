import { dirname, join, posix, relative, sep } from "node:path";
import { LOCK_SUFFIX } from "../../lock/lock.ts";
import { askGit, splitNul } from "../../repo/git.ts";
import { readBlobs } from "../../repo/objects.ts";
import type { Repository } from "../../repo/repository.ts";
import { listFolder, readIfThere } from "../../state/store.ts";

/** One state of the project, as a place to read locks from. */
export type LockReader = (path: string) => Promise<string | null>;

export const LOCK_PATHSPEC = `*${LOCK_SUFFIX}`;

/** Every lock that git knows of, and those in the usual places. Any other is known by its seal or its name. */
export async function findLockFiles({ root }: Repository, cwd: string): Promise<string[]> {
  const tracked = await askGit(["ls-files", "-z", "--with-tree=HEAD", "--", LOCK_PATHSPEC], { cwd: root });
  const runs = ["goals", "longrun"].flatMap((top) => listFolder(join(root, top)).map((name) => `${top}/${name}`));
  const folders = [".", ".claude", ...runs];
  for (let folder = relative(root, cwd); !/^\.{0,2}$/.test(folder.split(sep)[0] ?? ""); folder = dirname(folder)) {
    folders.push(folder.split(sep).join("/"));
  }
  const nearby = folders.flatMap((folder) =>
    listFolder(join(root, folder)).flatMap((name) => (name.endsWith(LOCK_SUFFIX) ? [posix.join(folder, name)] : [])),
  );
  return [...new Set([...splitNul(tracked ?? ""), ...nearby])].sort();
}

export function locksOnDisk({ root }: Repository): LockReader {
  return async (path) => readIfThere(join(root, path))?.toString() ?? null;
}

export function locksInCommit(repository: Repository, commit: string): LockReader {
  return async (path) => {
    const name = `${commit}:${path}`;
    return (await readBlobs(repository, [name])).get(name)?.toString() ?? null;
  };
}
