import { lstatSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { askGit, git, splitNul } from "./git.ts";
import { homeFolder } from "./home.ts";
import { type FileId, objectIdOf } from "./identity.ts";
import { readBlobs } from "./objects.ts";
import type { Repository } from "./repository.ts";

/** The rules of every .gitignore in force, rewritten to stand in one list at the root. */
export async function projectIgnoreRules({ root }: Repository): Promise<string[]> {
  // The exception brings in the files that ignore themselves, as those of virtual environments do.
  const listing = ["ls-files", "-z", "--cached", "--others", "--exclude-standard", "--exclude=!.gitignore"];
  const files = new Set(splitNul(await git([...listing, "--", ":(glob)**/.gitignore"], { cwd: root })));
  return [...files]
    .filter((file) => lstatSync(join(root, file), { throwIfNoEntry: false })?.isFile())
    .sort((a, b) => a.length - b.length)
    .flatMap((file) => readRules(join(root, file)).map((rule) => rebaseRule(rule, posix.dirname(file))));
}

/** The same list for the files of a commit. */
export async function committedIgnoreRules(repository: Repository, tree: Map<string, FileId>): Promise<string[]> {
  const files = [...tree].filter(([path]) => posix.basename(path) === ".gitignore");
  const blobs = await readBlobs(
    repository,
    files.map(([, id]) => objectIdOf(id)),
  );
  return files
    .sort(([a], [b]) => a.length - b.length)
    .flatMap(([path, id]) => rulesIn(blobs.get(objectIdOf(id))).map((rule) => rebaseRule(rule, posix.dirname(path))));
}

/** The rules that belong to this user and this clone, and so have no place in a lock. */
export async function localIgnoreRules({ root, commonFolder }: Repository): Promise<string[]> {
  const configured = await askGit(["config", "--path", "core.excludesFile"], { cwd: root });
  const personal = configured ?? join(process.env.XDG_CONFIG_HOME || join(homeFolder(), ".config"), "git/ignore");
  return [personal, join(commonFolder, "info/exclude")].flatMap(readRules);
}

function readRules(file: string): string[] {
  try {
    return rulesIn(readFileSync(file));
  } catch {
    return [];
  }
}

function rulesIn(bytes: Uint8Array | undefined): string[] {
  // Git reads a line up to its first NUL, of which PowerShell's `>>` writes many.
  const lines = new TextDecoder()
    .decode(bytes)
    .replace(/\0[^\n]*/g, "")
    .split(/\r?\n/);
  return lines.filter((line) => line.trim() !== "" && !line.startsWith("#"));
}

function rebaseRule(rule: string, folder: string): string {
  if (folder === ".") return rule;
  const sign = rule.startsWith("!") ? "!" : "";
  const pattern = rule.slice(sign.length);
  const isAnchored = pattern.trimEnd().slice(0, -1).includes("/");
  const prefix = folder.replace(/[\\*?[]/g, "\\$&").replaceAll("\n", "?");
  return `${sign}/${prefix}/${isAnchored ? pattern.replace(/^\//, "") : `**/${pattern}`}`;
}

/** Lists what git ignores. A folder that it ignores whole is one entry, with a slash at the end. */
export const LIST_IGNORED: string[] = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"];

/** Empty when git cannot tell. */
export async function listIgnored({ root }: Repository): Promise<string[]> {
  return splitNul((await askGit(LIST_IGNORED, { cwd: root })) ?? "");
}
