import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { sha256 } from "../digest.ts";
import { isRunning, pidSpace } from "../machine.ts";
import { listFolder } from "../read.ts";
import { statEntry } from "./entries.ts";

/** Whether a process of another container or machine still runs cannot be told, so its claim lapses. */
const FOREIGN_CLAIM_MS = 24 * 3_600_000;

const held = new Set<string>();

/** A folder on the shelf that holds one copy, and is this process's alone until it is released. */
export interface Slot {
  folder: string;
  release(): void;
}

/** The names of a work tree's slots start with this. */
export function slotPrefix(root: string): string {
  return sha256(root).slice(0, 12);
}

/** The first free slot of a series. A run on its own gets the same one each time, which keeps build caches valid. */
export function claimFirst(series: string): Slot {
  for (let number = 0; ; number++) {
    const slot = claim(`${series}-${number}`);
    if (slot) return slot;
  }
}

/** Null when the slot is in use. Whoever sees another's claim beside their own steps back, so two never hold it. */
export function claim(folder: string): Slot | null {
  const claims = join(dirname(folder), "claims");
  const prefix = `${basename(folder)}@`;
  const own = join(claims, `${prefix}${pidSpace()}-${process.pid}`);
  if (held.has(folder)) return null;
  mkdirSync(claims, { recursive: true });
  writeFileSync(own, "");
  held.add(folder);
  function release(): void {
    held.delete(folder);
    rmSync(own, { force: true });
  }
  const others = listFolder(claims).flatMap((name) => (name.startsWith(prefix) ? join(claims, name) : []));
  if (!others.some((other) => other !== own && stands(other))) return { folder, release };
  release();
  return null;
}

/** A claim that has lapsed is removed. */
function stands(file: string): boolean {
  const [, space, pid] = /@(\w+)-(\d+)$/.exec(file) ?? [];
  const age = Date.now() - (statEntry(file)?.mtimeMs ?? 0);
  if (space === pidSpace() ? isRunning(Number(pid)) : age < FOREIGN_CLAIM_MS) return true;
  rmSync(file, { force: true });
  return false;
}
