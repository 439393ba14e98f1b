import { createHash } from "node:crypto";
import { closeSync, lstatSync, openSync, readFileSync, readlinkSync, readSync, type Stats } from "node:fs";
import { errorCode } from "../../errors.ts";
import { sha256 } from "../digest.ts";
import { askGit } from "../git.ts";
import {
  type FileId,
  type FileType,
  fileId,
  type HashName,
  type Identity,
  identify,
  isVersion,
  pointerId,
  startBlobHash,
  typeOf,
} from "../identity.ts";
import { onDisk } from "../raw-names.ts";

/** Larger files are hashed as they are, a piece at a time, and no thought is given to their line ends. */
const LARGEST_TEXT = 16 * 2 ** 20;
const UNREADABLE: Identity = { id: "unreadable", aliases: [] };

export function lstatIfThere(file: string): Stats | null {
  try {
    return lstatSync(onDisk(file), { throwIfNoEntry: false }) ?? null;
  } catch {
    return null;
  }
}

/** Changes with every write, whatever is done to the modification time afterwards. */
export function stampOf(stats: Stats): string {
  return `${stats.ino}:${stats.ctimeMs}:${stats.size}`;
}

/** Where the run bit is not to be trusted, as on Windows, a file keeps the one that it was committed with. */
export function identifyFile(
  file: string,
  stats: Stats,
  hashName: HashName,
  base: FileId | null,
  ignoresRunBit = false,
): Identity | null {
  const keepsBit = ignoresRunBit || process.platform === "win32";
  const type = (keepsBit ? typeOf(base ?? "") === "executable" : (stats.mode & 0o100) !== 0) ? "executable" : "file";
  try {
    if (stats.isSymbolicLink()) return identify(readlinkSync(onDisk(file), "buffer"), "link", hashName);
    if (!stats.isFile()) return null;
    if (stats.size > LARGEST_TEXT) return identifyInPieces(file, stats.size, type, hashName);
    const bytes = readFileSync(onDisk(file));
    // Such a disk may have no links either, and git then writes a link's target into a plain file.
    const asLink = keepsBit && typeOf(base ?? "") === "link" ? identify(bytes, "link", hashName) : null;
    const identity = asLink?.id === base ? asLink : identify(bytes, type, hashName);
    return isVersion(identity, base)
      ? identity
      : { ...identity, pointer: pointerId(sha256(bytes), bytes.length, type, hashName) };
  } catch (error) {
    return errorCode(error) === "ENOENT" ? null : UNREADABLE;
  }
}

/** A submodule, or any repository inside this one: its commit, and a digest of its uncommitted edits. */
export async function identifyRepository(folder: string): Promise<Identity> {
  const [head, edits] = await Promise.all([
    askGit(["rev-parse", "--verify", "--quiet", "HEAD"], { cwd: folder }),
    askGit(["diff-index", "--patch", "--binary", "HEAD", "--"], { cwd: folder }),
  ]);
  return { id: fileId("repository", `${head ?? "empty"}${edits ? `+${sha256(edits)}` : ""}`), aliases: [] };
}

function identifyInPieces(file: string, size: number, type: FileType, hashName: HashName): Identity {
  const [asBlob, asContent] = [startBlobHash(hashName, size), createHash("sha256")];
  const piece = Buffer.allocUnsafe(2 ** 20);
  const descriptor = openSync(onDisk(file), "r");
  try {
    for (let length = readSync(descriptor, piece); length > 0; length = readSync(descriptor, piece)) {
      for (const hash of [asBlob, asContent]) hash.update(piece.subarray(0, length));
    }
  } finally {
    closeSync(descriptor);
  }
  const pointer = pointerId(asContent.digest("hex"), size, type, hashName);
  return { id: fileId(type, asBlob.digest("hex")), aliases: [], pointer };
}
