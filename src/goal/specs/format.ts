import { posix } from "node:path";
import { type Dialect, readOtherDocument, type Source } from "../dialects/dialect.ts";
import type { Part } from "../part.ts";
import { readRequirements } from "./requirements.ts";
import { readTaskList } from "./task-list.ts";

/** The dialect of a spec tool. Its tasks are frozen word for word, and the project's own checks back them. */
export interface SpecFormat extends Dialect {
  /** Globs of where the tool keeps its files, from a project's folder. */
  places: string[];
  /** What tells its files from others of the same name. */
  mark?: RegExp;
  /** Matches the text of a file that has work left. It only serves to find the goal, so it may be rough. */
  unfinished: RegExp;
  /** Where the tool may move the goal: the file or folder that moves, and globs of the goal's new path. */
  moves?(path: string): { from: string; to: string[] } | null;
}

const BOX = /^\s*[-*+] \[.?\](?:\\?\*)? \*{0,2}/;
export const OPEN_BOX = /^\s*[-*+] \[[ ~-]\](?!\\?\*)/m;
export const OPEN_FLAG = /"(?:passes|passed|done|completed)": *false|"status": *"(?!done|complete|pass|cancel|defer)/i;

/** A task list and the files of requirements that go with it. The goal may be any of them, and is read first. */
export function readTasksAndRequirements({ document, origin }: Source, others: string[]): Part[] {
  const documents = others
    .filter((path) => path !== document.path)
    .flatMap((path) => readOtherDocument(origin, path) ?? []);
  return [document, ...documents].map(({ path, blocks }) =>
    (posix.basename(path).toLowerCase() === "tasks.md" ? readTaskList : readRequirements)(blocks, {
      ...origin,
      file: path,
    }),
  );
}

/** Whether a file of this name, wherever it lies, has such a line. */
export function hasLine({ document: { path, lines } }: Source, name: string, line: RegExp): boolean {
  return posix.basename(path).toLowerCase() === name && lines.some((text) => line.test(text));
}

/** Whether a file named tasks.md numbers some of its boxes in this way. */
export function hasTasks(source: Source, id: RegExp): boolean {
  return hasLine(source, "tasks.md", new RegExp(BOX.source + id.source));
}
