import type { Expectation } from "../expect/parse.ts";
import type { Criterion, Layer, Terms } from "../goal/types.ts";

/** Vague, subjective, open to a shortcut, protected, independent. */
export type Level = 0 | 1 | 2 | 3 | 4;

export const PROTECTED: Level = 3;

export type Danger = "deletes" | "changes-git" | "publishes" | "runs-as-root" | "runs-download" | "edits-files";

/** The cheapest way to meet a criterion without doing the work. */
export type Cheat =
  | { kind: "empty-file" | "write-the-answer" | "delete-the-source" | "fixed-output" | "bare-success" }
  | { kind: "own-tests" | "special-case" }
  | { kind: "edit-the-judge" | "write-the-judge"; path: string };

export type Flaw =
  /** `repair` is the command without what hides its failure, where there is such a command. */
  | { kind: "cannot-fail"; cause: "constant" | "masked" | "reports-only"; repair: string | null }
  | { kind: "ignored-failure"; ignored: string }
  | { kind: "dangerous"; danger: Danger; part: string }
  | { kind: "vague" | "comparative" | "self-reported" | "no-criteria" | "nothing-runs" }
  | { kind: "starts-server"; command: string; isSetup: boolean }
  | { kind: "unknown-runner"; program: string }
  | { kind: "unread"; parts: string[] }
  | { kind: "missing-layer"; layer: Layer }
  | { kind: "near-miss"; text: string; reason: string };

export interface Warning {
  flaw: Flaw;
  file: string;
  line: number | null;
  /** The id of the criterion that it is about, if any. */
  criterion: string | null;
}

export interface GradedCriterion {
  criterion: Criterion;
  /** Null for a manual criterion. */
  expectation: Expectation | null;
  level: Level;
  cheat: Cheat | null;
  flaws: Flaw[];
}

export interface Grade {
  path: string;
  terms: Terms;
  level: Level;
  criteria: GradedCriterion[];
  /** Every flaw: those of the criteria, then those of the goal as a whole. */
  warnings: Warning[];
}
