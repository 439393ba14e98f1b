import {
  type Dirent,
  lstatSync,
  mkdirSync,
  type PathLike,
  readdirSync,
  readlinkSync,
  realpathSync,
  type Stats,
  statSync,
  symlinkSync,
  utimesSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { errorCode } from "../../errors.ts";
import { removeTree } from "../scratch.ts";

/** What is gone by now, or closed to this user, is no more readable to a command in the real tree. */
const OUT_OF_REACH = ["ENOENT", "ENOTDIR", "EACCES", "ELOOP"];

export function ifReachable<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    if (OUT_OF_REACH.includes(errorCode(error) ?? "")) return undefined;
    throw error;
  }
}

export function listEntries(folder: string): Dirent[] {
  return ifReachable(() => readdirSync(folder, { withFileTypes: true })) ?? [];
}

export function statEntry(path: PathLike): Stats | undefined {
  return ifReachable(() => lstatSync(path, { throwIfNoEntry: false }));
}

export function realPathOf(path: string): string | undefined {
  try {
    return realpathSync.native(path);
  } catch {
    return undefined;
  }
}

/** Follows links. */
export function isFolder(path: string): boolean {
  return ifReachable(() => statSync(path).isDirectory()) ?? false;
}

/** Make and git's index rely on times. To make, even a folder's counts, if it is named like a target. */
export function setTimes(path: PathLike, stats: Stats | undefined): void {
  if (stats) ifReachable(() => utimesSync(path, stats.atimeMs / 1000, stats.mtimeMs / 1000));
}

/** Puts a link in place of whatever is there. */
export function setLink(target: string, path: string): void {
  const stats = statEntry(path);
  if (stats?.isSymbolicLink() && readlinkSync(path) === target) return;
  if (stats) removeTree(path);
  // Windows lets anyone make a junction, and other systems ignore the type.
  symlinkSync(target, path, process.platform === "win32" && isFolder(target) ? "junction" : undefined);
}

/** Makes a folder, and each on the way to it from `top`, in place of any link through which a write would escape. */
export function makeWay(top: string, folder: string): void {
  if (folder !== top) makeWay(top, dirname(folder));
  if (statEntry(folder)?.isDirectory()) return;
  removeTree(folder);
  mkdirSync(folder);
}

/** A file with holes takes less room than its length. */
export function roomTakenBy({ size, blocks }: Stats): number {
  return process.platform === "win32" ? size : blocks * 512;
}

/** Calls `visit` for a path and everything below it, except in the folders that it answers with false. */
export function walk(path: string, visit: (path: string, stats: Stats) => boolean): void {
  const stats = statEntry(path);
  if (!stats || !visit(path, stats) || !stats.isDirectory()) return;
  for (const { name } of listEntries(path)) walk(join(path, name), visit);
}
