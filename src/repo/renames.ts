import { existsSync } from "node:fs";
import { join } from "node:path";
import { askGit } from "./git.ts";
import { PLAIN_LOG } from "./log.ts";
import { resolveCommit } from "./refs.ts";
import type { Repository } from "./repository.ts";

const RENAMED = /^Branch: renamed (\S+) to (\S+)$/;

/** What a branch is called now. It keeps its name if it exists, or if the reflog knows of no other. */
export async function presentName(repository: Repository, ref: string | null): Promise<string | null> {
  // Most branches are a file of their own, and looking for that is cheaper than starting git.
  if (ref === null || existsSync(join(repository.commonFolder, ref)) || (await resolveCommit(repository, ref)))
    return ref;
  const walk = [...PLAIN_LOG, "--walk-reflogs", "--all", "--grep-reflog=: renamed ", "--format=%gs"];
  const lines = ((await askGit(walk, { cwd: repository.root })) ?? "").split("\n");
  const renames = lines.flatMap((line) => {
    const [, from, to] = RENAMED.exec(line) ?? [];
    return from && to ? [{ from, to }] : [];
  });
  // A set is also walked through what is added on the way, so this follows one rename after another.
  const names = new Set([ref]);
  for (const name of names) {
    if (name !== ref && (await resolveCommit(repository, name))) return name;
    for (const { from, to } of renames) if (from === name) names.add(to);
  }
  return ref;
}
