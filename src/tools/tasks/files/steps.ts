import { posix } from "node:path";
import { type Files, readText } from "../../../repo/files.ts";
import { escapeGlob } from "../../../repo/patterns.ts";
import { findFile } from "../../../shell/paths.ts";
import type { Hop } from "../types.ts";
import type { TaskFile } from "./types.ts";

/** No chain of tasks or of included files is followed further. */
export const MOST_TASKS = 300;
/** Stands in a command for what reading cannot tell. */
export const UNKNOWN_WORD = "$(:)";
const LONGEST_FILE = 300_000;

export interface Found {
  path: string;
  /** Globs of the files that the tool would take first, if they were there. */
  rivals: string[];
}

/** Looks for a tool's file as the tool does: folder by folder, and in each by the order of the names. */
export function findTaskFile(files: Files, folders: string[], names: string[]): Found | null {
  const paths = folders.flatMap((folder) => names.map((name) => posix.join(folder, name)));
  const index = paths.findIndex((path) => findFile(files, ".", [path]) !== null);
  const path = findFile(files, ".", paths.slice(index));
  return path === null
    ? null
    : {
        path,
        rivals: paths
          .slice(0, index)
          .filter((rival) => rival !== path)
          .map(escapeGlob),
      };
}

export function taskText(files: Files, path: string): string {
  return (readText(files, path) ?? "").slice(0, LONGEST_FILE);
}

/** The first key of a section that is made of such a file's entries. The second is a task's name. */
export function sectionKey({ id }: TaskFile): string {
  return `tasks of ${id}`;
}

/** Guards a task's entries in a file, and their absence. `loads` are globs of files that count as a whole. */
export function taskStep(format: TaskFile, file: string, name: string, loads: string[] = []): Hop {
  return settingsStep(file, name, [[sectionKey(format), name]], loads);
}

/** The same for a file that others read too, by key paths. */
export function settingsStep(file: string, name: string, keys: string[][], loads: string[] = []): Hop {
  return { kind: "step", step: { kind: "task", file, name, exists: true, keys, loads } };
}

/** The commands for `detect`, by the usual names of the tasks that a project has. */
export function usualTasks(program: string, names: string[]): { tests?: string; lint?: string } {
  const first = (...usual: string[]): string | undefined =>
    usual.find((name) => names.includes(name))?.replace(/^/, `${program} `);
  return { tests: first("test", "tests", "check"), lint: first("lint") };
}
