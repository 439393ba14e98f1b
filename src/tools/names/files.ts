import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { NameContext } from "./types.ts";

/** The hooks lie beside this file in the source, and beside the bundles in a build. */
export function hookPath(name: string): string {
  return join(import.meta.dirname, "hooks", name);
}

/** For hooks that would otherwise get a cache written beside them, or that need a path of our choosing. */
export function copyHooks(name: "python" | "ruby" | "shell", scratch: string): string {
  const copy = join(scratch, name);
  if (!existsSync(copy)) cpSync(hookPath(name), copy, { recursive: true });
  return copy;
}

/** Empty for a file that cannot be read. */
export function textOf(path: string): string {
  try {
    return readFileSync(path, "utf8");
  } catch {
    return "";
  }
}

/** The sorted paths in a folder, if it exists. */
export function pathsIn(folder: string): string[] {
  try {
    return readdirSync(folder)
      .sort()
      .map((name) => join(folder, name));
  } catch {
    return [];
  }
}

/** A folder and those above it, nearest first. */
export function ancestorsOf(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [folder] : [folder, ...ancestorsOf(parent)];
}

/** Where the command's calls run, and the folders above. A runner's relative paths start at one of these. */
export function workingFolders({ route, root, cwd }: NameContext): string[] {
  return [...new Set([...route.calls.map((call) => resolve(root, call.folder)), cwd].flatMap(ancestorsOf))];
}

export function locate(path: string, folders: string[]): string {
  return folders.map((folder) => resolve(folder, path)).find(existsSync) ?? path;
}
