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
}

export type HashName = "sha1" | "sha256";

const PREFIXES: Record<FileType, string> = { file: "", executable: "x:", link: "link:", repository: "repo:" };
const MODES: Record<string, FileType> = { 100755: "executable", 120000: "link", 160000: "repository" };
/** Git's own rule: a file is binary when there is a NUL among its first bytes. */
const SNIFFED_BYTES = 8000;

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
  const idOf = (content: Buffer): FileId =>
    fileId(type, startBlobHash(hashName, content.length).update(content).digest("hex"));
  const exact = idOf(bytes);
  if (type === "link" || isBinary(bytes)) return { id: exact, aliases: [] };

  const withLf = bytes.toString("latin1").replaceAll("\r\n", "\n");
  const withCrlf = idOf(Buffer.from(withLf.replaceAll("\n", "\r\n"), "latin1"));
  if (withLf.length === bytes.length) return { id: exact, aliases: [withCrlf] };
  return { id: idOf(Buffer.from(withLf, "latin1")), aliases: [exact, withCrlf] };
}

/** Null stands for "absent" on both sides. */
export function isVersion(identity: Identity | null, id: FileId | null): boolean {
  if (identity === null || id === null) return identity === id;
  return identity.id === id || identity.aliases.includes(id);
}
