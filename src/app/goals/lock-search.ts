import { dirname, join, posix, relative, sep } from "node:path";
import { LOCK_SUFFIX } from "../../lock/suffix.ts";
import { askGit } from "../../repo/git.ts";
import { commitsWithPaths, PLAIN_LOG, WITH_PATHS } from "../../repo/log.ts";
import { listFolder, readIfThere } from "../../repo/read.ts";
import { hasRemote, type Repository } from "../../repo/repository.ts";
import { openStore, readableFolders } from "../../state/store.ts";

/** The locks in the places where goals usually are, tracked or not. */
export function locksNearby({ root }: Repository, cwd: string): string[] {
  const runs = ["goals", "longrun"].flatMap((top) => listFolder(join(root, top)).map((name) => `${top}/${name}`));
  const folders = [".", ".claude", ...runs];
  for (let folder = relative(root, cwd); !/^\.{0,2}$/.test(folder.split(sep)[0] ?? ""); folder = dirname(folder)) {
    folders.push(folder.split(sep).join("/"));
  }
  return folders.flatMap((folder) =>
    listFolder(join(root, folder)).flatMap((name) => (name.endsWith(LOCK_SUFFIX) ? [posix.join(folder, name)] : [])),
  );
}

/** Whether there is no sign of a lock at all. It starts no process unless the clone has a remote. */
export async function hasNoGoal(repository: Repository, cwd: string): Promise<boolean> {
  const hasSeals = readableFolders(openStore(repository)).some(
    (folder) => listFolder(join(folder, "seals")).length > 0,
  );
  if (hasSeals || locksNearby(repository, cwd).length > 0 || mayTrackLocks(repository)) return false;
  return !hasRemote(repository) || (await locksDeletedOnBranch(repository)).size === 0;
}

/** The index holds its paths as plain text, unless it is split over several files. */
function mayTrackLocks({ gitFolder }: Repository): boolean {
  const isSplit = listFolder(gitFolder).some((name) => name.startsWith("sharedindex."));
  return isSplit || (readIfThere(join(gitFolder, "index"))?.includes(LOCK_SUFFIX) ?? false);
}

/** The locks that commits of this branch have deleted, each with the last commit that still had it. */
export async function locksDeletedOnBranch({ root }: Repository): Promise<Map<string, string>> {
  const mainlines = ["HEAD", "main", "master"].map((name) => `^refs/remotes/origin/${name}`);
  // The limit bounds the search where the remote has no such branch.
  const selection = ["--ignore-missing", "--since=1.week", "--diff-filter=D", "HEAD", ...mainlines];
  const log = await askGit([...PLAIN_LOG, ...WITH_PATHS, ...selection, "--", `*${LOCK_SUFFIX}`], { cwd: root });
  const oldestFirst = commitsWithPaths(log ?? "").reverse();
  return new Map(oldestFirst.flatMap(({ commit, paths }) => paths.map((path) => [path, `${commit}^`] as const)));
}
