import { posix } from "node:path";
import type { Files } from "../../repo/files.ts";
import { foldersUp } from "../../shell/paths.ts";

/** In the order in which make looks for them. */
export const MAKEFILES = ["GNUmakefile", "makefile", "Makefile"];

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
