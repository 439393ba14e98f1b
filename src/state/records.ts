import { readFileSync } from "node:fs";
import { join } from "node:path";
import { sha256 } from "../repo/digest.ts";
import { clearWayTo, writeAtomically } from "../repo/write.ts";
import { readableFolders, type Store } from "./store.ts";

const STATE_VERSION = 1;

/** False when it could not be kept. State only adds to what the lock says, so that is no reason to stop. */
export function keep(store: Store, name: string, content: string | Uint8Array): boolean {
  const folder = store.writable();
  if (!folder) return false;
  try {
    clearWayTo(folder, join(folder, name));
    writeAtomically(join(folder, name), content);
    return true;
  } catch {
    store.isDegraded = true;
    return false;
  }
}

/** Records carry a checksum, so that a damaged one reads as absent and never as something else. */
export function writeRecord(store: Store, name: string, data: unknown): boolean {
  const checksum = sha256(JSON.stringify(data));
  return keep(store, name, JSON.stringify({ stateVersion: STATE_VERSION, checksum, data }));
}

export function readRecord<Data>(folder: string, name: string): Data | null {
  try {
    const { stateVersion, checksum, data } = JSON.parse(readFileSync(join(folder, name), "utf8"));
    return stateVersion === STATE_VERSION && checksum === sha256(JSON.stringify(data)) ? data : null;
  } catch {
    return null;
  }
}

/** The record as this process last wrote it, or else as the state folder has it. */
export function readLatest<Data>(store: Store, name: string): Data | null {
  const folders = readableFolders(store);
  const ordered = folders.length > 1 && store.writable() === store.standIn ? folders.toReversed() : [store.home];
  return ordered.map((folder) => readRecord<Data>(folder, name)).find((data) => data !== null) ?? null;
}
