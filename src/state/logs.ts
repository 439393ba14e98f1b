import { mkdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { isFull } from "../repo/machine.ts";
import { listFolder } from "../repo/read.ts";
import { clearWayTo } from "../repo/write.ts";
import type { Store } from "./store.ts";

const RUNS_KEPT = 20;
/** Longer than any run that may still be writing to its logs. */
const SAFE_AGE_MS = 6 * 3_600_000;

/** A new folder for the logs of one run, in place of the oldest; null when there is nowhere to keep it. */
export function newLogFolder(store: Store): string | null {
  const writable = store.writable();
  if (!writable) return null;
  const logs = join(writable, "logs");
  try {
    const folder = join(logs, `${new Date().toISOString().replace(/[:.]/g, "")}-${process.pid}`);
    clearWayTo(writable, join(folder, "log"));
    const runs = listFolder(logs).sort();
    // In batches, so that most runs have nothing to clear away.
    for (const name of runs.length > 2 * RUNS_KEPT ? runs.slice(0, -RUNS_KEPT) : []) {
      if (isFinished(join(logs, name))) rmSync(join(logs, name), { recursive: true, force: true });
    }
    if (!isFull(writable)) {
      mkdirSync(folder, { recursive: true });
      return folder;
    }
  } catch {
    // The logs then go to the run's temporary folder.
  }
  store.isDegraded = true;
  return null;
}

function isFinished(folder: string): boolean {
  try {
    process.kill(Number(folder.split("-").at(-1)), 0);
    return Date.now() - statSync(folder).mtimeMs > SAFE_AGE_MS;
  } catch {
    return true;
  }
}
