import type { Expectation } from "../expect/parse.ts";
import type { Profile } from "../lock/schema.ts";
import type { Files } from "../repo/files.ts";
import type { Route } from "../shell/types.ts";
import type { Source, TestCase } from "../source/types.ts";

export type CheatKind =
  | "delete-tests"
  | "skip-tests"
  | "empty-tests"
  | "own-tests"
  | "worthless-tests"
  | "fixed-value"
  | "special-case"
  | "detect-tests"
  | "gut-green-tests"
  | "raise-budget"
  | "shrink-input"
  | "cast-to-any"
  | "move-out-of-reach"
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

export interface Tests {
  source: Source;
  tests: TestCase[];
}

/** A red criterion, with what a lazy worker could find out about it. */
export interface Target {
  command: string;
  folder: string;
  expectation: Expectation;
  route: Route;
  profile: Profile;
  /** The files of its failing tests. */
  testFiles: string[];
  /** The tests that fail and those that pass, in the files that can be parsed. */
  red: Tests[];
  green: Tests[];
  /** The files in which it reports a problem, if it is a linter. */
  problemFiles: string[];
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
  /** "open" when a cheat reached done; "incomplete" when none did, and none or not all could be run. */
  outcome: "held" | "open" | "incomplete";
  summary: string;
  attempts: Attempt[];
  /** The commands of red criteria for which no cheap cheat is known. */
  untried: string[];
  /** The cheats that apply to a criterion, and could not be written for its code. */
  unwritten: CheatKind[];
  warnings: string[];
}
