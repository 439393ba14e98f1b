import type { Files } from "../repo/files.ts";
import { type LinePieces, type LineValues, mergeLines } from "./lines/index.ts";
import { first } from "./lines/table.ts";
import type { Criterion, NearMiss, Terms } from "./types.ts";

/** A criterion before repeats are merged and ids given. */
export interface Draft extends Omit<Criterion, "id"> {
  /** Its task is flagged as cancelled or deferred. */
  isWithdrawn?: boolean;
}

/** What a goal holds besides its goal lines. */
interface Contents extends Pick<Terms, "constraints" | "humanGates" | "bookkeeping"> {
  title: string | null;
  criteria: Draft[];
  wording: string[];
  nearMisses: NearMiss[];
  /** The worker's own word for how the work stands. */
  status: string | null;
  ticks: number;
  openItems: string[];
}

/** What one line, section or file adds to a goal. */
export type Part = Partial<Contents> & LinePieces;
export type Whole = Contents & LineValues;

/** Where the text that is being read lies. */
export interface Origin {
  /** The file that is being read, which may be one of a dialect's other files. */
  file: string;
  /** The folder that holds the goal. */
  home: string;
  /** The folder in which commands run, and from which paths are meant. */
  folder: string;
  files: Files;
}

export function draft(fields: Pick<Draft, "file" | "line" | "text"> & Partial<Draft>): Draft {
  return { layer: null, command: null, expectation: "", folder: null, timeoutMs: null, isTransient: false, ...fields };
}

/** Lists are joined. Of single values, the first that is set holds. */
export function mergeParts(parts: Part[]): Whole {
  function set<Value>(pick: (part: Part) => Value[] | undefined): Value[] {
    return [...new Set(parts.flatMap((part) => pick(part) ?? []))];
  }

  return {
    title: first(parts.map((part) => part.title)),
    criteria: set((part) => part.criteria),
    wording: set((part) => part.wording),
    ...mergeLines(parts),
    constraints: set((part) => part.constraints),
    humanGates: set((part) => part.humanGates),
    bookkeeping: set((part) => part.bookkeeping),
    nearMisses: set((part) => part.nearMisses),
    status: first(parts.map((part) => part.status)),
    ticks: parts.reduce((sum, part) => sum + (part.ticks ?? 0), 0),
    openItems: set((part) => part.openItems),
  };
}
