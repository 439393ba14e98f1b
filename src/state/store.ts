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
  /**
   * Where a run that cannot write there keeps what it can. One sandbox shares only the project with the hook, and
   * another shares the temporary folder and locks git's.
   */
  standIns: string[];
  /** The name of this work tree in the records. Unlike its path, it outlasts a move. */
  worktree: string;
  /** Its name in git's folder, which a run knows even where it cannot read the state folder. */
  worktreeInGit: string;
  /** The first of all these that takes writes, if any does. */
  writable(): string | null;
  /** The first of the stand-ins that does. */
  spare(): string | null;
  /** Whether a write has gone astray: to a stand-in, or nowhere. */
  isDegraded: boolean;
}

export function openStore(repository: Repository, configured = process.env.XDG_STATE_HOME): Store {
  const states = configured && isAbsolute(configured) ? configured : join(homeFolder(), ".local/state");
  const clone = cloneAt(repository.commonFolder) ?? { path: repository.commonFolder, inode: "", madeAtMs: 0 };
  const home = findFolder(join(states, "goalcheck"), "", clone);
  const standIns = [repository.commonFolder, tmpdir()].map((parent) => findFolder(parent, "goalcheck-state-", clone));
  const worktree = worktreeOf(repository);
  const known = [...standIns, home].flatMap((folder) => Object.entries(folder.owner?.worktrees ?? {}));
  const owner = { ...clone, worktrees: withWorktree(Object.fromEntries(known), worktree) };
  const firstWritable = (folders: StateFolder[]): string | null =>
    folders.find((folder) => takesWrites(folder, owner))?.path ?? null;
  let writable: string | null | undefined;

  const store: Store = {
    home: home.path,
    standIns: standIns.map(({ path }) => path),
    worktree: owner.worktrees[worktree.key] ?? worktree.root,
    worktreeInGit: worktree.key,
    isDegraded: false,
    writable(): string | null {
      writable ??= firstWritable([home, ...standIns]);
      store.isDegraded ||= writable !== store.home;
      return writable;
    },
    spare: () => firstWritable(standIns),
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
export function readableFolders({ home, standIns }: Store): string[] {
  return [home, ...standIns.filter(isOurs)];
}
