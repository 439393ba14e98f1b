import { utimesSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { copyFile, readIfMentions, type Transfer } from "./bulk.ts";
import { ifReachable, setTimes, statEntry } from "./entries.ts";
import { counterpart } from "./places.ts";
import type { Plan } from "./plan.ts";
import { mayRepoint, repointBytes } from "./repoint.ts";

/** CMake's objects depend on this file. It holds the paths that are compiled into them. */
const COMPILER_FLAGS = "flags.make";

/** Copies one file, so that the paths of the machine's set-up in it lead into the copy. */
export function transfer(file: Transfer, plan: Plan): void {
  const { from, to } = file;
  const { moves } = plan;
  const bytes = readIfMentions(file, [...moves.keys()]);
  const text = bytes && mayRepoint(from, plan.places, () => plan.ignored.covers(from)) && repointBytes(bytes, moves);
  if (!text) {
    copyFile(from, to);
    return;
  }
  const stats = statEntry(from);
  writeFileSync(to, text, { mode: stats?.mode, flag: "wx" });
  if (basename(from) !== COMPILER_FLAGS) setTimes(to, stats);
  plan.record.rewritten.push(from);
}

/**
 * Cargo compiles again only what is newer than its last build. A source that comes back with its old time would leave
 * an experiment's version in the compiled files that the copy keeps.
 */
export function outdateKeptBuilds({ files, ignored }: Plan): void {
  const now = new Date();
  for (const { from, to } of files.values()) {
    if (from.endsWith(".rs") || !ignored.covers(from)) ifReachable(() => utimesSync(to, now, now));
  }
}

export function keepFolderTimes({ visited, places }: Plan): void {
  for (const folder of visited) setTimes(counterpart(folder, places), statEntry(folder));
}
