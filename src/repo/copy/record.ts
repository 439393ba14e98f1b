import { join } from "node:path";
import { readIfThere } from "../read.ts";
import { writeAtomically } from "../write.ts";

const FORMAT = 1;

/** What one update of a copy leaves for the next. Paths are those of the real files. */
export interface CopyRecord {
  /** The options that decided what was copied. */
  selection: string;
  /** The work tree, and what was copied from outside it. */
  trees: string[];
  /** Virtual environments outside the work tree that commands were run with. */
  environments: string[];
  /** Links whose target depends on what lies outside the work tree, and so are looked at each time. */
  outwardLinks: string[];
  /** The files and links that were rewritten to lead into the copy. */
  rewritten: string[];
  repositories: string[];
  cmakeBuilds: string[];
  /** Whether the copy holds cargo's compiled files from one use to the next. */
  keepsBuilds: boolean;
  /** The inodes of each folder and of its copy. They tell when a whole folder was moved into another's place. */
  folders: Record<string, string>;
}

export function emptyRecord(): CopyRecord {
  const lists = { trees: [], environments: [], outwardLinks: [], rewritten: [], repositories: [], cmakeBuilds: [] };
  return { ...lists, selection: "", keepsBuilds: false, folders: {} };
}

/** Null when there is none to trust, and the copy has to be made anew. */
export function readRecord(slot: string): CopyRecord | null {
  try {
    const { format, ...record } = JSON.parse(readIfThere(join(slot, "record.json"))?.toString() ?? "");
    return format === FORMAT ? { ...emptyRecord(), ...record } : null;
  } catch {
    return null;
  }
}

/** Drops what is listed twice. */
export function compact(record: CopyRecord): void {
  for (const list of ["environments", "outwardLinks", "rewritten", "repositories", "cmakeBuilds"] as const) {
    record[list] = [...new Set(record[list])];
  }
}

export function writeRecord(slot: string, record: CopyRecord): void {
  writeAtomically(join(slot, "record.json"), JSON.stringify({ format: FORMAT, ...record }));
}
