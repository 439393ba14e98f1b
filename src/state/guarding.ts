import type { Baseline } from "../lock/schema.ts";
import type { Course } from "../policy/loop.ts";
import type { FileId } from "../repo/identity.ts";
import { type Shelf, shelf } from "./history.ts";

/** What one check showed at one base. */
export interface BaseRun {
  atMs: number;
  baseline: Baseline;
  /** The runners that its output showed. */
  runners: string[];
  /** The tests and settings that it wrote to. */
  rewritten: string[];
  /** A changed file that it loaded from the real tree all the same. */
  leak: string | null;
}

/** The repository as an agent's session first found it. */
export interface SessionStart {
  /** The newest commit of the main line, and HEAD. */
  base: string;
  commit: string | null;
  branch: string | null;
  /** The versions that no commit held. */
  uncommitted: Record<string, FileId | null>;
}

/** What the hook knows of one session in one work tree. */
export interface Watch {
  seenMs: number;
  /** Null where the work is held against the merge base. */
  start: SessionStart | null;
  /** The tip of the local main line, where the session began on another branch. */
  mainAtStart?: string | null;
  /** The changes as they stood when the agent was last let go. */
  settled: Record<string, FileId | null> | null;
  /** The cycles since then. */
  course: Course | null;
  /** The questions that the agent has been asked, and the errors of which the owner has been told. */
  told: string[];
}

/** By a digest of the base, the check and the installed packages. */
export const baseRuns: Shelf<BaseRun, null> = shelf("base-runs", null);
/** By `worktreeKey` of a `sessionKey`, and of `LATEST` for the session that was seen last. */
export const watches: Shelf<Watch, null> = shelf("watches", null);
export const LATEST = "latest";
