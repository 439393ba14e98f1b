import { isUtf8 } from "node:buffer";
import { mkdirSync, readdirSync, readlinkSync, rmSync, symlinkSync } from "node:fs";
import { sep } from "node:path";
import { copyFile } from "./bulk.ts";
import { ifReachable, statEntry } from "./entries.ts";

/** Copies byte for byte and decides nothing. */
export function copyVerbatim(from: Buffer, to: Buffer): void {
  const stats = statEntry(from);
  if (stats?.isFile()) copyFile(from, to);
  if (stats?.isSymbolicLink()) symlinkSync(readlinkSync(from, "buffer"), to);
  if (!stats?.isDirectory()) return;
  mkdirSync(to, { recursive: true });
  for (const name of namesIn(from)) copyVerbatim(joinBytes(from, name), joinBytes(to, name));
}

/** Copies anew the entries of a folder whose names are not UTF-8, and so cannot be held in a string. */
export function copyUndecodable(from: string, to: string): void {
  const undecodable = (folder: string): Buffer[] => namesIn(folder).filter((name) => !isUtf8(name));
  for (const name of undecodable(to)) rmSync(joinBytes(to, name), { recursive: true, force: true });
  for (const name of undecodable(from)) copyVerbatim(joinBytes(from, name), joinBytes(to, name));
}

function namesIn(folder: string | Buffer): Buffer[] {
  return ifReachable(() => readdirSync(folder, "buffer")) ?? [];
}

function joinBytes(folder: string | Buffer, name: Buffer): Buffer {
  return Buffer.concat([Buffer.from(folder), Buffer.from(sep), name]);
}
