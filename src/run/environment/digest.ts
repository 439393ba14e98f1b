import { statSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { sha256 } from "../../repo/digest.ts";
import { listFolder } from "../../repo/read.ts";
import { stampOf } from "../../repo/scan/inspect.ts";
import { isAboutTheCaller } from "../../tools/dependence.ts";
import type { Environment } from "../types.ts";

/** Git puts the first on a hook's PATH, and npx and hook managers the second. */
const ADDED_BY_CALLER = /(?:^|[/\\])(?:git-core|node_modules[/\\]\.bin|node-gyp-bin)[/\\]?$/;
/** WSL puts Windows' folders on PATH, and takes seconds to look at their files. */
const WINDOWS_DRIVE = /^\/mnt\/[a-z]\/(?:windows|program files|users)/i;

/** Equal for two environments that differ only in who has called goalcheck. It gives no value away. */
export function environmentDigest(env: Environment): string {
  const variables = Object.entries(env).filter(([name]) => name !== "PATH" && !isAboutTheCaller(name));
  return sha256(JSON.stringify([variables.sort(), programsOn(env.PATH ?? "")]));
}

/** A PATH counts by what it finds, since tests may start any program. */
function programsOn(searchPath: string): string[] {
  const programs = new Map<string, string>();
  for (const folder of new Set(searchPath.split(delimiter).filter((entry) => !ADDED_BY_CALLER.test(entry)))) {
    if (!isAbsolute(folder) || WINDOWS_DRIVE.test(folder)) programs.set(folder, "");
    else for (const name of namesIn(folder)) if (!programs.has(name)) programs.set(name, stampAt(join(folder, name)));
  }
  return [...programs].map((entry) => entry.join("\0")).sort();
}

/** A version manager keeps a hidden lock file among its shims while any shell starts. */
function namesIn(folder: string): string[] {
  return listFolder(folder).filter((name) => !name.startsWith("."));
}

function stampAt(file: string): string {
  try {
    const stats = statSync(file);
    return stats.isFile() ? stampOf(stats) : "";
  } catch {
    return "";
  }
}
