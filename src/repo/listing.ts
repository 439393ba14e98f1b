import { git, splitNul } from "./git.ts";
import { LIST_IGNORED } from "./ignore-rules.ts";
import type { Repository } from "./repository.ts";

const LIST_UNIGNORED = ["ls-files", "-z", "--others", "--exclude-standard", "--cached"];

export async function unignoredPaths({ root }: Repository): Promise<string[]> {
  return [...new Set(splitNul(await git(LIST_UNIGNORED, { cwd: root })))];
}

/** A folder that is ignored as a whole is one entry, which ends in a slash. */
export async function ignoredEntries({ root }: Repository): Promise<string[]> {
  return splitNul(await git(LIST_IGNORED, { cwd: root }));
}
