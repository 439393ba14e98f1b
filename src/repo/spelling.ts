/** The usual disks of macOS and Windows find a name in any letter case or Unicode form, yet each file has one spelling. */

import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, parse, relative, sep } from "node:path";
import { listFolder } from "./read.ts";

/** The same for all spellings of one name. */
export function fold(name: string): string {
  return name.normalize().toLowerCase();
}

export function ignoresCase(root: string): boolean {
  return existsSync(join(root, ".GIT"));
}

/** A path from a folder, with the disk's own spelling for as much of it as exists. */
export function spelledIn(folder: string, path: string): string {
  const names: string[] = [];
  for (const name of path.split("/")) names.push(entryFor(join(folder, ...names), name));
  // There, git lists every name composed.
  return process.platform === "darwin" ? names.join("/").normalize() : names.join("/");
}

/** An absolute path without links, as /private/tmp for /tmp, and in the disk's own spelling. */
export function realPath(path: string): string {
  const real = realpathSync.native(path);
  const { root } = parse(real);
  return join(root, spelledIn(root, real.slice(root.length).replaceAll(sep, "/")));
}

/** The name by which git knows an absolute path, which may be a link or absent. Outside the root it is not `isInside`. */
export function pathFrom(root: string, file: string): string {
  return spelledIn(root, relative(root, withRealFolder(file)).replaceAll(sep, "/")) || ".";
}

function withRealFolder(file: string): string {
  const folder = dirname(file);
  if (folder === file) return file;
  return join(existsSync(folder) ? realPath(folder) : withRealFolder(folder), basename(file));
}

function entryFor(folder: string, name: string): string {
  const others = [name.toUpperCase(), name.toLowerCase(), name.normalize("NFD"), name.normalize("NFC")];
  // Most disks know one spelling only, and say so for less than the listing of a folder costs.
  if (!others.some((other) => other !== name && existsSync(join(folder, other)))) return name;
  const entries = listFolder(folder);
  if (entries.includes(name) || !existsSync(join(folder, name))) return name;
  return entries.find((entry) => fold(entry) === fold(name)) ?? name;
}
