import { chmodSync, existsSync, readdirSync, renameSync, rmdirSync, rmSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { errorCode, UserError } from "../errors.ts";
import type { Repository } from "../repo/repository.ts";
import { writeAtomically } from "../repo/write.ts";
import { followLinks } from "./files.ts";
import { type Receipt, readReceipt, saveReceipt } from "./receipt.ts";
import type { Change, Edit, Replacement } from "./targets/target.ts";

/** Turns the removal of an entry into the file's very bytes from before, if nothing else has changed since. */
export function withOriginal(repository: Repository, change: Change): Change {
  if (change.kind !== "edit") return change;
  const known = readReceipt(repository).originals[followLinks(resolve(repository.root, change.file))];
  return known?.undone === change.after ? { ...change, after: known.original } : change;
}

export function applyChanges(repository: Repository, changes: Change[], isRemoval: boolean): void {
  const receipt = readReceipt(repository);
  for (const change of changes) {
    const path = resolve(repository.root, change.file);
    try {
      if (change.kind === "move") renameSync(path, resolve(repository.root, change.to));
      else if (change.kind === "bytes") replace(path, change);
      else if (isRemoval) undo(followLinks(path), change, receipt);
      else install(followLinks(path), change, receipt);
    } catch (error) {
      if (!errorCode(error)) throw error;
      const remedy = "Check the permissions of its folder and the free space, then try again.";
      throw new UserError(`${change.file} cannot be written (${errorCode(error)}).`, remedy, { path: change.file });
    } finally {
      saveReceipt(repository, receipt);
    }
  }
}

function install(path: string, edit: Edit, receipt: Receipt): void {
  if (edit.undone !== undefined && edit.undone !== edit.before) {
    receipt.originals[path] = { undone: edit.undone, original: edit.before };
  }
  let folder = dirname(path);
  while (!existsSync(folder)) folder = dirname(folder);
  if (isEmpty(folder)) receipt.emptyFolders.push(folder);
  write(path, edit);
}

function undo(path: string, edit: Edit, receipt: Receipt): void {
  write(path, edit);
  delete receipt.originals[path];
  for (let folder = dirname(path); isEmpty(folder); folder = dirname(folder)) {
    if (receipt.emptyFolders.includes(folder)) {
      receipt.emptyFolders = receipt.emptyFolders.filter((other) => other !== folder);
      return;
    }
    rmdirSync(folder);
  }
}

function replace(path: string, { before, after }: Replacement): void {
  if (after === null) {
    rmSync(path);
    if (isEmpty(dirname(path))) rmdirSync(dirname(path));
  } else if (!before?.equals(after)) writeAtomically(path, after);
}

function write(path: string, { before, after, makesExecutable }: Edit): void {
  if (after === null) {
    rmSync(path, { force: true });
    return;
  }
  const oldMode = statSync(path, { throwIfNoEntry: false })?.mode;
  if (after !== before) writeAtomically(path, after, oldMode ?? (makesExecutable ? 0o777 : 0o666));
  if (oldMode === undefined) return;
  // The umask has narrowed the mode of the new file.
  const mode = makesExecutable ? oldMode | 0o100 : oldMode;
  if (statSync(path).mode !== mode) chmodSync(path, mode);
}

function isEmpty(folder: string): boolean {
  return readdirSync(folder).length === 0;
}
