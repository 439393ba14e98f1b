import { posix } from "node:path";
import { type Files, readText } from "../repo/files.ts";
import { escapeGlob } from "../repo/patterns.ts";

/** One folder of a project, in which a tool looks for signs of itself. */
export interface Folder {
  has(...names: string[]): boolean;
  /** Empty for a file that is absent. */
  text(name: string): string;
  glob(...patterns: string[]): string[];
  /** The folder or one above it has the file, as a workspace has its lock file. */
  inherits(name: string): boolean;
  isInstalled(program: string): boolean;
}

export function folderAt(files: Files, path: string, isInstalled: Folder["isInstalled"] = () => true): Folder {
  const has = (name: string): boolean => files.kind(posix.join(path, name)) !== null;
  return {
    isInstalled,
    has: (...names) => names.some(has),
    text: (name) => readText(files, posix.join(path, name)) ?? "",
    glob: (...patterns) =>
      files
        .glob(patterns.map((pattern) => posix.join(escapeGlob(path), pattern)))
        .map((file) => posix.relative(path, file)),
    inherits: (name) => has(name) || (path !== "." && folderAt(files, posix.dirname(path)).inherits(name)),
  };
}
