import { join } from "node:path";
import type { Lock } from "../lock/schema.ts";
import { canonicalText, sha256 } from "../repo/digest.ts";
import { listFolder, readIfThere } from "../repo/read.ts";
import { keep, readLatest, readRecord, writeRecord } from "./records.ts";
import { readableFolders, type Store } from "./store.ts";

/** How a lock came to this clone. */
export interface Arrival {
  isFrozenHere: boolean;
  branch: string | null;
  /** See `Store.worktree`. */
  worktree: string;
  /** The ignore rules of this user and this clone at the time. */
  localIgnore: string[];
}

/** The memory of a lock, by which deleting, editing or re-creating it shows. */
export interface Seal extends Arrival {
  id: string;
  goal: string;
  digest: string;
  isClosed: boolean;
}

export function readSeals(store: Store): Seal[] {
  const seals = new Map<string, Seal>();
  for (const folder of readableFolders(store)) {
    for (const name of listFolder(join(folder, "seals"))) {
      const seal = readRecord<Seal>(folder, `seals/${name}`);
      if (seal && name === `${seal.id}.json` && !seals.has(seal.id)) seals.set(seal.id, seal);
    }
  }
  return [...seals.values()];
}

export function sealLock(store: Store, lock: Lock, { isFrozenHere, branch, worktree, localIgnore }: Arrival): Seal {
  const text = canonicalText(lock);
  const facts = { id: lock.id, goal: lock.goal, digest: sha256(text), isClosed: lock.closed !== null };
  // Another run may come upon a new lock just before its freeze has sealed it.
  const earlier = readLatest<Seal>(store, `seals/${lock.id}.json`);
  if (earlier?.isFrozenHere && earlier.digest === facts.digest && !isFrozenHere) return earlier;
  const seal = { ...facts, isFrozenHere, branch, worktree, localIgnore };
  if (keep(store, `locks/${seal.digest}.json`, text)) writeRecord(store, `seals/${lock.id}.json`, seal);
  return seal;
}

/** The lock as it was sealed, and the file that holds it; null when that copy is lost or damaged. */
export function sealedCopy(store: Store, { digest }: Seal): { lock: Lock; file: string } | null {
  for (const folder of readableFolders(store)) {
    const file = join(folder, "locks", `${digest}.json`);
    const bytes = readIfThere(file);
    if (bytes && sha256(bytes) === digest) return { lock: JSON.parse(bytes.toString()), file };
  }
  return null;
}

export function closeSeal(store: Store, seal: Seal): void {
  writeRecord(store, `seals/${seal.id}.json`, { ...seal, isClosed: true });
}
