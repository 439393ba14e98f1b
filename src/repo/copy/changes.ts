import { execFile } from "node:child_process";
import { rmSync, statSync, writeFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { splitNul } from "../git.ts";
import { walk } from "./entries.ts";

/** What `find` says of an entry that is closed to this user, or went away while it looked. */
const OUT_OF_REACH = /: (?:Permission denied|No such file or directory)$/;

/** Makes a file whose time lies between every write so far and every write to come, by the file system's own clock. */
export async function setMark(mark: string): Promise<void> {
  const stamp = (file: string): bigint => {
    rmSync(file, { force: true });
    writeFileSync(file, "");
    return statSync(file, { bigint: true }).mtimeNs;
  };
  const time = stamp(mark);
  while (stamp(`${mark}.later`) === time) await setTimeout(1);
  rmSync(`${mark}.later`);
}

/**
 * The files, links and folders that were written, made, moved or given other permissions since a mark. A folder counts
 * when an entry came or went. It goes by ctime, which no program can set back, and leaves out git's own folders.
 */
export async function changedSince(mark: string, roots: string[]): Promise<string[]> {
  if (roots.length === 0) return [];
  // The `find` of Windows is another program.
  return (process.platform === "win32" ? null : await askFind(mark, roots)) ?? walkChanges(mark, roots);
}

/** Several times faster than Node. Null where there is no such `find`, as in BusyBox. */
function askFind(mark: string, roots: string[]): Promise<string[] | null> {
  const args = [...roots, "-name", ".git", "-prune", "-o", "-cnewer", mark, "-print0"];
  const options = { env: { PATH: `/usr/bin:/bin:${process.env.PATH}`, LC_ALL: "C" }, maxBuffer: Infinity };
  return new Promise((resolve) => {
    execFile("find", args, options, (error, stdout, stderr) => {
      const complaints = stderr.trim().split("\n");
      const isWhole = !error || (error.code === 1 && complaints.every((line) => OUT_OF_REACH.test(line)));
      resolve(isWhole ? splitNul(stdout) : null);
    });
  });
}

export function walkChanges(mark: string, roots: string[]): string[] {
  const since = statSync(mark).mtimeMs;
  const changed: string[] = [];
  for (const root of roots) {
    walk(root, (path, { ctimeMs }) => {
      if (/[/\\]\.git$/.test(path)) return false;
      if (ctimeMs > since) changed.push(path);
      return true;
    });
  }
  return changed;
}
