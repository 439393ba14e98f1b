import { join } from "node:path";
import { askGit, splitNul } from "../git.ts";
import { type FileId, hashNameOf, isVersion, objectIdOf } from "../identity.ts";
import { parseRawDiff, RAW_DIFF, type RawChange } from "../objects.ts";
import type { Repository } from "../repository.ts";
import { identifyFile, lstatIfThere } from "./inspect.ts";

/** The files of a submodule that differ from an earlier version of it; null unless that version is a commit it has. */
export async function changesSince({ root }: Repository, version: FileId): Promise<RawChange[] | null> {
  const commit = objectIdOf(version);
  const [diff, untracked] = await Promise.all([
    askGit(["diff-index", ...RAW_DIFF, "--ignore-submodules", commit, "--"], { cwd: root }),
    askGit(["ls-files", "-z", "--others", "--exclude-standard"], { cwd: root }),
  ]);
  if (diff === null || untracked === null) return null;
  return [...parseRawDiff(diff), ...splitNul(untracked).map((path) => ({ path, before: null }))].flatMap(
    ({ path, before }) => {
      const stats = lstatIfThere(join(root, path));
      const now = stats && identifyFile(join(root, path), stats, hashNameOf(commit), before);
      return isVersion(now, before) ? [] : [{ path, before, after: now?.id ?? null }];
    },
  );
}
