import { posix } from "node:path";
import { type Files, spelled } from "../repo/files.ts";
import { isInside } from "../repo/paths.ts";

/** Stands for the repository's absolute path, as in `$PWD`, which pure code does not know. */
export const ROOT = "/\u{e000}";

/** The path from the repository's root ("." for the root itself), or null when it leads outside. */
export function resolvePath(folder: string, path: string): string | null {
  if (path.startsWith(ROOT)) return resolvePath(".", `.${path.slice(ROOT.length)}`);
  if (path.startsWith("/") || path.startsWith("~")) return null;
  const joined = posix.join(folder, path, ".");
  return isInside(joined) ? joined : null;
}

/** The first of the paths that is a file of the repository, and not of an installed package, in its own spelling. */
export function findFile(files: Files, folder: string, paths: string[]): string | null {
  for (const path of paths) {
    const found = resolvePath(folder, path);
    if (found !== null && !INSTALLED.test(found) && files.kind(found) === "file") return spelled(files, found);
  }
  return null;
}

const INSTALLED = /(?:^|\/)(?:node_modules|\.?venv|\.tox|vendor\/bin)\//;

/** The folder, then each one above it up to the root. */
export function foldersUp(folder: string): string[] {
  const parent = posix.dirname(folder);
  return parent === folder ? [folder] : [folder, ...foldersUp(parent)];
}
