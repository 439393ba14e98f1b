import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { listFolder, readIfThere } from "../read.ts";
import { removeTree } from "../scratch.ts";
import { writeAtomically } from "../write.ts";
import { roomTakenBy, walk } from "./entries.ts";
import { copyLimit } from "./room.ts";
import { isOwn, shelves } from "./shelf.ts";
import { claim, slotPrefix } from "./slots.ts";

const SLOT_NAME = /^[0-9a-f]{12}(?:-\d+)+$/;
const LONGEST_IDLE_MS = 14 * 24 * 3_600_000;
/** Measuring takes a walk through the whole copy, so it waits for this much time, or this much that was copied. */
const MEASURE_AFTER = { ms: 3_600_000, bytes: 2 ** 26 };

/** What a slot says of itself. */
interface Label {
  /** The work tree that it was made for. */
  root: string;
  usedAt: number;
  measuredAt: number;
  bytes: number;
}

export interface KeptCopy {
  /** Where the copy of a work tree lies. Copies of that copy, and those for runs side by side, lie next to it. */
  folder: string;
  /** The room that they take together, as last measured. */
  bytes: number;
  usedAt: string;
}

/** Notes that a slot was used, and that this many bytes were copied into it. */
export function labelSlot(slot: string, root: string, copied: number): void {
  const now = Date.now();
  const last = readLabel(slot);
  const isDue = last && (now - last.measuredAt > MEASURE_AFTER.ms || copied > MEASURE_AFTER.bytes);
  const size = isDue ? { bytes: measure(slot), measuredAt: now } : (last ?? { bytes: copied, measuredAt: now });
  writeAtomically(join(slot, "label.json"), JSON.stringify({ ...size, root, usedAt: now } satisfies Label));
}

/** Removes the copies whose work tree is gone or long idle, and then the least recently used until the rest fit. */
export function prune(shelf: string): void {
  let room = copyLimit();
  const slots = slotsOn(shelf).map((slot) => ({ slot, label: readLabel(slot) }));
  for (const { slot, label } of slots.toSorted((a, b) => (b.label?.usedAt ?? 0) - (a.label?.usedAt ?? 0))) {
    const isWanted = label && existsSync(label.root) && Date.now() - label.usedAt < LONGEST_IDLE_MS;
    if (isWanted && label.bytes <= room) room -= label.bytes;
    else removeSlot(slot);
  }
}

/** Null when no copy of the work tree is kept. */
export function keptCopy(root: string): KeptCopy | null {
  const slots = slotsOf(root).flatMap((folder) => {
    const label = readLabel(folder);
    return label ? { folder, ...label } : [];
  });
  if (!slots[0]) return null;
  const bytes = slots.reduce((sum, slot) => sum + slot.bytes, 0);
  return {
    folder: slots[0].folder,
    bytes,
    usedAt: new Date(Math.max(...slots.map(({ usedAt }) => usedAt))).toISOString(),
  };
}

export function removeCopies(root: string): void {
  slotsOf(root).forEach(removeSlot);
}

function removeSlot(folder: string): void {
  try {
    const slot = claim(folder);
    if (!slot) return;
    try {
      // Without its record, what is left of an interrupted removal is never taken for a copy.
      for (const path of [join(folder, "record.json"), join(folder, "label.json"), folder]) removeTree(path);
    } finally {
      slot.release();
    }
  } catch {
    // What a container wrote as another user cannot be removed, and is no reason to withhold a verdict.
  }
}

function slotsOf(root: string): string[] {
  const all = shelves().filter(isOwn).flatMap(slotsOn);
  return all.filter((slot) => basename(slot).startsWith(slotPrefix(root)));
}

function slotsOn(shelf: string): string[] {
  return listFolder(shelf)
    .filter((name) => SLOT_NAME.test(name))
    .sort()
    .map((name) => join(shelf, name));
}

function readLabel(slot: string): Label | null {
  try {
    const label = JSON.parse(readIfThere(join(slot, "label.json"))?.toString() ?? "");
    return typeof label.root === "string" && Number.isFinite(label.usedAt + label.bytes) ? label : null;
  } catch {
    return null;
  }
}

function measure(folder: string): number {
  let bytes = 0;
  walk(folder, (_, stats) => {
    bytes += roomTakenBy(stats);
    return true;
  });
  return bytes;
}
