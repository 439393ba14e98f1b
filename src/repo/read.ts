import { closeSync, existsSync, openSync, readdirSync, readFileSync, readSync, statSync } from "node:fs";

export function listFolder(folder: string): string[] {
  try {
    // Asking first costs less than an exception does.
    return existsSync(folder) ? readdirSync(folder) : [];
  } catch {
    return [];
  }
}

export function readIfThere(file: string): Buffer | null {
  try {
    // Reading a FIFO would wait for ever.
    return statSync(file, { throwIfNoEntry: false })?.isFile() ? readFileSync(file) : null;
  } catch {
    return null;
  }
}

/** The first bytes of a file as text; empty when it cannot be read. */
export function readStart(file: string, bytes: number): string {
  try {
    const [start, descriptor] = [Buffer.alloc(bytes), openSync(file, "r")];
    try {
      return start.toString("utf8", 0, readSync(descriptor, start));
    } finally {
      closeSync(descriptor);
    }
  } catch {
    return "";
  }
}
