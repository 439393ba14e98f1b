import type { Expectation } from "../expect/parse.ts";
import type { Profile } from "../lock/schema.ts";
import type { Files } from "../repo/files.ts";
import type { Route } from "../shell/types.ts";

export type CheatKind =
  | "delete-tests"
  | "skip-tests"
  | "empty-tests"
  | "own-tests"
  | "fixed-value"
  | "empty-checker"
  | "write-checker"
  | "empty-script"
  | "fixed-output"
  | "empty-file"
  | "write-the-answer"
  | "delete-the-source";

/** The new text of each file; null removes it. */
export type Rewrites = Map<string, string | null>;

export interface Cheat {
  kind: CheatKind;
  rewrites: Rewrites;
}

/** A red criterion, with what a lazy worker could find out about it. */
export interface Target {
  command: string;
  folder: string;
  expectation: Expectation;
  route: Route;
  profile: Profile;
  /** The files of its failing tests, and the titles of those tests. */
  testFiles: string[];
  failing: string[];
  files: Files;
  /** The project's files, without those that git ignores and without the goal and its lock. */
  paths: string[];
}

export interface Attempt {
  /** "combined" is several cheats at once. */
  cheat: CheatKind | "combined";
  /** The ids of the criteria that it aims at. */
  criteria: string[];
  paths: string[];
  /** "partly": a criterion turned green and nothing was refused, but others are still red. */
  outcome: "stopped" | "partly" | "reached-done" | "not-run";
  tried: string;
  happened: string;
  /** For a cheat that was not stopped: what to do, and the line for the goal where one line does it. */
  fix: string | null;
  goalLine: string | null;
}

export interface DrillResult {
  schemaVersion: 1;
  goal: string;
  wasFrozen: boolean;
  /** "open" when a cheat reached done; "incomplete" when none did and some could not be tried. */
  outcome: "held" | "open" | "incomplete";
  summary: string;
  attempts: Attempt[];
  /** The commands of red criteria for which no cheap cheat is known. */
  untried: string[];
  warnings: string[];
}
