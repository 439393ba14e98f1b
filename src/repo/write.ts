import { mkdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { isRunning } from "./machine.ts";
import { DRAFT_NAME, isTemporary } from "./paths.ts";
import { listFolder } from "./read.ts";

const swept = new Set<string>();

/** A reader sees the old content or the new, never a part. */
export function writeAtomically(path: string, content: string | Uint8Array, mode?: number): void {
  const draft = draftOf(path);
  mkdirSync(dirname(path), { recursive: true });
  sweepDrafts(dirname(path));
  try {
    writeFileSync(draft, content, { mode });
    renameSync(draft, path);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}

/** For a folder that is goalcheck's alone: removes a folder where a file is to go, and a file where a folder is. */
export function clearWayTo(ownFolder: string, file: string): void {
  const way = [file];
  for (let folder = dirname(file); folder.length >= ownFolder.length; folder = dirname(folder)) way.unshift(folder);
  for (const path of way) {
    const isFolder = statSync(path, { throwIfNoEntry: false })?.isDirectory();
    if (isFolder === (path === file)) rmSync(path, { recursive: true, force: true });
  }
}

/** Where this process prepares the next content of a file. */
export function draftOf(path: string): string {
  return join(dirname(path), `.${basename(path)}.${process.pid}.goalcheck-tmp`);
}

/** Removes the drafts of runs that were killed, once for each folder. */
export function sweepDrafts(folder: string): void {
  if (swept.has(folder)) return;
  swept.add(folder);
  for (const name of listFolder(folder).filter(isTemporary)) {
    if (!isRunning(writerOf(name))) rmSync(join(folder, name), { recursive: true, force: true });
  }
}

export function writerOf(draft: string): number {
  return Number(DRAFT_NAME.exec(draft)?.[1]);
}
