import { askGit, git } from "./git.ts";
import type { Repository } from "./repository.ts";

/** `git log`, without the settings that add to what it prints. */
export const PLAIN_LOG: string[] = ["-c", "log.showSignature=false", "-c", "log.follow=false", "log", "--no-color"];

/** The commits of `selection` that touch one path, newest first. */
export async function commitsTouching({ root }: Repository, path: string, selection: string[]): Promise<string[]> {
  const commits = await askGit([...PLAIN_LOG, "--format=%H", ...selection, "--", `:(literal)${path}`], { cwd: root });
  return commits ? commits.split("\n") : [];
}

/** The paths under `pathspec` that any commit of `range` touches, even if a later one undoes it. */
export async function pathsTouched({ root }: Repository, range: string, pathspec: string): Promise<string[]> {
  const flags = ["-z", "--format=", "--name-only", "--no-renames", "--full-history", "-c"];
  const names = await git([...PLAIN_LOG, ...flags, range, "--", pathspec], { cwd: root });
  return [...new Set(names.split("\0").filter(Boolean))].sort();
}
