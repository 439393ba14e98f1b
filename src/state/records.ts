import { join } from "node:path";
import { sha256 } from "../repo/digest.ts";
import { readIfThere } from "../repo/read.ts";
import { clearWayTo, writeAtomically } from "../repo/write.ts";
import { readableFolders, type Store } from "./store.ts";

const STATE_VERSION = 1;

/** False when it could not be kept. State only adds to what the lock says, so that is no reason to stop. */
export function keep(store: Store, name: string, content: string | Uint8Array): boolean {
  const isKept = keepIn(store.writable(), name, content);
  store.isDegraded ||= !isKept;
  return isKept;
}

export function keepIn(folder: string | null, name: string, content: string | Uint8Array): boolean {
  if (!folder) return false;
  try {
    // Replacing a file makes many disks write it out at once, which costs far more than reading it.
    if (readIfThere(join(folder, name))?.equals(Buffer.from(content))) return true;
    clearWayTo(folder, join(folder, name));
    writeAtomically(join(folder, name), content);
    return true;
  } catch {
    return false;
  }
}

export function writeRecord(store: Store, name: string, data: unknown): boolean {
  return keep(store, name, recordOf(data));
}

/** A second copy, which outlasts the state folder. */
export function writeSpareRecord(store: Store, name: string, data: unknown): void {
  keepIn(store.spare(), name, recordOf(data));
}

/** Records carry a checksum, so that a damaged one reads as absent and never as something else. */
export function recordOf(data: unknown): string {
  const text = JSON.stringify(data);
  return `{"stateVersion":${STATE_VERSION},"checksum":"${sha256(text)}","data":${text}}`;
}

export function readRecord<Data>(folder: string, name: string): Data | null {
  try {
    const { stateVersion, checksum, data } = JSON.parse(readIfThere(join(folder, name))?.toString() ?? "{}");
    return stateVersion === STATE_VERSION && checksum === sha256(JSON.stringify(data)) ? data : null;
  } catch {
    return null;
  }
}

/** The record as this process last wrote it, or else as the state folder has it, or else a stand-in. */
export function readLatest<Data>(store: Store, name: string): Data | null {
  const folders = readableFolders(store);
  const written = folders.length > 1 ? store.writable() : null;
  for (const folder of new Set([written ?? store.home, ...folders])) {
    const data = readRecord<Data>(folder, name);
    if (data !== null) return data;
  }
  return null;
}
