import type { TermChange } from "../goal/compare.ts";
import type { Terms } from "../goal/types.ts";
import type { Ground } from "../policy/applying.ts";
import type { Cycle } from "../policy/loop.ts";
import type { Budget, CriterionVerdict, Verdict, VerdictFinding, VerdictRuling } from "../policy/schema.ts";
import type { KeptCopy } from "../repo/copy/upkeep.ts";

/** What a long step tells a person who waits. With --jobs, several are under way at once. */
export type Progress = { kind: "start"; key: string; label: string } | { kind: "end"; key: string };

export interface FreezeResult {
  schemaVersion: 1;
  /** False when the freeze was refused: the findings of severity "error" say why. */
  frozen: boolean;
  goal: string;
  lock: string;
  lockDigest: string | null;
  terms: Terms;
  /** The baseline run, with each clause as it was read. */
  criteria: CriterionVerdict[];
  frozenFiles: string[];
  guardedFiles: string[];
  /** Each script that a criterion runs, and what it was taken for. */
  scripts: { path: string; role: "judge" | "product"; why?: string }[];
  findings: VerdictFinding[];
}

/** A goal as its worker is told it. */
export interface Brief {
  path: string;
  title: string | null;
  terms: Terms;
  /** The summary of the last verdict. */
  last: string | null;
}

export interface GoalStatus {
  path: string;
  title: string | null;
  state: "open" | "done" | "abandoned";
  /** Whether hooks and the gate judge this goal. */
  applies: boolean;
  /** Why it does. */
  ground: Ground | null;
  /** The globs of its `Branch:` line. */
  branches: string[];
  frozenAt: string;
  /** The last verdict on this goal alone. It is stale once the tree or the lock has changed. */
  last: { at: string; verdict: Verdict; isStale: boolean } | null;
  budget: Budget;
  cycles: Cycle[];
  blocked: { at: string; reason: string } | null;
  amendments: { at: string; reason: string; paths: string[]; isApproved: boolean }[];
  /** `subject` is in words: "the amendment of …", "2 manual criteria", "a new budget". */
  approvals: { at: string; by: string; subject: string }[];
}

export interface HookStatus {
  target: string;
  file: string;
  /** Why a hook that is written down would not run; null when it is really wired. */
  problem: string | null;
  /** Set when it guards the work where no goal applies. */
  guards?: true;
}

export interface Status {
  schemaVersion: 1;
  goals: GoalStatus[];
  hooks: HookStatus[];
  /** The copy of the work tree that is kept for experiments. */
  copy: KeptCopy | null;
  /** With `--all`. */
  elsewhere?: GoalElsewhere[];
}

/** A goal in another work tree, or on a branch that none has checked out. */
export interface GoalElsewhere extends Pick<GoalStatus, "path" | "title" | "state"> {
  worktree: string | null;
  branch: string | null;
  /** The last verdict in that work tree. */
  last: { at: string; verdict: Verdict["verdict"] } | null;
}

/** What the owner is asked to approve. */
export interface Proposal {
  reasons: string[];
  terms: TermChange[];
  /** A unified diff per file; null when a side is binary or not to be had. */
  files: { path: string; change: "added" | "changed" | "removed"; diff: string | null }[];
}

/** A ruling or a finding that the owner can settle. */
export type Reviewable = VerdictRuling | (VerdictFinding & { id: string });
