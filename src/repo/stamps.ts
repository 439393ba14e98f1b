import { readdirSync, type Stats } from "node:fs";
import { sep } from "node:path";
import { realPathOf } from "./copy/entries.ts";
import { decodeNames, onDisk } from "./raw-names.ts";
import { lstatIfThere, stampOf } from "./scan/inspect.ts";

/** Looking at more entries than this takes seconds, as when a link leads to a whole disk. */
const MOST_ENTRIES = 400_000;

/** By absolute path, a text that changes whenever the entry does. A folder's does not change with what it holds. */
export type Stamps = Map<string, string>;

export interface Listing {
  stamps: Stamps;
  /** The files whose last change is no older than the time that was asked about. */
  recent: string[];
}

export interface ListingRules {
  isLeftOut(path: string, name: string, isFolder: boolean): boolean;
  recentSinceMs: number;
}

/** Lists all that lies under the roots, and where their links lead, without reading a file. Null when it is too much. */
export function listStamps(roots: string[], { isLeftOut, recentSinceMs }: ListingRules): Listing | null {
  const listing: Listing = { stamps: new Map(), recent: [] };
  const { stamps, recent } = listing;
  const queue = new Set(roots.flatMap((root) => realPathOf(root) ?? []));

  function visit(path: string, stats: Stats): void {
    if (stamps.has(path) || stamps.size > MOST_ENTRIES) return;
    if (stats.isSymbolicLink()) {
      const target = realPathOf(path);
      stamps.set(path, `link:${target}`);
      if (target) queue.add(target);
    } else if (stats.isDirectory()) {
      stamps.set(path, `folder:${stats.mode}`);
      for (const name of namesIn(path)) {
        const inner = path + sep + name;
        const entry = lstatIfThere(inner);
        if (entry && name !== ".git" && !isLeftOut(inner, name, entry.isDirectory())) visit(inner, entry);
      }
    } else if (stats.isFile()) {
      stamps.set(path, stampOf(stats));
      if (stats.ctimeMs >= recentSinceMs) recent.push(path);
    }
  }

  for (const root of queue) {
    const stats = lstatIfThere(root);
    if (stats) visit(root, stats);
  }
  return stamps.size > MOST_ENTRIES ? null : listing;
}

function namesIn(folder: string): string[] {
  try {
    const names = readdirSync(onDisk(folder));
    return names.some((name) => name.includes("\uFFFD"))
      ? readdirSync(onDisk(folder), "buffer").map(decodeNames)
      : names;
  } catch {
    return [];
  }
}

/** The entries that came, went or changed. */
export function differingPaths(before: Stamps, after: Stamps): string[] {
  const paths: string[] = [];
  for (const [path, stamp] of after) if (before.get(path) !== stamp) paths.push(path);
  for (const path of before.keys()) if (!after.has(path)) paths.push(path);
  return paths;
}
