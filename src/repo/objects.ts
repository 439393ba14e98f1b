import { existsSync } from "node:fs";
import { join } from "node:path";
import { type GitResult, git, runGit, splitNul } from "./git.ts";
import { type FileId, idFromGit } from "./identity.ts";
import { refuseUnfetched } from "./partial-clone.ts";
import type { Repository } from "./repository.ts";

/** One line of git's raw diff. Null is a side on which the path does not exist. */
export interface RawChange {
  path: string;
  before: FileId | null;
  after: FileId | null;
}

const LARGEST_BLOB = 32 * 2 ** 20;

export const RAW_DIFF: string[] = ["-z", "--raw", "--no-abbrev", "--no-renames"];

export function parseRawDiff(output: string): RawChange[] {
  const fields = splitNul(output);
  const changes: RawChange[] = [];
  for (let index = 0; index + 1 < fields.length; index += 2) {
    const [oldMode = "", newMode = "", oldId = "", newId = ""] = (fields[index] ?? "").slice(1).split(" ");
    changes.push({
      path: fields[index + 1] ?? "",
      before: idFromGit(oldMode, oldId),
      after: idFromGit(newMode, newId),
    });
  }
  return changes;
}

export async function diffCommits({ root }: Repository, from: string, to: string): Promise<RawChange[]> {
  return parseRawDiff(await git(["diff-tree", "-r", ...RAW_DIFF, from, to, "--"], { cwd: root }));
}

export async function listTree({ root }: Repository, commit: string): Promise<Map<string, FileId>> {
  const files = new Map<string, FileId>();
  for (const entry of splitNul(await git(["ls-tree", "-r", "-z", commit], { cwd: root }))) {
    const tab = entry.indexOf("\t");
    const [mode = "", , objectId = ""] = entry.slice(0, tab).split(" ");
    const id = idFromGit(mode, objectId);
    if (id) files.set(entry.slice(tab + 1), id);
  }
  return files;
}

export async function hasObject({ root, commonFolder }: Repository, id: string): Promise<boolean> {
  // A recent commit is mostly still a file of its own, and looking for that is cheaper than starting git.
  if (existsSync(join(commonFolder, "objects", id.slice(0, 2), id.slice(2)))) return true;
  return (await runGit(["cat-file", "-e", id], { cwd: root })).code === 0;
}

export async function emptyTree({ root }: Repository): Promise<string> {
  return (await git(["hash-object", "-t", "tree", "--stdin"], { cwd: root, input: "" })).trim();
}

/**
 * The content of each blob that the repository has, by the name it was asked for: an id, or `commit:path`.
 * One that is too large to hold in memory is left out, and one that a partial clone has yet to fetch is an error.
 */
export async function readBlobs(repository: Repository, names: string[]): Promise<Map<string, Buffer>> {
  const asked = [...new Set(names)].filter((name) => !name.includes("\n"));
  const blobs = await readPresentBlobs(repository, asked);
  await refuseUnfetched(
    repository,
    asked.filter((name) => !blobs.has(name)),
  );
  return blobs;
}

async function readPresentBlobs({ root }: Repository, asked: string[]): Promise<Map<string, Buffer>> {
  if (asked.length === 0) return new Map();
  const catFile = (mode: string, batch: string[], maxBytes?: number): Promise<GitResult> =>
    runGit(["cat-file", mode], { cwd: root, input: batch.map((name) => `${name}\n`).join(""), maxBytes });

  // Nearly always all of it is small, and asking for the sizes first would only cost a process.
  const all = await catFile("--batch", asked, LARGEST_BLOB);
  if (all.code === 0) return parseBlobs(all.stdout, asked);
  const sizes = (await catFile("--batch-check=%(objectsize)", asked)).stdout.toString().split("\n");
  const small = asked.filter((_, index) => Number(sizes[index]) <= LARGEST_BLOB);
  return parseBlobs((await catFile("--batch", small)).stdout, small);
}

function parseBlobs(stdout: Buffer, asked: string[]): Map<string, Buffer> {
  const blobs = new Map<string, Buffer>();
  let offset = 0;
  for (const name of asked) {
    const lineEnd = stdout.indexOf("\n", offset);
    if (lineEnd < 0) break;
    const [, type, size] = /^[0-9a-f]+ (\w+) (\d+)$/.exec(stdout.toString("utf8", offset, lineEnd)) ?? [];
    offset = lineEnd + 1;
    if (size === undefined) continue;
    if (type === "blob") blobs.set(name, stdout.subarray(offset, offset + Number(size)));
    offset += Number(size) + 1;
  }
  return blobs;
}
