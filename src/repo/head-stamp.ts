import { join } from "node:path";
import { readIfThere } from "./read.ts";
import type { Repository } from "./repository.ts";
import { lstatIfThere, stampOf } from "./scan/inspect.ts";

/** Branches may stand for each other, and git follows no more of them than this. */
const MOST_LINKS = 5;

/** A text that changes whenever the index or the commit at HEAD does. It starts no process. */
export function headStamp({ gitFolder, commonFolder }: Repository): string {
  const refs = [readIfThere(join(gitFolder, "HEAD"))?.toString()];
  for (let link = 0; link < MOST_LINKS && refs[link]?.startsWith("ref: "); link++) {
    refs.push(readIfThere(join(commonFolder, refs[link]?.slice("ref: ".length).trim() ?? ""))?.toString());
  }
  const tables = [gitFolder, commonFolder].map((folder) => join(folder, "reftable/tables.list"));
  const stats = [join(gitFolder, "index"), join(commonFolder, "packed-refs"), ...tables].map(lstatIfThere);
  return JSON.stringify([refs, stats.map((one) => one && stampOf(one))]);
}
