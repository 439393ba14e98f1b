import { askGit, git } from "./git.ts";
import type { Repository } from "./repository.ts";

/** `git log`, without the settings that add to what it prints. */
export const PLAIN_LOG: string[] = ["-c", "log.showSignature=false", "-c", "log.follow=false", "log", "--no-color"];
export const WITH_PATHS: string[] = ["-z", "--format=%x01%H", "--name-only", "--no-renames"];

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

/** Reads a log that was asked for with `WITH_PATHS`. */
export function commitsWithPaths(log: string): { commit: string; paths: string[] }[] {
  return log
    .split("\x01")
    .slice(1)
    .map((record) => {
      const [commit = "", ...paths] = record.replace(/\0\n/, "\0").split("\0");
      return { commit, paths: paths.filter(Boolean) };
    });
}
