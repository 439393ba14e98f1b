/** What tells one clone from another. None of it is written into the repository. */
export interface Clone {
  /** The git folder that its work trees share. */
  path: string;
  /** That folder's inode and time of birth. A move on one disk keeps them, and no copy does. Null when not known. */
  inode: string | null;
  /** When git wrote its `description`, or 0. A move to another disk keeps it, and so does `cp -a`. */
  madeAtMs: number;
}

/** What a state folder says of the clone that it belongs to. */
export interface Owner extends Clone {
  /** By `Worktree.key`: the name under which the work tree's records are kept. */
  worktrees: Record<string, string>;
}

export interface Worktree {
  /** It stays the same when the work tree moves. */
  key: string;
  root: string;
}

export const MAIN_WORKTREE = "main";

/** Whether a state folder is this clone's. `cloneAt` says what stands at a path now. */
export function isOwner(clone: Clone, owner: Clone, cloneAt: (path: string) => Clone | null): boolean {
  if (owner.inode === clone.inode) return true;
  if (owner.madeAtMs !== clone.madeAtMs) return false;
  if (owner.path === clone.path) return owner.madeAtMs !== 0 || owner.inode === null;

  // Of a clone and its exact copy, the one that is still in its place is the original.
  const there = cloneAt(owner.path);
  const hasStayed = there !== null && (there.inode === owner.inode || there.madeAtMs === owner.madeAtMs);
  return owner.madeAtMs !== 0 && !hasStayed;
}

/** The names for a new state folder, best first. The first is also where the first release looks. */
export function folderNames({ path, inode, madeAtMs }: Clone): [string, string] {
  return [fingerprint(`${path}\0${madeAtMs}`), fingerprint(`${path}\0${madeAtMs}\0${inode}`)];
}

/** The first release noted no owner, but a folder's name confirms a guess at it. */
export function ownerByName(name: string, guesses: Owner[]): Owner | null {
  return guesses.find((guess) => folderNames(guess)[0] === name) ?? null;
}

/** A work tree goes by the path at which it was first seen, unless another had that path before. */
export function withWorktree(known: Owner["worktrees"], { key, root }: Worktree): Owner["worktrees"] {
  if (Object.hasOwn(known, key)) return known;
  return { ...known, [key]: Object.values(known).includes(root) ? `${root}#${key}` : root };
}

/** FNV-1a. It only has to tell clones apart, and loading node:crypto is a good part of what an idle hook may cost. */
function fingerprint(text: string): string {
  let hash = 0xcbf29ce484222325n;
  for (const byte of Buffer.from(text)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(16).padStart(16, "0");
}
