import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";

const TEMPORARY_SUFFIX = ".goalcheck-tmp";

/** A reader sees the old content or the new, never a part. */
export function writeAtomically(path: string, content: string | Uint8Array, mode?: number): void {
  const temporary = join(dirname(path), `.${basename(path)}.${process.pid}${TEMPORARY_SUFFIX}`);
  mkdirSync(dirname(path), { recursive: true });
  try {
    writeFileSync(temporary, content, { mode });
    renameSync(temporary, path);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}

/** Whether a file is one that `writeAtomically` has not finished with. */
export function isTemporary(path: string): boolean {
  return path.endsWith(TEMPORARY_SUFFIX);
}
