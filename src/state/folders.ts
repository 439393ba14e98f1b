import { existsSync, type Stats, statSync } from "node:fs";
import { basename, join } from "node:path";
import { listFolder, readIfThere } from "../repo/read.ts";
import type { Repository } from "../repo/repository.ts";
import { lstatIfThere } from "../repo/scan/inspect.ts";
import { type Clone, folderNames, isOwner, MAIN_WORKTREE, type Owner, ownerByName, type Worktree } from "./clone.ts";

export const OWNER_FILE = "clone.json";

export interface StateFolder {
  path: string;
  /** Null while nothing is kept there. */
  owner: Owner | null;
}

/** The clone's folder among those in `parent` whose names start with `prefix`, or the place for a new one. */
export function findFolder(parent: string, prefix: string, clone: Clone): StateFolder {
  const pathOf = (name: string): string => join(parent, prefix + name);
  const ownerOf = (name: string): Owner | null =>
    (prefix === "" ? existsSync : isOurs)(pathOf(name))
      ? (readOwner(pathOf(name)) ?? ownerByName(name, guessOwners(pathOf(name), clone)))
      : null;
  function among(names: string[]): StateFolder | undefined {
    const folders = names.map((name) => ({ path: pathOf(name), owner: ownerOf(name) }));
    const own = folders.filter(({ owner }) => owner && isOwner(clone, owner, cloneAt));
    return own.find(({ owner }) => owner?.inode === clone.inode) ?? own[0];
  }

  const [usual, spare] = folderNames(clone);
  const all = (): string[] =>
    listFolder(parent).flatMap((name) => (name.startsWith(prefix) ? name.slice(prefix.length) : []));
  return among([usual, spare]) ?? among(all()) ?? { path: pathOf(ownerOf(usual) ? spare : usual), owner: null };
}

export function cloneAt(path: string): Clone | null {
  const folder = statIfThere(path);
  const madeAtMs = Math.floor(statIfThere(join(path, "description"))?.mtimeMs ?? 0);
  // Inodes are used again, so where the disk keeps no time of birth the description's stands in.
  return folder ? { path, inode: `${folder.ino}:${folder.birthtimeMs || madeAtMs}`, madeAtMs } : null;
}

export function worktreeOf({ root, gitFolder, commonFolder }: Repository): Worktree {
  if (gitFolder === commonFolder) return { key: MAIN_WORKTREE, root };
  // Git writes this file once, so its time tells a linked work tree from an earlier one of the same name.
  return { key: `${basename(gitFolder)}:${Math.floor(statIfThere(join(gitFolder, "commondir"))?.mtimeMs ?? 0)}`, root };
}

/** Anyone can make a folder in /tmp, so one that is read has to be this user's. */
export function isOurs(folder: string): boolean {
  const uid = lstatIfThere(folder)?.uid;
  return uid !== undefined && uid === (process.getuid?.() ?? uid);
}

function readOwner(folder: string): Owner | null {
  const { path, inode, madeAtMs, worktrees } = readJson<Owner>(join(folder, OWNER_FILE));
  const isWhole = typeof path === "string" && typeof inode === "string" && typeof madeAtMs === "number";
  return isWhole ? { path, inode, madeAtMs, worktrees: { ...worktrees } } : null;
}

/** The clone where it is, or where its seals say that it was. */
function guessOwners(folder: string, { path, madeAtMs }: Clone): Owner[] {
  const seals = listFolder(join(folder, "seals")).map((name) => join(folder, "seals", name));
  const roots = seals.flatMap((file) => readJson<{ data: { worktree: string } }>(file).data?.worktree ?? []);
  const places = [
    { path, worktrees: {} },
    ...roots.map((root) => ({ path: `${root}/.git`, worktrees: { [MAIN_WORKTREE]: root } })),
  ];
  return places.map((place) => ({ ...place, inode: null, madeAtMs }));
}

function readJson<Data>(file: string): Partial<Data> {
  try {
    return JSON.parse(readIfThere(file)?.toString() ?? "{}") ?? {};
  } catch {
    return {};
  }
}

function statIfThere(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}
