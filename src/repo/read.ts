import { readdirSync, readFileSync, statSync } from "node:fs";

export function listFolder(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

export function readIfThere(file: string): Buffer | null {
  try {
    // Reading a FIFO would wait for ever.
    return statSync(file).isFile() ? readFileSync(file) : null;
  } catch {
    return null;
  }
}
