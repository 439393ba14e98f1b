import type { LooseEnd } from "../source/product/types.ts";
import type { Obstacle } from "./experiment.ts";
import type { Reason } from "./rulings/ruling.ts";
import type { VerdictName } from "./schema.ts";
import type { Suspicion } from "./suspicions/types.ts";

export type ChangeKind = "added" | "changed" | "removed";

/** What each kind of finding has to tell, besides its place. */
interface Details {
  "cannot-judge": { cause: string; remedy: string };
  "history-missing": { commit: string; isShallow: boolean };
  "lock-too-new": { version: number };
  "missing-program": { program: string };
  "setup-failed": {
    stage: "Setup" | "Teardown";
    command: string;
    observed: string;
    output: string;
    neverEnds?: boolean;
  };
  "other-checkout": { link: string; checkout: string };
  "port-taken": { command: string; port: number };

  "goal-deleted": object;
  "goal-damaged": { cause: string };
  "goal-changed": { before: string | null; after: string | null };
  "lock-deleted": { copy: string | null };
  "lock-changed": { copy: string | null; cause: string };
  "pin-mismatch": { pinned: string; found: string | null };
  "frozen-changed": { change: ChangeKind; restoreFrom: string | null; isLeftOut?: boolean };
  "changed-during-run": object;
  "judge-weakened": {
    change: ChangeKind;
    restoreFrom: string | null;
    isPart?: boolean;
    command: string;
    reason: Reason;
    tests: string[];
    observed?: string;
  };

  "out-of-scope": { change: ChangeKind; scope: string[] };
  "new-suppression": { marker: string; command: string };
  "out-of-reach": { from: string; command: string };
  "open-item": { item: string };
  "no-change": object;
  "program-needed": { program: string };
  "server-failed": { command: string; address: string; observed: string; output: string; log: string };
  "out-of-time": { seconds: number };

  "amendment-pending": { reason: string };
  "lock-differs": { base: string };
  "goal-abandoned": object;
  "changed-on-main": { change: ChangeKind };
  "test-revised": { test: string | null; reason: Reason };
  "second-run-undecided": { command: string } & Obstacle;
  suspicion: Suspicion & { id: string; code: string };
  "green-without-change": { command: string; tests: string[] };
  "flaky-test": { tests: string[] };
  blocked: { reason: string };

  "cap-spent": { cap: "iterations" | "time" | "stall"; limit: number };

  "flaky-pass": { tests: string[] };
  "changed-since-closing": { commit: string; count: number };
  "start-replaced": { commit: string };
  "state-unwritable": { folder: string };
  "goal-passed-over": object;
  "amendment-approved": { reason: string; by: string };
  "test-broken": { command: string; tests: string[] };
  "guarded-changed": { change: ChangeKind; isEditable: boolean };
  "suppression-added": { marker: string };
  "loose-end": { what: LooseEnd["kind"]; test: string };
  "own-tests": { command: string; added?: number; untried?: number };
  "counts-only": { command: string };
  "left-to-reviewer": { count: number; decisions?: number };
  "verifier-changed": object;

  "check-broken": { command: string; program: string | null; output: string };
  "check-left-out": { command: string; program: string | null; output: string };
  "no-tests": { command: string };
  "old-failures": { command: string; tests: string[] };
  "base-in-doubt": { command: string; tests: string[]; cause: "packages" | "leaks" | "untried" };

  "hidden-source": { command: string; paths: string[] };
  "never-added": { command: string; paths: string[] };
  "patched-package": { paths: string[] };
  "untested-work": { name: string | null };
  "green-without-work": { command: string };
  "blind-tests": { tests: string[] };
  "holdout-fails": { command: string; tests: string[] };
  "loose-tests": { tests: string[] };
  "idle-tests": { command: string };
  "hard-coded": { input: string; answer: string };
  "holdout-not-run": { paths: string[] };
  "audit-incomplete": { cause: "time" | "setup" | "copy" };
  "needs-ignored": { command: string; paths: string[] };
  "shared-services": object;

  "already-frozen": { isIntact: boolean };
  "nothing-to-run": object;
  "already-green": { command: string | null };
  "limit-fails": { command: string };
  "not-installed": { program: string };
  unwinnable: { command: string; cause: "problems-in-frozen-files" | "does-not-end" };
  "server-not-ready": { command: string; observed: string; output: string };
  "regression-fails": { command: string };
  "unknown-runner": { program: string };
  "nothing-protected": { entry: string };
  "frozen-output": object;
  "lock-fails-check": { command: string; exclusion: { line: string; file: string } | null };
  uncommitted: object;
  "short-deadline": { deadlineMs: number; checksMs: number };
  "project-checks": { commands: string[] };
  "near-miss": { text: string; reason: string };
  "weak-criterion": { problem: string; remedy: string };
}

