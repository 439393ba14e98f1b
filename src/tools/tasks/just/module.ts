import { posix } from "node:path";
import type { Files } from "../../../repo/files.ts";
import { escapeGlob } from "../../../repo/patterns.ts";
import { findFile, resolvePath } from "../../../shell/paths.ts";
import { stringsIn } from "../files/lines.ts";
import { MOST_TASKS, taskText } from "../files/steps.ts";
import { type JustEntry, readJustfile } from "./read.ts";

const ASSIGNMENT = /^(?:export\s+)?([\w-]+)\s*:=(.*)$/s;
const SETTING = /^set\s+([\w-]+)(?:\s*:=(.*))?$/s;
const IMPORT = /^import\??\s*["']/;
const SUBMODULE = /(?:^|\])mod\??\s+([\w-]+)/;

/** A justfile with its imports read in. */
export interface Module {
  /** Where its recipes run. */
  folder: string;
  /** Any of them could set or override something. */
  paths: string[];
  /** Globs of what else it loads, or would if it were there. */
  loads: string[];
  entries: JustEntry[];
  variables: Map<string, string>;
  /** Each submodule's file. */
  submodules: Map<string, string>;
}

export function readModule(root: string, files: Files): Module {
  const paths = new Set([root]);
  const [entries, variables, submodules]: [JustEntry[], Module["variables"], Module["submodules"]] = [
    [],
    new Map(),
    new Map(),
  ];
  const settings = new Map<string, string>();
  for (const path of paths) {
    const own = readJustfile(taskText(files, path));
    entries.push(...own);
    for (const { frame } of own.filter(({ names }) => names.length === 0)) {
      const [, variable, expression = ""] = ASSIGNMENT.exec(frame) ?? [];
      const [, setting, value = ""] = SETTING.exec(frame) ?? [];
      const submodule = SUBMODULE.exec(frame);
      const imported = IMPORT.test(frame) && resolvePath(posix.dirname(path), stringsIn(frame)[0] ?? "");
      if (variable && !variables.has(variable)) variables.set(variable, expression);
      else if (setting) settings.set(setting, stringsIn(value)[0] ?? value.trim());
      else if (imported && paths.size < MOST_TASKS) paths.add(imported);
      else if (submodule?.[1]) {
        const named = stringsIn(frame.slice(submodule.index))[0] ?? submodule[1];
        const file = findFile(files, posix.dirname(path), moduleFiles(named));
        if (file) submodules.set(submodule[1], file);
      }
    }
  }
  const folder = resolvePath(posix.dirname(root), settings.get("working-directory") ?? ".") ?? ".";
  return { folder, paths: [...paths], loads: dotenvOf(settings, folder), entries, variables, submodules };
}

function moduleFiles(name: string): string[] {
  return [`${name}.just`, name, ...["mod.just", "justfile", "Justfile", ".justfile"].map((file) => `${name}/${file}`)];
}

function dotenvOf(settings: Map<string, string>, folder: string): string[] {
  const isLoaded = [...settings].some(([name, value]) => name.startsWith("dotenv-") && value !== "false");
  const path = resolvePath(folder, settings.get("dotenv-path") ?? settings.get("dotenv-filename") ?? ".env");
  return isLoaded && path ? [escapeGlob(path)] : [];
}
