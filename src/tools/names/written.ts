import { statSync } from "node:fs";
import fastGlob from "fast-glob";

const LARGEST_REPORT_BYTES = 2 ** 27;
const NO_REPORTS = ["**/node_modules/**"];

export function reportsIn(cwd: string, globs: string[]): string[] {
  const options = { cwd, absolute: true, followSymbolicLinks: false, suppressErrors: true, ignore: NO_REPORTS };
  return globs.length > 0 ? fastGlob.sync(globs, options).sort() : [];
}

/** Notes the state of some files. The result lists those that have been written since. */
export function watchFiles(list: () => string[]): () => string[] {
  const before = new Map(list().map((path) => [path, stampOf(path)]));
  return () => [...new Set(list())].filter((path) => ![null, before.get(path)].includes(stampOf(path)));
}

/** Null for what is not a file that can be read. */
function stampOf(path: string): string | null {
  try {
    const stats = statSync(path, { bigint: true });
    const isReadable = stats.isFile() && stats.size <= LARGEST_REPORT_BYTES;
    return isReadable ? `${stats.ino} ${stats.size} ${stats.ctimeNs}` : null;
  } catch {
    return null;
  }
}
