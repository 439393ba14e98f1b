import { accessSync, constants, lstatSync, mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { isAbsolute, join } from "node:path";
import { sha256 } from "../repo/digest.ts";
import type { Repository } from "../repo/repository.ts";
import { writeAtomically } from "../repo/write.ts";

const STATE_VERSION = 1;

/** What goalcheck remembers of one clone, outside the repository. */
export interface Store {
  /** The state folder proper. */
  home: string;
  /** Where a run that cannot write there, as in a sandbox, keeps what it can. */
  standIn: string;
  /** The first of the two that takes writes, if any does. */
  writable(): string | null;
  /** Whether a write has gone astray: to the stand-in, or nowhere. */
  isDegraded: boolean;
}

export function openStore({ commonFolder }: Repository): Store {
  const configured = process.env.XDG_STATE_HOME;
  const states = configured && isAbsolute(configured) ? configured : join(homedir(), ".local/state");
  // Git writes this file once. Its time tells a new clone from one that stood at the same path before.
  const madeAt = statSync(join(commonFolder, "description"), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const clone = sha256(`${commonFolder}\0${Math.floor(madeAt)}`).slice(0, 16);
  let writable: string | null | undefined;

  const store: Store = {
    home: join(states, "goalcheck", clone),
    standIn: join(tmpdir(), `goalcheck-state-${clone}`),
    isDegraded: false,
    writable(): string | null {
      writable ??= [store.home, store.standIn].find(takesWrites) ?? null;
      store.isDegraded ||= writable !== store.home;
      return writable;
    },
  };
  return store;
}

function takesWrites(folder: string): boolean {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    accessSync(folder, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/** The folders to read from, the state folder first. Anyone can make a folder in /tmp, so ours must be our own. */
export function readableFolders({ home, standIn }: Store): string[] {
  try {
    const owner = lstatSync(standIn).uid;
    return owner === (process.getuid?.() ?? owner) ? [home, standIn] : [home];
  } catch {
    return [home];
  }
}

export function listFolder(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

export function readIfThere(file: string): Buffer | null {
  try {
    return readFileSync(file);
  } catch {
    return null;
  }
}

/** False when it could not be kept. State only adds to what the lock says, so that is no reason to stop. */
export function keep(store: Store, name: string, content: string | Uint8Array): boolean {
  const folder = store.writable();
  try {
    if (folder) writeAtomically(join(folder, name), content);
    return folder !== null;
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
