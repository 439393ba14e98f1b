import type { Files } from "../repo/files.ts";
import type { Caps, Criterion, NearMiss, Terms } from "./types.ts";

/** A criterion before repeats are merged and ids given. */
export type Draft = Omit<Criterion, "id">;

/** What one line, section or file adds to a goal. */
export interface Part extends Partial<Omit<Terms, "folder" | "criteria" | "caps">> {
  criteria?: Draft[];
  caps?: Partial<Caps>;
  nearMisses?: NearMiss[];
  /** The worker's own word for how the work stands. */
  status?: string | null;
  ticks?: number;
  openItems?: string[];
}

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
export function mergeParts(parts: Part[]): Required<Part> & { caps: Caps } {
  function set<Value>(pick: (part: Part) => Value[] | undefined): Value[] {
    return [...new Set(parts.flatMap((part) => pick(part) ?? []))];
  }
  function first<Value>(pick: (part: Part) => Value | null | undefined): Value | null {
    return parts.map(pick).find((value) => value !== null && value !== undefined) ?? null;
  }

  return {
    criteria: set((part) => part.criteria),
    frozen: set((part) => part.frozen),
    only: set((part) => part.only),
    editable: set((part) => part.editable),
    allow: set((part) => part.allow),
    quick: first((part) => part.quick),
    setup: set((part) => part.setup),
    teardown: set((part) => part.teardown),
    caps: {
      timeMs: first((part) => part.caps?.timeMs),
      iterations: first((part) => part.caps?.iterations),
      stall: first((part) => part.caps?.stall),
      memoryBytes: first((part) => part.caps?.memoryBytes),
      timeoutMs: first((part) => part.caps?.timeoutMs),
    },
    constraints: set((part) => part.constraints),
    humanGates: set((part) => part.humanGates),
    bookkeeping: set((part) => part.bookkeeping),
    nearMisses: set((part) => part.nearMisses),
    status: first((part) => part.status),
    ticks: parts.reduce((sum, part) => sum + (part.ticks ?? 0), 0),
    openItems: set((part) => part.openItems),
  };
}
