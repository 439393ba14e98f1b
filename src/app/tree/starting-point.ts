import type { Expected } from "../../lock/changes.ts";
import { currentContract, lockPathOf } from "../../lock/lock.ts";
import type { Lock } from "../../lock/schema.ts";
import { CannotJudge } from "../../policy/findings.ts";
import { askGit } from "../../repo/git.ts";
import { projectIgnoreRules } from "../../repo/ignore-rules.ts";
import { commitsTouching } from "../../repo/log.ts";
import { emptyTree, hasObject, listTree } from "../../repo/objects.ts";
import { currentBranch, findMainlines, isShallow, mergeBase, resolveCommit } from "../../repo/refs.ts";
import type { Repository } from "../../repo/repository.ts";

/** The commit that the tree is compared with, and how the frozen state differs from it. */
export interface StartingPoint {
  base: string;
  expected: Map<string, Expected>;
}

export async function describeStart(repository: Repository): Promise<Lock["start"]> {
  const [commit, branch, { remote, local }, ignore, ignoresRunBit] = await Promise.all([
    resolveCommit(repository, "HEAD"),
    currentBranch(repository),
    findMainlines(repository),
    projectIgnoreRules(repository),
    isRunBitIgnored(repository),
  ]);
  const mainline = remote ?? local;
  const fork = commit && mainline && (await mergeBase(repository, mainline, [commit]));
  return {
    commit,
    base: fork ?? commit ?? (await emptyTree(repository)),
    branch,
    upstream: remote,
    localMain: local,
    ignore,
    ignoresRunBit,
  };
}

export async function isRunBitIgnored({ root }: Repository): Promise<boolean> {
  return (await askGit(["config", "--type=bool", "core.fileMode"], { cwd: root })) === "false";
}

export async function startOf(repository: Repository, lock: Lock): Promise<StartingPoint> {
  const { base } = lock.start;
  if (await hasObject(repository, base))
    return { base, expected: new Map(Object.entries(currentContract(lock).startFiles)) };

  const substitute = isShallow(repository) ? null : await substituteStart(repository, lock);
  if (substitute) return substitute;
  throw new CannotJudge({ kind: "history-missing", commit: base, isShallow: isShallow(repository) });
}

/**
 * After a squash, a clone may lack the base. The commit before the one that brought the lock then takes its place, and
 * the lock's own digests still say what every protected file held.
 */
async function substituteStart(repository: Repository, lock: Lock): Promise<StartingPoint | null> {
  const first = (await commitsTouching(repository, lockPathOf(lock.goal), [`-S${lock.id}`, "HEAD"])).at(-1);
  if (!first) return null;

  const base = (await resolveCommit(repository, `${first}^`)) ?? (await emptyTree(repository));
  const inBase = await listTree(repository, base);
  const { startFiles, protection } = currentContract(lock);
  const listed = Object.entries({ ...protection.guarded, ...protection.frozen });
  const expected = new Map<string, Expected>();
  for (const [path, frozen] of listed) expected.set(path, { base: inBase.get(path) ?? null, frozen, also: [] });
  for (const [path, startFile] of Object.entries(startFiles))
    expected.set(path, { ...startFile, base: inBase.get(path) ?? null });
  return { base, expected };
}
