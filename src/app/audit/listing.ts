import { git, splitNul } from "../../repo/git.ts";
import type { Repository } from "../../repo/repository.ts";

const UNTRACKED = ["ls-files", "-z", "--others", "--exclude-standard"];

export async function unignoredPaths({ root }: Repository): Promise<string[]> {
  return [...new Set(splitNul(await git([...UNTRACKED, "--cached"], { cwd: root })))];
}

/** A folder that is ignored as a whole is one entry, which ends in a slash. */
export async function ignoredEntries({ root }: Repository): Promise<string[]> {
  return splitNul(await git([...UNTRACKED, "--ignored", "--directory"], { cwd: root }));
}
