import { constants, copyFileSync, rmSync, statfsSync } from "node:fs";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import { formatBytes } from "../../text.ts";
import { CannotCopy } from "./cannot-copy.ts";
import { isWithin, type Places } from "./places.ts";
import type { Plan } from "./plan.ts";

const DEFAULT_LIMIT_GB = 10;
/** A copy leaves this share of the free space to everything else. */
const SHARE_LEFT_FREE = 0.1;

/** The most room that all copies together may take. */
export function copyLimit(): number {
  const gigabytes = Number.parseFloat(process.env.GOALCHECK_COPY_GB ?? "");
  return (gigabytes > 0 ? gigabytes : DEFAULT_LIMIT_GB) * 2 ** 30;
}

/** Throws before anything is written, if the files do not fit. */
export function checkRoom({ files, places, record }: Plan): void {
  const all = [...files.values()];
  const needed = all.reduce((sum, { room }) => sum + room, 0);
  const free = freeSpace(places.slot) * (1 - SHARE_LEFT_FREE);
  if (needed <= Math.min(free, copyLimit())) return;
  const largest = all.reduce((a, b) => (b.room > a.room ? b : a));
  if (sharesBlocks(largest.from, places)) return;

  const byFolder = new Map<string, number>();
  for (const { from, room } of all) {
    const top = topOf(from, record.trees, places);
    byFolder.set(top, (byFolder.get(top) ?? 0) + room);
  }
  const [path, bytes] = [...byFolder].reduce((a, b) => (b[1] > a[1] ? b : a));
  const [bound, cure] =
    needed > free
      ? [`the ${formatBytes(free)} to spare in ${dirname(places.slot)}`, "point XDG_CACHE_HOME at a larger disk"]
      : [`the limit of ${formatBytes(copyLimit())}`, `set GOALCHECK_COPY_GB=${Math.ceil((1.2 * needed) / 2 ** 30)}`];
  throw new CannotCopy(
    `A copy of the work tree needs ${formatBytes(needed)}, more than ${bound}. ${path} takes ${formatBytes(bytes)}.`,
    `If the checks only read it, add ${path} to GOALCHECK_COPY_SHARE. Otherwise ${cure}.`,
    isAbsolute(path) ? {} : { path },
  );
}

function topOf(file: string, trees: string[], { real }: Places): string {
  return isWithin(real, file)
    ? (relative(real, file).split(sep)[0] ?? file)
    : (trees.find((tree) => isWithin(tree, file)) ?? file);
}

function freeSpace(folder: string): number {
  const { blocks, bavail, bsize } = statfsSync(folder);
  return blocks > 0 ? bavail * bsize : Infinity;
}

/** With copy-on-write a copy takes next to no room. */
function sharesBlocks(file: string, { slot }: Places): boolean {
  const probe = join(slot, "probe");
  try {
    copyFileSync(file, probe, constants.COPYFILE_FICLONE_FORCE);
    return true;
  } catch {
    return false;
  } finally {
    rmSync(probe, { force: true });
  }
}
