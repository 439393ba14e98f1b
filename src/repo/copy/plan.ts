import { chmodSync, type Dirent, existsSync, mkdirSync, type Stats } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { removeTree } from "../scratch.ts";
import type { Transfer } from "./bulk.ts";
import { listEntries, makeWay, realPathOf, roomTakenBy, setLink, statEntry } from "./entries.ts";
import { type Entry, type Selection, treatmentOf, type Zone, zoneOf } from "./folders.ts";
import type { Ignored } from "./ignored.ts";
import { copyOfLink } from "./links.ts";
import { counterpart, isWithin, type Places } from "./places.ts";
import type { CopyRecord } from "./record.ts";
import type { Moves } from "./repoint.ts";
import { copyUndecodable } from "./verbatim.ts";

/** One pass that makes a copy's folders and links right, removes what is outdated, and lists the files to copy. */
export interface Plan {
  places: Places;
  selection: Selection;
  ignored: Ignored;
  /** It is brought up to date along the way. */
  record: CopyRecord;
  /** The trees whose changes are known. Any other is copied whole. */
  watched: string[];
  /** Whether the entry at a path of the copy has changed, there or in the real tree. */
  isOutdated(path: string): boolean;
  /** Whether a folder of the copy has to be looked into. */
  holdsChanges(folder: string): boolean;
  /** Known once the trees are. */
  moves: Moves;
  /** By their path in the copy. */
  files: Map<string, Transfer & { room: number }>;
  /** The real folders that were looked into. */
  visited: string[];
}

/** One tree in the making, and the trees that its links lead to. */
interface Walk extends Plan {
  tree: string;
  needed: string[];
}

type Kind = Entry["kind"];

/** Takes in a file or folder, and whatever its links lead to. */
export function planTree(tree: string, plan: Plan): void {
  const { places, record } = plan;
  const stats = statEntry(tree);
  const kind = stats ? kindOf(stats) : "other";
  if (kind === "other" || record.trees.some((other) => isWithin(other, tree))) return;
  record.trees = [...record.trees.filter((other) => !isWithin(tree, other)), tree];

  const to = counterpart(tree, places);
  makeWay(places.slot, dirname(to));
  if (!plan.watched.some((other) => isWithin(other, tree))) removeTree(to);
  const walk: Walk = { ...plan, tree, needed: [] };
  const present = statEntry(to);
  place(entryAt(tree, kind, tree === places.real ? "project" : "installed"), to, present && kindOf(present), walk);
  for (const other of walk.needed) planTree(other, plan);
}

function place(entry: Entry, to: string, present: Kind | "other" | undefined, walk: Walk): void {
  const { path, kind } = entry;
  if (kind === "folder") {
    const isSame = present === "folder" && walk.record.folders[path] === inodesOf(path, to);
    if (isSame && !walk.holdsChanges(to)) return;
    if (!isSame) {
      if (present) removeTree(to);
      mkdirSync(to);
      walk.record.folders[path] = inodesOf(path, to);
    }
    planFolder(entry, to, walk);
  } else if (present !== kind || walk.isOutdated(to)) {
    if (kind === "link") placeLink(path, to, walk);
    else planFile(path, to, present !== undefined, walk);
  }
}

function planFolder({ path: from, zone: around }: Entry, to: string, walk: Walk): void {
  const { record, places } = walk;
  // The copy's owner can always write to it, or it could not be updated.
  chmodSync(to, (statEntry(from)?.mode ?? 0) | 0o700);
  const [wanted, present] = [kindsIn(from), kindsIn(to)];
  const zone = from === places.real ? "project" : zoneOf(from, around, (name) => wanted.has(name));
  walk.visited.push(from);
  record.keepsBuilds ||= zone === "cargo-target";
  if (wanted.has(".git")) record.repositories.push(from);
  if (wanted.has("CMakeCache.txt")) record.cmakeBuilds.push(from);

  const hasUndecodable = [...wanted.keys(), ...present.keys()].some(isUndecodable);
  const extra = new Map(present);
  for (const [name, kind] of wanted) {
    if (kind === "other" || name === ".git" || (isUndecodable(name) && !statEntry(join(from, name)))) continue;
    const [entry, target] = [entryAt(from + sep + name, kind, zone), to + sep + name];
    const treatment = treatmentOf(entry, walk.selection, walk.ignored);
    if (treatment !== "omit") extra.delete(name);
    if (treatment !== "copy") continue;
    if (places.shared.includes(entry.path)) setLink(realPathOf(entry.path) ?? entry.path, target);
    else place(entry, target, present.get(name), walk);
  }
  for (const [name, kind] of extra) {
    const isKept = kind === "folder" && zone === "cargo-target" && isCompiled(join(from, name), walk);
    if (!isKept) removeTree(join(to, name));
  }
  if (hasUndecodable) copyUndecodable(from, to);
}

function isCompiled(path: string, { selection, ignored }: Walk): boolean {
  return treatmentOf(entryAt(path, "folder", "cargo-target"), selection, ignored) === "keep";
}

function planFile(from: string, to: string, isTaken: boolean, { files }: Walk): void {
  if (isTaken) removeTree(to);
  const stats = statEntry(from);
  if (stats) files.set(to, { from, to, size: stats.size, room: roomTakenBy(stats) });
}

function placeLink(from: string, to: string, { tree, places, record, needed }: Walk): void {
  const link = copyOfLink(from, tree, places);
  if (!link) return;
  setLink(link.target, to);
  if (link.needs) needed.push(link.needs);
  if (link.isOutward) record.outwardLinks.push(from);
  if (link.isRewritten) record.rewritten.push(from);
}

function entryAt(path: string, kind: Kind, zone: Zone): Entry {
  const zoneWithin = (): Zone => zoneOf(path, zone, (name) => existsSync(join(path, name)));
  return { path, name: basename(path), kind, zone, zoneWithin };
}

function kindsIn(folder: string): Map<string, Kind | "other"> {
  return new Map(listEntries(folder).map((entry) => [entry.name, kindOf(entry)]));
}

function kindOf(entry: Dirent | Stats): Kind | "other" {
  if (entry.isDirectory()) return "folder";
  if (entry.isSymbolicLink()) return "link";
  return entry.isFile() ? "file" : "other";
}

/** A folder that a command has closed to its owner hides its changes, and so counts as another. */
function inodesOf(folder: string, copy: string): string {
  const own = statEntry(copy);
  return `${statEntry(folder)?.ino}:${own && (own.mode & 0o500) === 0o500 ? own.ino : "closed"}`;
}

function isUndecodable(name: string): boolean {
  return name.includes("\uFFFD");
}
