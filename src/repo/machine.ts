import { readlinkSync, statfsSync } from "node:fs";
import { hostname } from "node:os";
import { errorCode } from "../errors.ts";

/** With less than this to spare, a disk has probably refused a write already. */
const LEAST_ROOM_BYTES = 2 ** 18;

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) !== "ESRCH";
  }
}

/** Whether the disk that holds a folder is as good as full. One that does not tell its size is not. */
export function isFull(folder: string): boolean {
  try {
    const { blocks, bsize, bfree, bavail } = statfsSync(folder);
    // Some blocks are kept back for root.
    return blocks > 0 && (process.getuid?.() === 0 ? bfree : bavail) * bsize < LEAST_ROOM_BYTES;
  } catch {
    return false;
  }
}

/** Containers and machines may share a folder, and a pid means something only where it was given out. */
export function pidSpace(): string {
  let name = hostname();
  try {
    name += readlinkSync("/proc/self/ns/pid");
  } catch {
    // Only Linux has namespaces.
  }
  return [...name].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % 36 ** 4, 0).toString(36);
}
