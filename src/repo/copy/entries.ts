import {
  constants,
  copyFileSync,
  type Dirent,
  lstatSync,
  mkdirSync,
  type PathLike,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  type Stats,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { errorCode } from "../../errors.ts";
import { isWithin, type Places, repoint } from "./places.ts";

/** What is gone by now, or closed to this user, is no more readable to a command in the real tree. */
const OUT_OF_REACH = ["ENOENT", "ENOTDIR", "EACCES", "ELOOP"];
const LARGEST_SCRIPT = 2 ** 20;

export function ifReachable<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    if (OUT_OF_REACH.includes(errorCode(error) ?? "")) return undefined;
    throw error;
  }
}

export function listFolder(folder: string): Dirent[] {
  return ifReachable(() => readdirSync(folder, { withFileTypes: true })) ?? [];
}

export function statEntry(path: PathLike): Stats | undefined {
  return ifReachable(() => lstatSync(path));
}

/** Follows links. */
export function isFolder(path: string): boolean {
  return ifReachable(() => statSync(path).isDirectory()) ?? false;
}

/** Keeps the time, on which make and git's index rely. Where the file system can, the two share their blocks. */
export function copyFile(from: PathLike, to: PathLike): void {
  ifReachable(() => {
    const { atimeMs, mtimeMs } = lstatSync(from);
    copyFileSync(from, to, constants.COPYFILE_EXCL | constants.COPYFILE_FICLONE);
    utimesSync(to, atimeMs / 1000, mtimeMs / 1000);
  });
}

/** To make, a folder named like a target is that target, so its time decides whether `make test` runs anything. */
export function setTimes(folder: string, stats: Stats | undefined): void {
  if (stats) ifReachable(() => utimesSync(folder, stats.atimeMs / 1000, stats.mtimeMs / 1000));
}

/** Copies a launcher or a path file, so that the paths written in it lead into the copy. */
export function copyRepointed(from: string, to: string, moves: ReadonlyMap<string, string>): void {
  const stats = statEntry(from);
  const text = stats && stats.size <= LARGEST_SCRIPT ? (ifReachable(() => readFileSync(from, "utf8")) ?? "") : "";
  const isText = !text.includes("\0") && !text.includes("\uFFFD");
  const repointed = isText ? repoint(text, moves) : text;
  if (repointed === text) copyFile(from, to);
  else writeFileSync(to, repointed, { mode: stats?.mode, flag: "wx" });
}

/** A link into the work tree leads into the copy; any other leads where it did. */
export function copyLink(from: string, to: string, { real, copy }: Places): void {
  const target = ifReachable(() => readlinkSync(from));
  if (target === undefined) return;
  const folder = realpathSync(dirname(from));
  const written = resolve(folder, target);
  const destination = isWithin(real, written) ? written : throughLinks(written);
  const counterpart = join(copy, relative(real, destination));
  if (!isWithin(real, destination)) link(written, to);
  else if (!isAbsolute(target) && resolve(dirname(to), target) === counterpart) symlinkSync(target, to);
  else link(counterpart, to);
}

export function link(target: string, path: string): void {
  // Windows lets anyone make a junction, and other systems ignore the type.
  symlinkSync(target, path, process.platform === "win32" && isFolder(target) ? "junction" : undefined);
}

/** Copies byte for byte and decides nothing, so it also serves for names that are not UTF-8. */
export function copyVerbatim(from: Buffer, to: Buffer): void {
  const stats = statEntry(from);
  if (stats?.isFile()) copyFile(from, to);
  if (stats?.isSymbolicLink()) symlinkSync(readlinkSync(from, "buffer"), to);
  if (!stats?.isDirectory()) return;
  mkdirSync(to, { recursive: true });
  for (const name of ifReachable(() => readdirSync(from, "buffer")) ?? []) {
    copyVerbatim(joinBytes(from, name), joinBytes(to, name));
  }
}

export function joinBytes(folder: string | Buffer, name: Buffer): Buffer {
  return Buffer.concat([Buffer.from(folder), Buffer.from(sep), name]);
}

/** The work tree may be known by another name, as /tmp is on macOS. */
function throughLinks(path: string): string {
  const folder = ifReachable(() => realpathSync(dirname(path))) ?? dirname(path);
  return ifReachable(() => realpathSync(path)) ?? join(folder, basename(path));
}
