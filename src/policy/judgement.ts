import type { Claims, Terms } from "../goal/types.ts";
import type { FileId } from "../repo/identity.ts";
import type { Finding } from "./findings.ts";
import type { SettledRuling } from "./rulings/settle.ts";
import type { Budget, CriterionVerdict, Trust } from "./schema.ts";

/** The tests that a check has been seen to pass: by file and name where there are names, and their number. */
export interface Passing {
  tests: Record<string, string[]> | null;
  count: number;
}

/** The state of the work, as far as the tree tells it. */
export interface Work {
  /** Changes whenever the tree that is judged does, by the worker's hand or from upstream. */
  treeDigest: string;
  /** Of the worker's changes alone. A sign-off is for this, so that it outlives a rebase. */
  workDigest: string;
  changes: Record<string, FileId | null>;
  firstChangeMs: number | null;
}

/** All that one look at one goal found, before any of it is put into words. */
export interface Judgement {
  goal: string;
  title: string | null;
  terms: Terms | null;
  claims: Claims | null;
  lockDigest: string | null;
  trust: Trust;
  /** For a guard: the commit that the work is held against. */
  base?: string;
  work: Work | null;
  criteria: CriterionVerdict[];
  findings: Finding[];
  rulings: SettledRuling[];
  /** Whatever can be measured, by name; higher is better. */
  scores: Record<string, number>;
  /** By check. */
  passing: Record<string, Passing>;
  budget: Budget | null;
  /** A gate looked at the locks alone, since nobody claims to be done. */
  isPartial: boolean;
}
