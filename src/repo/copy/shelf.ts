import { accessSync, constants, lstatSync, mkdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, isAbsolute, join } from "node:path";
import { errorCode } from "../../errors.ts";
import { homeFolder } from "../home.ts";
import { CannotCopy } from "./cannot-copy.ts";
import { realPathOf } from "./entries.ts";
import { isWithin } from "./places.ts";

/** Tells backup programs to pass over the folder. */
const CACHE_TAG = "Signature: 8a477f597d28d172789f06886806bc55\n";

/** The folders in which this user's copies may lie, the best first. */
export function shelves(): string[] {
  const configured = process.env.XDG_CACHE_HOME;
  const cache = configured && isAbsolute(configured) ? configured : join(homeFolder(), ".cache");
  const cached = join(cache, "goalcheck", "copies");
  const own = (folder: string): string => join(folder, `goalcheck-copies-${process.getuid?.() ?? 0}`);
  if (process.platform === "win32") return [cached, own(tmpdir())];
  // Express serves no file whose path has a hidden folder in it, and test runners are often set to pass over `.cache`.
  const lasting = cache.includes("/.") ? [own("/var/tmp"), cached] : [cached, own("/var/tmp")];
  return [...new Set([...lasting, own(tmpdir()), own("/tmp")])];
}

/** The first folder that can hold a working copy of this tree. */
export function openShelf(root: string): string {
  const faults: string[] = [];
  for (const shelf of shelves()) {
    const fault = faultOf(shelf, root);
    if (fault === null) return realpathSync(shelf);
    faults.push(`${shelf} ${fault}`);
  }
  throw new CannotCopy(
    `No folder can hold a copy of the work tree: ${faults.join("; ")}.`,
    "Point XDG_CACHE_HOME or TMPDIR at a writable folder outside the repository, on a disk that runs programs.",
  );
}

/** Anyone can make a folder in /tmp, so ours must be our own. */
export function isOwn(shelf: string): boolean {
  try {
    const stats = lstatSync(shelf);
    return stats.isDirectory() && stats.uid === (process.getuid?.() ?? stats.uid);
  } catch {
    return false;
  }
}

function faultOf(shelf: string, root: string): string | null {
  const probe = join(shelf, `probe-${process.pid}`);
  try {
    if (isWithin(root, nearestFolder(shelf))) return "lies in the repository";
    // A missing home folder is not goalcheck's to make.
    if (isWithin(homeFolder(), shelf)) accessSync(homeFolder());
    mkdirSync(shelf, { recursive: true, mode: 0o700 });
    if (!isOwn(shelf)) return "is another user's";
    writeFileSync(join(shelf, "CACHEDIR.TAG"), CACHE_TAG);
    writeFileSync(probe, "", { mode: 0o700 });
  } catch (error) {
    return `takes no writes (${errorCode(error)})`;
  }
  try {
    accessSync(probe, constants.X_OK);
    return null;
  } catch {
    return "is mounted noexec";
  } finally {
    rmSync(probe, { force: true });
  }
}

function nearestFolder(path: string): string {
  return realPathOf(path) ?? (path === dirname(path) ? path : nearestFolder(dirname(path)));
}
