import { createHash, type Hash } from "node:crypto";

/**
 * A version of a file: its git object id, behind a prefix for anything but a plain file. Text is taken with LF line
 * ends. Sharing git's ids lets a file be compared with a commit without reading the commit's copy.
 */
export type FileId = string;

export type FileType = "file" | "executable" | "link" | "repository";

export interface Identity {
  id: FileId;
  /** The ids that the same text has with other line ends, as a commit may hold it. */
  aliases: FileId[];
  /** Of a file on disk: the id of the Git LFS pointer that a commit would hold in its place. */
  pointer?: FileId;
}

export type HashName = "sha1" | "sha256";

const PREFIXES: Record<FileType, string> = { file: "", executable: "x:", link: "link:", repository: "repo:" };
const MODES: Record<string, FileType> = { 100755: "executable", 120000: "link", 160000: "repository" };
/** Git's own rule: a file is binary when there is a NUL among its first bytes. */
const SNIFFED_BYTES = 8000;
const PIECE_BYTES = 2 ** 15;

export function fileId(type: FileType, objectId: string): FileId {
  return PREFIXES[type] + objectId;
}

/** Null for the mode of a side that does not exist. */
export function idFromGit(mode: string, objectId: string): FileId | null {
  return mode === "000000" ? null : fileId(MODES[mode] ?? "file", objectId);
}

export function typeOf(id: FileId): FileType {
  if (id.startsWith(PREFIXES.executable)) return "executable";
  if (id.startsWith(PREFIXES.link)) return "link";
  return id.startsWith(PREFIXES.repository) ? "repository" : "file";
}

export function objectIdOf(id: FileId): string {
  return id.slice(id.indexOf(":") + 1);
}

export function hashNameOf(objectId: string): HashName {
  return objectId.length === 64 ? "sha256" : "sha1";
}

export function startBlobHash(hashName: HashName, size: number): Hash {
  return createHash(hashName).update(`blob ${size}\0`);
}

export function isBinary(bytes: Uint8Array): boolean {
  return bytes.subarray(0, SNIFFED_BYTES).includes(0);
}

export function identify(bytes: Buffer, type: FileType, hashName: HashName): Identity {
  const exact = fileId(type, startBlobHash(hashName, bytes.length).update(bytes).digest("hex"));
  if (type === "link" || isBinary(bytes)) return { id: exact, aliases: [] };

  function idWith(lineEnd: string): FileId {
    let size = 0;
    for (const piece of piecesWith(lineEnd, bytes)) size += piece.length;
    const hash = startBlobHash(hashName, size);
    for (const piece of piecesWith(lineEnd, bytes)) hash.update(piece, "latin1");
    return fileId(type, hash.digest("hex"));
  }
  const withCrlf = idWith("\r\n");
  return bytes.includes("\r\n") ? { id: idWith("\n"), aliases: [exact, withCrlf] } : { id: exact, aliases: [withCrlf] };
}

/** A text with other line ends, in pieces of whole lines, since a copy of all of it would cost several times its size. */
function* piecesWith(lineEnd: string, bytes: Buffer): Iterable<string> {
  for (let start = 0, end = 0; start < bytes.length; start = end) {
    end = bytes.indexOf("\n", start + PIECE_BYTES) + 1 || bytes.length;
    yield bytes.toString("latin1", start, end).replace(/\r?\n/g, lineEnd);
  }
}

/** Null stands for "absent" on both sides. */
export function isVersion(identity: Identity | null, id: FileId | null): boolean {
  if (identity === null || id === null) return identity === id;
  return identity.id === id || identity.aliases.includes(id);
}

/** Whether a file has that version, or is what that version points to. */
export function standsFor(identity: Identity | null, id: FileId | null): boolean {
  return isVersion(identity, id) || identity?.pointer === id;
}

export function pointerId(contentSha256: string, size: number, type: FileType, hashName: HashName): FileId {
  const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${contentSha256}\nsize ${size}\n`;
  return identify(Buffer.from(pointer), type, hashName).id;
}

/** The same content with the run bit turned over. Anything but a file stays as it is. */
export function withOtherRunBit(id: FileId): FileId {
  const type = typeOf(id);
  if (type === "file") return fileId("executable", id);
  return type === "executable" ? objectIdOf(id) : id;
}
