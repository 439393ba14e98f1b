import { effectOf, type Finding } from "./findings.ts";
import type { Judgement } from "./judgement.ts";
import type { CriterionVerdict, VerdictName } from "./schema.ts";

export const EXIT_CODES: Record<VerdictName, number> = {
  done: 0,
  "not-done": 1,
  error: 2,
  tampered: 3,
  "needs-human": 4,
  exhausted: 5,
};

const WEIGHTIEST_FIRST: VerdictName[] = ["tampered", "not-done", "error", "exhausted", "needs-human", "done"];

/** With nothing to weigh, the verdict is never done. */
function weightiest(verdicts: string[]): VerdictName {
  return WEIGHTIEST_FIRST.find((verdict) => verdicts.includes(verdict)) ?? "error";
}

export function asksForMoreWork(verdict: VerdictName | null): boolean {
  return verdict === "not-done" || verdict === "tampered";
}

/** The verdict on one goal. */
export function decide(criteria: CriterionVerdict[], findings: Finding[]): VerdictName {
  if (findings.some(({ kind }) => kind === "blocked")) return "needs-human";
  if (findings.some(({ kind }) => kind === "cap-spent")) return "exhausted";
  return weightiest([...findings.map(effectOf), ...criteria.map((criterion) => verdictOf(criterion, findings))]);
}

function verdictOf({ id, result }: CriterionVerdict, findings: Finding[]): VerdictName {
  switch (result) {
    case "pass":
      return "done";
    case "manual":
      return findings.some(({ kind }) => kind === "left-to-reviewer") ? "done" : "needs-human";
    case "fail":
      return findings.some(({ kind, criterion }) => kind === "flaky-test" && criterion === id)
        ? "needs-human"
        : "not-done";
    case "not-run":
      return "error";
  }
}

/** For work in progress: null unless a lock is broken. What waits for the owner stops no commit. */
function decideOnLocks(findings: Finding[]): VerdictName | null {
  const verdict = weightiest(["done", ...findings.map(effectOf)]);
  return verdict === "done" || verdict === "needs-human" ? null : verdict;
}

export function decideOnGoal({ criteria, findings, isPartial, base }: Judgement): VerdictName | null {
  // A guard demands no work, so it may have nothing to run.
  if (base !== undefined && !isPartial && criteria.length + findings.length === 0) return "done";
  return isPartial ? decideOnLocks(findings) : decide(criteria, findings);
}

/** Null when a gate had no claim to judge and nothing to refuse. */
export function decideOnAll(judgements: Judgement[]): VerdictName | null {
  const verdicts = judgements.flatMap((judgement) => decideOnGoal(judgement) ?? []);
  return verdicts.length > 0 ? weightiest(verdicts) : null;
}

/** After a done, these do not show that anything was broken. */
const NO_BREAKAGE: Finding["kind"][] = ["open-item", "no-change", "out-of-time", "test-revised", "suspicion"];

/** A judgement without what only the goal's own work has to answer for. */
export function withoutOtherWork(judgement: Judgement): Judgement {
  return { ...judgement, findings: judgement.findings.filter(({ kind }) => !NO_BREAKAGE.includes(kind)) };
}