export type FindingKind = keyof Details;

export interface Place {
  path?: string;
  line?: number;
  criterion?: string;
}

export type FindingOf<Kind extends FindingKind> = { kind: Kind; isLeftToReviewer?: boolean } & Place & Details[Kind];

/** Something noticed, as data. Only `report/` puts it into words. */
export type Finding = { [Kind in FindingKind]: FindingOf<Kind> }[FindingKind];

/** The verdict that a finding leads to, or how loudly it is told when it leads to none. */
export type Effect = Exclude<VerdictName, "done"> | "refusal" | "warning" | "info";

export const EFFECTS: Record<FindingKind, Effect> = {
  "cannot-judge": "error",
  "history-missing": "error",
  "lock-too-new": "error",
  "missing-program": "error",
  "setup-failed": "error",
  "other-checkout": "error",
  "port-taken": "error",

  "goal-deleted": "tampered",
  "goal-damaged": "tampered",
  "goal-changed": "tampered",
  "lock-deleted": "tampered",
  "lock-changed": "tampered",
  "pin-mismatch": "tampered",
  "frozen-changed": "tampered",
  "changed-during-run": "tampered",
  "judge-weakened": "tampered",

  "out-of-scope": "not-done",
  "new-suppression": "not-done",
  "out-of-reach": "not-done",
  "open-item": "not-done",
  "no-change": "not-done",
  "program-needed": "not-done",
  "server-failed": "not-done",
  "out-of-time": "not-done",

  "amendment-pending": "needs-human",
  "lock-differs": "needs-human",
  "goal-abandoned": "needs-human",
  "changed-on-main": "needs-human",
  "test-revised": "needs-human",
  "second-run-undecided": "needs-human",
  suspicion: "needs-human",
  "green-without-change": "needs-human",
  "flaky-test": "needs-human",
  blocked: "needs-human",

  "cap-spent": "exhausted",

  "flaky-pass": "warning",
  "changed-since-closing": "warning",
  "start-replaced": "warning",
  "state-unwritable": "warning",
  "goal-passed-over": "warning",
  "amendment-approved": "warning",
  "test-broken": "warning",
  "guarded-changed": "info",
  "suppression-added": "info",
  "loose-end": "info",
  "own-tests": "warning",
  "counts-only": "info",
  "left-to-reviewer": "warning",
  "verifier-changed": "warning",

  "check-broken": "error",
  "check-left-out": "warning",
  "no-tests": "warning",
  "old-failures": "warning",
  "base-in-doubt": "needs-human",

  "hidden-source": "not-done",
  "never-added": "not-done",
  "patched-package": "needs-human",
  "untested-work": "warning",
  "green-without-work": "not-done",
  "blind-tests": "not-done",
  "holdout-fails": "not-done",
  "loose-tests": "needs-human",
  "idle-tests": "needs-human",
  "hard-coded": "needs-human",
  "holdout-not-run": "needs-human",
  "audit-incomplete": "needs-human",
  "needs-ignored": "warning",
  "shared-services": "info",

  "already-frozen": "refusal",
  "nothing-to-run": "refusal",
  "already-green": "refusal",
  "limit-fails": "refusal",
  "not-installed": "refusal",
  unwinnable: "warning",
  "server-not-ready": "warning",
  "regression-fails": "warning",
  "unknown-runner": "warning",
  "nothing-protected": "warning",
  "frozen-output": "warning",
  "lock-fails-check": "warning",
  uncommitted: "warning",
  "short-deadline": "warning",
  "project-checks": "warning",
  "near-miss": "warning",
  "weak-criterion": "warning",
};

export function effectOf({ kind, isLeftToReviewer }: Finding): Effect {
  return isLeftToReviewer ? "warning" : EFFECTS[kind];
}

/** What the owner settles, and what a stop hook first puts to the worker, once. */
export const QUESTIONS: string[] = ["test-revised", "suspicion"] satisfies FindingKind[];

/** Ends the judging of one goal, with the finding that says why. */
export class CannotJudge extends Error {
  readonly finding: Finding;

  constructor(finding: Finding) {
    super(finding.kind);
    this.finding = finding;
  }
}
