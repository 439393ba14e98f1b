import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { UserError } from "../errors.ts";
import { readIfThere } from "./read.ts";
import { realPath } from "./spelling.ts";

export interface Repository {
  /** The top of the work tree. */
  root: string;
  /** This work tree's own git folder. */
  gitFolder: string;
  /** The git folder that all work trees of the clone share. */
  commonFolder: string;
}

/** Looks at the file system and starts no process, so that a hook with nothing to judge costs next to nothing. */
export function findRepository(cwd: string): Repository | null {
  if (!existsSync(cwd)) return null;
  for (let root = realPath(cwd); ; root = dirname(root)) {
    const gitFolder = gitFolderOf(root);
    if (gitFolder) return { root, gitFolder, commonFolder: follow(gitFolder, "commondir") ?? gitFolder };
    if (root === dirname(root)) return null;
  }
}

export function openRepository(cwd: string): Repository {
  const repository = findRepository(cwd);
  if (repository) return repository;
  throw new UserError(`${cwd} is not in a git repository.`, "Run goalcheck inside one, or start one with `git init`.");
}

export function hasRemote({ commonFolder }: Repository): boolean {
  return readIfThere(join(commonFolder, "config"))?.includes("[remote ") ?? false;
}

/** The folder, and then the roots of the other clones that it lies in, innermost first. */
export function withEnclosingRoots(folder: string): string[] {
  const inner = findRepository(folder);
  const outer = inner && inner.root !== dirname(inner.root) ? findRepository(dirname(inner.root)) : null;
  if (!inner) return [];
  return outer && outer.commonFolder !== inner.commonFolder ? [folder, ...withEnclosingRoots(outer.root)] : [folder];
}

function gitFolderOf(root: string): string | null {
  const stats = statSync(join(root, ".git"), { throwIfNoEntry: false });
  const folder = stats?.isFile() ? follow(root, ".git") : join(root, ".git");
  return folder && existsSync(join(folder, "HEAD")) ? realPath(folder) : null;
}

/** Resolves one of the small files by which git points at another folder. */
function follow(folder: string, name: string): string | null {
  if (!existsSync(join(folder, name))) return null;
  const pointer = readFileSync(join(folder, name), "utf8");
  return resolve(folder, pointer.replace(/^gitdir: /, "").trimEnd());
}
