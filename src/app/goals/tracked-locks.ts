import { existsSync } from "node:fs";
import { LOCK_SUFFIX } from "../../lock/suffix.ts";
import { sha256 } from "../../repo/digest.ts";
import { askGit, splitNul } from "../../repo/git.ts";
import { headStamp } from "../../repo/head-stamp.ts";
import type { Repository } from "../../repo/repository.ts";
import { keepIn, readRecord, recordOf } from "../../state/records.ts";
import type { Store } from "../../state/store.ts";

export const LOCK_PATHSPEC = `*${LOCK_SUFFIX}`;

interface Search {
  stamp: string;
  paths: string[];
}

/** The locks in git's index or at HEAD. Git reads all of both for that, so the answer is kept until either changes. */
export async function trackedLocks(
  repository: Repository,
  { home, worktree }: Store,
  mayKeep: boolean,
): Promise<string[]> {
  const name = `searches/${sha256(worktree).slice(0, 8)}.json`;
  const stamp = headStamp(repository);
  const earlier = readRecord<Search>(home, name);
  if (earlier?.stamp === stamp) return earlier.paths;

  const found = await askGit(["ls-files", "-z", "--with-tree=HEAD", "--", LOCK_PATHSPEC], { cwd: repository.root });
  const paths = splitNul(found ?? "");
  if (mayKeep && found !== null && existsSync(home)) keepIn(home, name, recordOf({ stamp, paths } satisfies Search));
  return paths;
}
