import { lutimesSync, mkdirSync, realpathSync, rmdirSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { UserError } from "../../errors.ts";
import { isInside } from "../paths.ts";
import { removeTree } from "../scratch.ts";
import { copyFile, copyLink, isFolder, listFolder, setTimes, statEntry } from "./entries.ts";
import { dependencyLayout } from "./folders.ts";
import { linkFolders, mirror } from "./mirror.ts";
import { isWithin, movesOf, type Places } from "./places.ts";

export interface FileContent {
  /** For a link, its target. */
  bytes: Uint8Array;
  type: "file" | "executable" | "link";
}

export interface Editor {
  /** Writes a file, or with null removes it and the folders that it leaves empty. Only the copy is ever affected. */
  put(path: string, content: FileContent | null): void;
  /** Brings a path back to what the real tree has. */
  reset(path: string): void;
}

export function createEditor(places: Places): Editor {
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
    for (; folder !== places.copy && listFolder(folder).length === 0; folder = dirname(folder)) rmdirSync(folder);
  }

  return {
    put(path: string, content: FileContent | null): void {
      checkPath(path);
      if (content) replace(path, (target) => writeContent(target, content));
      else remove(path);
      keepFolderTimes(path, places);
    },
    reset(path: string): void {
      checkPath(path);
      const source = join(places.real, path);
      if (statEntry(source)) replace(path, (target) => restore(source, target, places));
      else remove(path);
      keepFolderTimes(path, places);
    },
  };
}

function keepFolderTimes(path: string, { real, copy }: Places): void {
  for (let folder = dirname(path); folder !== "."; folder = dirname(folder)) {
    const own = join(copy, folder);
    if (isFolder(own) && isWithin(copy, realpathSync(own))) setTimes(own, statEntry(join(real, folder)));
  }
}

function checkPath(path: string): void {
  if (isInside(path) && basename(path) !== "" && basename(path) !== ".") return;
  throw new UserError(`${path} is no file inside the repository.`, "Name files from the repository's root.", { path });
}

/** Makes a path of the copy a folder that really lies in the copy, and returns where. */
function ownFolder(path: string, places: Places): string {
  if (path === ".") return places.copy;
  const folder = join(ownFolder(dirname(path), places), basename(path));
  const actual = isFolder(folder) ? realpathSync(folder) : undefined;
  if (actual && isWithin(places.copy, actual)) return actual;
  removeTree(folder);
  if (actual) mirror(actual, folder, linkFolders, places, movesOf(places));
  else mkdirSync(folder);
  return folder;
}

function writeContent(target: string, { bytes, type }: FileContent): void {
  if (type === "link") symlinkSync(Buffer.from(bytes), target);
  else writeFileSync(target, bytes, { mode: type === "executable" ? 0o755 : 0o644, flag: "wx" });
}

function restore(source: string, target: string, places: Places): void {
  const stats = statEntry(source);
  if (stats?.isSymbolicLink()) copyLink(source, target, places);
  if (stats?.isFile()) copyFile(source, target);
  if (!stats?.isDirectory()) return;
  const names = listFolder(source).map(({ name }) => name);
  const layout = dependencyLayout(basename(source), names);
  if (layout) {
    mirror(source, target, layout, places, movesOf(places));
    return;
  }
  mkdirSync(target);
  // A submodule's .git leads to the owner's.
  for (const name of names) if (name !== ".git") restore(join(source, name), join(target, name), places);
}
