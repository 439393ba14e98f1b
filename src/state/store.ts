import { accessSync, constants, mkdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { isAbsolute, join } from "node:path";
import { homeFolder } from "../repo/home.ts";
import type { Repository } from "../repo/repository.ts";
import { clearWayTo, writeAtomically } from "../repo/write.ts";
import { type Owner, withWorktree } from "./clone.ts";
import { cloneAt, findFolder, isOurs, OWNER_FILE, type StateFolder, worktreeOf } from "./folders.ts";

/** What goalcheck remembers of one clone, outside the repository. */
export interface Store {
  /** The state folder proper. */
  home: string;
  /** Where a run that cannot write there, as in a sandbox, keeps what it can. */
  standIn: string;
  /** The name of this work tree in the records. Unlike its path, it outlasts a move. */
  worktree: string;
  /** The first of the two that takes writes, if any does. */
  writable(): string | null;
  /** Whether a write has gone astray: to the stand-in, or nowhere. */
  isDegraded: boolean;
}

export function openStore(repository: Repository, configured = process.env.XDG_STATE_HOME): Store {
  const states = configured && isAbsolute(configured) ? configured : join(homeFolder(), ".local/state");
  const clone = cloneAt(repository.commonFolder) ?? { path: repository.commonFolder, inode: "", madeAtMs: 0 };
  const home = findFolder(join(states, "goalcheck"), "", clone);
  const standIn = findFolder(tmpdir(), "goalcheck-state-", clone);
  const worktree = worktreeOf(repository);
  const owner = {
    ...clone,
    worktrees: withWorktree({ ...standIn.owner?.worktrees, ...home.owner?.worktrees }, worktree),
  };
  let writable: string | null | undefined;

  const store: Store = {
    home: home.path,
    standIn: standIn.path,
    worktree: owner.worktrees[worktree.key] ?? worktree.root,
    isDegraded: false,
    writable(): string | null {
      writable ??= [home, standIn].find((folder) => takesWrites(folder, owner))?.path ?? null;
      store.isDegraded ||= writable !== store.home;
      return writable;
    },
  };
  return store;
}

function takesWrites(folder: StateFolder, owner: Owner): boolean {
  try {
    clearWayTo(folder.path, join(folder.path, OWNER_FILE));
    mkdirSync(folder.path, { recursive: true, mode: 0o700 });
    accessSync(folder.path, constants.W_OK);
  } catch {
    return false;
  }
  if (JSON.stringify(folder.owner) !== JSON.stringify(owner)) noteOwner(folder.path, owner);
  return true;
}

function noteOwner(folder: string, owner: Owner): void {
  try {
    writeAtomically(join(folder, OWNER_FILE), JSON.stringify(owner));
  } catch {
    // The folder is still found by its name.
  }
}

/** The folders to read from, the state folder first. */
export function readableFolders({ home, standIn }: Store): string[] {
  return isOurs(standIn) ? [home, standIn] : [home];
}
