import { loadMatcher } from "../protect/roles.ts";
import { type Identity, standsFor } from "../repo/identity.ts";
import type { RawChange } from "../repo/objects.ts";
import type { Snapshot } from "../repo/snapshot.ts";
import { lockPathOf } from "./lock.ts";
import type { Protection, StartFile } from "./schema.ts";

export interface Start {
  goal: string;
  /** The tree once the criteria have run. */
  snapshot: Snapshot;
  /** How HEAD differs from the base. */
  committed: RawChange[];
  /** What the criteria wrote to, and of that what they made. */
  touched: Set<string>;
  made: Set<string>;
  protection: Protection;
}

export interface StartFiles {
  startFiles: Record<string, StartFile>;
  outputs: string[];
  /** Protected files whose frozen version no commit holds. */
  uncommitted: string[];
}

/** Records how the tree differs from the base commit at the freeze, so that none of it is taken for the work. */
export function startFilesFor({ goal, snapshot, committed, touched, made, protection }: Start): StartFiles {
  const profiles = Object.values(protection.profiles);
  const isLoaded = loadMatcher(profiles);
  const hasFormatter = profiles.some(({ rewritesSources }) => rewritesSources);
  const inHead = new Map(committed.map((change) => [change.path, change]));
  const isUntracked = (path: string): boolean => snapshot.differences.get(path)?.base === null && !inHead.has(path);
  const isOutput = (path: string): boolean =>
    made.has(path) || (touched.has(path) && isUntracked(path) && !hasFormatter && !isLoaded(path));

  const startFiles = new Map<string, StartFile>();
  const uncommitted: string[] = [];
  for (const path of new Set([...snapshot.differences.keys(), ...inHead.keys()])) {
    if (path === goal || path === lockPathOf(goal) || isOutput(path) || snapshot.leftOut.has(path)) continue;
    const difference = snapshot.differences.get(path);
    const head = inHead.get(path);
    const base = difference ? difference.base : (head?.before ?? null);
    const now: Identity | null = difference ? difference.now : base === null ? null : { id: base, aliases: [] };
    const inCommit = head ? head.after : base;
    const isCommitted = standsFor(now, inCommit);
    const pointed = now?.pointer === inCommit ? { pointer: now.pointer } : {};
    startFiles.set(path, { base, frozen: now?.id ?? null, also: isCommitted ? [] : [inCommit], ...pointed });

    const isProtected = Object.hasOwn(protection.frozen, path) || Object.hasOwn(protection.guarded, path);
    if (isProtected && !isCommitted && !difference?.isIgnored) uncommitted.push(path);
  }
  const isProtectedByName = (path: string): boolean => isLoaded(path) || Object.hasOwn(protection.frozen, path);
  const outputs = [...touched].filter((path) => isOutput(path) || isProtectedByName(path)).sort();
  return { startFiles: Object.fromEntries(startFiles), outputs, uncommitted };
}
