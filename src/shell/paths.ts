import { posix } from "node:path";
import type { Files } from "../repo/files.ts";
import { isInside } from "../repo/paths.ts";

/** Stands for the repository's absolute path, as in `$PWD`, which pure code does not know. */
export const ROOT = "/\u{e000}";
/** In the order in which make looks for them. */
export const MAKEFILES = ["GNUmakefile", "makefile", "Makefile"];

/** The path from the repository's root ("." for the root itself), or null when it leads outside. */
export function resolvePath(folder: string, path: string): string | null {
  if (path.startsWith(ROOT)) return resolvePath(".", `.${path.slice(ROOT.length)}`);
  if (path.startsWith("/") || path.startsWith("~")) return null;
  const joined = posix.join(folder, path, ".");
  return isInside(joined) ? joined : null;
}

/** The first of the paths that is a file of the repository, and not of an installed package. */
export function findFile(files: Files, folder: string, paths: string[]): string | null {
  for (const path of paths) {
    const found = resolvePath(folder, path);
    if (found !== null && !INSTALLED.test(found) && files.kind(found) === "file") return found;
  }
  return null;
}

const INSTALLED = /(?:^|\/)(?:node_modules|\.?venv|\.tox|vendor\/bin)\//;

/** The folder, then each one above it up to the root. */
export function foldersUp(folder: string): string[] {
  const parent = posix.dirname(folder);
  return parent === folder ? [folder] : [folder, ...foldersUp(parent)];
}

const EXTENSIONS = [".js", ".ts", ".mjs", ".cjs", ".mts", ".cts", ".jsx", ".tsx", ".json"];
const COMPILED_EXTENSION = /\.([cm]?)js$/;

/** The files that a JavaScript specifier can mean, in the order they are tried. */
export function javascriptCandidates(specifier: string): string[] {
  return [
    specifier,
    specifier.replace(COMPILED_EXTENSION, ".$1ts"),
    ...EXTENSIONS.map((extension) => specifier + extension),
    ...EXTENSIONS.map((extension) => `${specifier}/index${extension}`),
  ];
}

/** The files that a dotted Python name can mean; `entry` is the one that stands for a package. */
export function pythonCandidates(module: string, entry: "__init__" | "__main__"): string[] {
  const path = module.replaceAll(".", "/");
  return [path, `src/${path}`].flatMap((base) => [`${base}/${entry}.py`, `${base}.py`]);
}

export function isInstalledPackageProgram(name: string, folder: string, files: Files): boolean {
  return foldersUp(folder).some((home) => files.kind(posix.join(home, "node_modules/.bin", name)) === "file");
}
