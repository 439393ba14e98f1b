import { accessSync, constants, lstatSync, mkdirSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { isAbsolute, join } from "node:path";
import { homeFolder } from "../repo/home.ts";
import type { Repository } from "../repo/repository.ts";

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

export function openStore({ commonFolder }: Repository, configured = process.env.XDG_STATE_HOME): Store {
  const states = configured && isAbsolute(configured) ? configured : join(homeFolder(), ".local/state");
  // Git writes this file once. Its time tells a new clone from one that stood at the same path before.
  const madeAt = statSync(join(commonFolder, "description"), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const clone = fingerprint(`${commonFolder}\0${Math.floor(madeAt)}`);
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

/** FNV-1a. It only has to tell clones apart, and loading node:crypto is a good part of what an idle hook may cost. */
function fingerprint(text: string): string {
  let hash = 0xcbf29ce484222325n;
  for (const byte of Buffer.from(text)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(16).padStart(16, "0");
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
