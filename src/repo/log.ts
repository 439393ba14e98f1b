import { askGit } from "./git.ts";
import type { Repository } from "./repository.ts";

/** `git log`, without the settings that add to what it prints. */
export const PLAIN_LOG: string[] = ["-c", "log.showSignature=false", "-c", "log.follow=false", "log", "--no-color"];

/** The commits of `selection` that touch one path, newest first. */
export async function commitsTouching({ root }: Repository, path: string, selection: string[]): Promise<string[]> {
  const commits = await askGit([...PLAIN_LOG, "--format=%H", ...selection, "--", `:(literal)${path}`], { cwd: root });
  return commits ? commits.split("\n") : [];
}
