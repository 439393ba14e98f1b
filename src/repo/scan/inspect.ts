import { closeSync, lstatSync, openSync, readFileSync, readlinkSync, readSync, type Stats } from "node:fs";
import { errorCode } from "../../errors.ts";
import { sha256 } from "../digest.ts";
import { askGit } from "../git.ts";
import { type FileId, fileId, type HashName, type Identity, identify, startBlobHash, typeOf } from "../identity.ts";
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

export function identifyFile(file: string, stats: Stats, hashName: HashName, base: FileId | null): Identity | null {
  // Windows has no run bit, so there a file keeps the one that it was committed with.
  const canRun = process.platform === "win32" ? typeOf(base ?? "") === "executable" : (stats.mode & 0o100) !== 0;
  const type = canRun ? "executable" : "file";
  try {
    if (stats.isSymbolicLink()) return identify(readlinkSync(onDisk(file), "buffer"), "link", hashName);
    if (!stats.isFile()) return null;
    if (stats.size <= LARGEST_TEXT) return identify(readFileSync(onDisk(file)), type, hashName);
    return { id: fileId(type, hashInPieces(file, stats.size, hashName)), aliases: [] };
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

function hashInPieces(file: string, size: number, hashName: HashName): string {
  const hash = startBlobHash(hashName, size);
  const piece = Buffer.allocUnsafe(2 ** 20);
  const descriptor = openSync(onDisk(file), "r");
  try {
    for (let length = readSync(descriptor, piece); length > 0; length = readSync(descriptor, piece)) {
      hash.update(piece.subarray(0, length));
    }
  } finally {
    closeSync(descriptor);
  }
  return hash.digest("hex");
}
