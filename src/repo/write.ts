import { mkdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { isRunning } from "./machine.ts";
import { listFolder, readIfThere } from "./read.ts";

/** Git adds ".lock" to the name of a draft while it writes to it. */
const DRAFT_NAME = /\.(\d{1,10})\.goalcheck-tmp(?:\.lock)?$/;

/** A claim that outlasts these was left by a run that died. */
const MOST_TURNS = 100;
const LONGEST_PAUSE_MS = 50;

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

/** Writes a file only if it still holds what it held, or with null is still absent. Of several runs at once, one does. */
export function replaceAtomically(path: string, expected: string | null, content: string): boolean {
  const draft = draftOf(path);
  const isRival = (name: string): boolean =>
    name.startsWith(`.${basename(path)}.`) && isTemporary(name) && name !== basename(draft);
  sweepDrafts(dirname(path));
  try {
    // A draft is also a claim: whoever sees another's steps back for a moment.
    for (let turn = 1; ; turn++) {
      writeFileSync(draft, content);
      if (turn === MOST_TURNS || !listFolder(dirname(path)).some(isRival)) break;
      rmSync(draft);
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, Math.random() * LONGEST_PAUSE_MS);
    }
    if ((readIfThere(path)?.toString() ?? null) !== expected) return false;
    renameSync(draft, path);
    return true;
  } finally {
    rmSync(draft, { force: true });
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

/** Whether a file is a draft that some run has not finished with. */
export function isTemporary(path: string): boolean {
  return basename(path).startsWith(".") && DRAFT_NAME.test(path);
}

/** Removes the drafts of runs that were killed, once for each folder. */
export function sweepDrafts(folder: string): void {
  if (swept.has(folder)) return;
  swept.add(folder);
  for (const name of listFolder(folder).filter(isTemporary)) {
    if (!isRunning(writerOf(name))) rmSync(join(folder, name), { recursive: true, force: true });
  }
}

function writerOf(draft: string): number {
  return Number(DRAFT_NAME.exec(draft)?.[1]);
}
