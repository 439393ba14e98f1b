import type { Expectation } from "../expect/clauses.ts";
import type { LineValues } from "./lines/index.ts";

export type Layer = "function" | "regression" | "limit";

export interface Criterion {
  /** Derived from the content alone, so that ticking, rewrapping or moving the line keeps it. Unique in its goal. */
  id: string;
  /** The file that holds the criterion, from the repository's root: the goal, or a dialect's other file. */
  file: string;
  line: number;
  layer: Layer | null;
  /** The criterion in its author's words, on one line, without bullet or tick. */
  text: string;
  /** Null for a manual criterion. */
  command: string | null;
  /** The words that say what the command must show; empty for a bare command. `expect/` reads them. */
  expectation: string;
  /** In a lock: how those words were read at the freeze, which is what they go on meaning. */
  readAs?: Expectation;
  /** Where the command runs, from the repository's root; null for the goal's own working folder. */
  folder: string | null;
  timeoutMs: number | null;
  /** The dialect deletes or rewrites this line during honest work, so it runs from the lock and may go missing. */
  isTransient: boolean;
  /** In a spec: the story, phase or heading under which the owner signs it off. There its words count beside its command. */
  section?: string;
}

export interface Server {
  command: string;
  /** Where it answers, on this machine: a port's digits, or a URL. */
  address: string;
}

/** Null where the goal sets no cap. */
export interface Caps {
  timeMs: number | null;
  iterations: number | null;
  stall: number | null;
  memoryBytes: number | null;
  timeoutMs: number | null;
}

/**
 * What done means: the part of a goal that a freeze locks. Paths are files, folders or globs from the root; in a list of
 * them, an entry that starts with "!" is an exception to the others.
 */
export interface Terms extends LineValues {
  /** Where commands run, from the repository's root: "." or a package's folder. */
  folder: string;
  criteria: Criterion[];
  /** Prose that nothing enforces; it is repeated to the worker. */
  constraints: string[];
  humanGates: string[];
  /** The dialect's own state, plans and logs, which are never the worker's change. */
  bookkeeping: string[];
  /** Only a spec has these: lines that have to stay although they are no criteria, such as a task's details. More may be added. */
  wording?: string[];
}

/** What the worker says of the work. It moves during honest work and proves nothing. */
export interface Claims {
  /** A COMPLETE or "concluído" status, or every box ticked. */
  isDone: boolean;
  halt: "BLOCKED" | "FAILED" | "PAUSED" | null;
  /** Ticked boxes and finished phases, in the goal and its plan. */
  ticks: number;
  /** Unfinished phases or tasks, where the dialect requires that none remain. */
  openItems: string[];
}

/** A line that its author may have meant as a criterion or a goal line, but that was not read as one. */
export interface NearMiss {
  file: string;
  line: number;
  text: string;
  reason: string;
}

export interface Goal {
  path: string;
  title: string | null;
  dialect: string;
  terms: Terms;
  claims: Claims;
  nearMisses: NearMiss[];
}
