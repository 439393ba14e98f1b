import { existsSync, realpathSync, statSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { askGit } from "../../repo/git.ts";
import { findRepository, type Repository } from "../../repo/repository.ts";

/** Installed packages are the same code wherever they lie. */
const INSTALLED = /[/\\](?:node_modules|(?:site|dist)-packages)(?:[/\\]|$)/;

/** Of these paths, those that lead to the project's own code in another work tree or clone, each with that root. */
export async function inOtherCheckouts(paths: string[], own: Repository): Promise<Map<string, string>> {
  const found = new Map<string, string>();
  const verdicts = new Map<string, boolean>([[own.root, false]]);
  for (const path of new Set(paths)) {
    const other = existsSync(path) && !INSTALLED.test(realpathSync(path)) ? findRepository(folderOf(path)) : null;
    if (!other) continue;
    // Asking git takes time, and a folder that this project lacks is most likely another project's.
    const hasTwin = existsSync(join(own.root, relative(other.root, realpathSync(path))));
    if (!hasTwin && other.commonFolder !== own.commonFolder) continue;
    const isOther = verdicts.get(other.root) ?? (await isSameProject(own, other));
    verdicts.set(other.root, isOther);
    if (isOther) found.set(path, other.root);
  }
  return found;
}

async function isSameProject(own: Repository, other: Repository): Promise<boolean> {
  if (own.commonFolder === other.commonFolder) return true;
  const [ours, theirs] = await Promise.all([firstCommits(own), firstCommits(other)]);
  return ours.some((commit) => theirs.includes(commit));
}

async function firstCommits({ root }: Repository): Promise<string[]> {
  return (await askGit(["rev-list", "--max-parents=0", "HEAD"], { cwd: root }))?.split("\n") ?? [];
}

function folderOf(path: string): string {
  return statSync(path).isDirectory() ? path : dirname(path);
}
