import { lutimesSync, mkdirSync, rmdirSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { UserError } from "../../errors.ts";
import { isInside } from "../paths.ts";
import { removeTree } from "../scratch.ts";
import { isFolder, listEntries, realPathOf, setLink, setTimes, statEntry } from "./entries.ts";
import { copyOfLink } from "./links.ts";
import { isWithin, type Places } from "./places.ts";
import type { Plan } from "./plan.ts";
import { mayRepoint, repointBytes } from "./repoint.ts";
import { transfer } from "./transfer.ts";

export interface FileContent {
  /** For a link, its target. */
  bytes: Uint8Array;
  type: "file" | "executable" | "link";
}

export interface Editor {
  /** Writes a file, or with null removes it and the folders that it leaves empty. Only the copy is ever affected. */
  put(path: string, content: FileContent | null): void;
  /** Brings a path back to what the real tree has, as a new version that build tools notice. */
  reset(path: string): void;
}

export function createEditor(currentPlan: () => Plan): Editor {
  const { places } = currentPlan();
  const stamps = new Map<string, number>();

  function replace(path: string, write: (target: string) => void): void {
    const target = join(ownFolder(dirname(path), places), basename(path));
    const previous = stamps.get(path) ?? (statEntry(target)?.mtimeMs ?? 0) / 1000;
    removeTree(target);
    write(target);
    // Python's bytecode and git's index go by size and whole seconds, so no two versions may share a second.
    const stamp = Math.max(Date.now() / 1000, Math.floor(previous) + 1);
    stamps.set(path, stamp);
    if (statEntry(target)) lutimesSync(target, stamp, stamp);
  }

  function remove(path: string): void {
    if (!statEntry(join(places.copy, path))) return;
    let folder = ownFolder(dirname(path), places);
    removeTree(join(folder, basename(path)));
    for (; folder !== places.copy && listEntries(folder).length === 0; folder = dirname(folder)) rmdirSync(folder);
  }

  return {
    put(path: string, content: FileContent | null): void {
      checkPath(path);
      if (content) replace(path, (target) => writeContent(join(places.real, path), target, content, currentPlan()));
      else remove(path);
      keepFolderTimes(path, places);
    },
    reset(path: string): void {
      checkPath(path);
      const source = join(places.real, path);
      if (statEntry(source)) replace(path, (target) => copyAgain(source, target, currentPlan()));
      else remove(path);
      keepFolderTimes(path, places);
    },
  };
}

function keepFolderTimes(path: string, { real, copy }: Places): void {
  for (let folder = dirname(path); folder !== "."; folder = dirname(folder)) {
    const own = join(copy, folder);
    if (isFolder(own) && isWithin(copy, realPathOf(own) ?? "")) setTimes(own, statEntry(join(real, folder)));
  }
}

function checkPath(path: string): void {
  if (isInside(path) && basename(path) !== "" && basename(path) !== ".") return;
  throw new UserError(`${path} is no file inside the repository.`, "Name files from the repository's root.", { path });
}

/** Makes a path of the copy a folder that is the copy's own, and returns where it really lies. */
function ownFolder(path: string, places: Places): string {
  if (path === ".") return places.copy;
  const folder = join(ownFolder(dirname(path), places), basename(path));
  const actual = isFolder(folder) ? realPathOf(folder) : undefined;
  if (actual && isWithin(places.mirror, actual)) return actual;
  removeTree(folder);
  mkdirSync(folder);
  if (actual) for (const { name } of listEntries(actual)) setLink(join(actual, name), join(folder, name));
  return folder;
}

/** An earlier version of a file leads to the real tree no less than the present one. */
function writeContent(source: string, target: string, content: FileContent, plan: Plan): void {
  const bytes = Buffer.from(content.bytes);
  const text = repointBytes(bytes, plan.moves);
  if (content.type === "link") {
    symlinkSync(text ?? bytes, target);
    return;
  }
  const isRepointed = text !== null && mayRepoint(source, plan.places, () => plan.ignored.covers(source));
  writeFileSync(target, isRepointed ? text : bytes, {
    mode: content.type === "executable" ? 0o755 : 0o644,
    flag: "wx",
  });
}

function copyAgain(from: string, to: string, plan: Plan): void {
  const stats = statEntry(from);
  const link = stats?.isSymbolicLink() && copyOfLink(from, plan.places.real, plan.places);
  if (link) setLink(link.target, to);
  if (stats?.isFile()) transfer({ from, to, size: stats.size }, plan);
  if (!stats?.isDirectory()) return;
  mkdirSync(to);
  // A submodule's .git leads to the owner's.
  for (const { name } of listEntries(from)) if (name !== ".git") copyAgain(join(from, name), join(to, name), plan);
}
