import { git } from "./git.ts";
import { type FileId, hashNameOf, type Identity, identify, isVersion, objectIdOf, typeOf } from "./identity.ts";
import { parseRawDiff, RAW_DIFF, type RawChange, readBlobs } from "./objects.ts";
import type { Repository } from "./repository.ts";

export interface Difference {
  base: FileId | null;
  now: Identity | null;
  /** Git ignores the file, and it was seen only because a check would load it. */
  isIgnored: boolean;
}

/** A state of the project, told as its differences from one commit. */
export interface Snapshot {
  differences: Map<string, Difference>;
  /** Files that a sparse checkout leaves off the disk. */
  leftOut: Set<string>;
}

/** How the index differs from a commit. In a commit hook, git names the index that it is about to commit. */
export async function diffIndex({ root }: Repository, commit: string): Promise<RawChange[]> {
  const indexFile = process.env.GIT_INDEX_FILE;
  const env: Record<string, string> = indexFile ? { GIT_INDEX_FILE: indexFile } : {};
  const args = ["diff-index", "--cached", "--ita-invisible-in-index", ...RAW_DIFF, commit, "--"];
  return parseRawDiff(await git(args, { cwd: root, env }));
}

/** The snapshot of an index or a commit, from its raw diff against the base. */
export async function storedSnapshot(repository: Repository, changes: RawChange[]): Promise<Snapshot> {
  const blobs = await readBlobs(
    repository,
    changes.flatMap(({ after }) => (after ? [objectIdOf(after)] : [])),
  );
  const identityOf = (id: FileId): Identity => {
    const bytes = blobs.get(objectIdOf(id));
    return bytes ? identify(bytes, typeOf(id), hashNameOf(objectIdOf(id))) : { id, aliases: [] };
  };
  const differences = new Map<string, Difference>();
  for (const { path, before, after } of changes) {
    const now = after === null ? null : identityOf(after);
    if (!isVersion(now, before)) differences.set(path, { base: before, now, isIgnored: false });
  }
  return { differences, leftOut: new Set() };
}
