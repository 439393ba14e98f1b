import { describeClause } from "../expect/parse.ts";
import type { Criterion, Goal } from "../goal/types.ts";
import type { Warning } from "../lint/types.ts";
import { lockDigest, lockPathOf } from "../lock/lock.ts";
import type { Lock } from "../lock/schema.ts";
import { expectationOf, type Outcome, toCriterionVerdict } from "../policy/criterion.ts";
import type { Finding } from "../policy/findings.ts";
import type { CriterionVerdict } from "../policy/schema.ts";
import { roleOfScript } from "../protect/roles.ts";
import { describeFindings } from "./findings/index.ts";
import { describeFlaw } from "./lint-advice.ts";
import { masked } from "./masking.ts";
import type { FreezeResult } from "./views.ts";

/** What a freeze found. There is a lock unless a finding refuses it. */
export interface FreezeAttempt {
  lock: Lock | null;
  outcomes: Map<Criterion, Outcome>;
  scripts: string[];
  findings: Finding[];
}

export function toFreezeResult(
  { path, terms }: Goal,
  { lock, outcomes, scripts, findings }: FreezeAttempt,
): FreezeResult {
  const { frozen = {}, guarded = {} } = lock?.contract.protection ?? {};
  return {
    schemaVersion: 1,
    frozen: lock !== null,
    goal: path,
    lock: lockPathOf(path),
    lockDigest: lock && lockDigest(lock),
    terms,
    frozenFiles: Object.keys(frozen).sort(),
    guardedFiles: Object.keys(guarded).sort(),
    scripts: scripts.map((script) => asTaken(script, Object.hasOwn(frozen, script))),
    ...masked({
      rulings: [],
      criteria: terms.criteria.map((criterion) => asRead(path, criterion, outcomes.get(criterion))),
      findings: describeFindings(findings, path),
    }),
  };
}

export function lintFindings(warnings: Warning[]): Finding[] {
  return warnings.map(({ flaw, file, line, criterion }) => {
    const { message, fix } = describeFlaw(flaw);
    const place = { path: file, line: line ?? undefined, criterion: criterion ?? undefined };
    return { kind: "weak-criterion", problem: message, remedy: fix, ...place };
  });
}

/** A criterion that was not run still shows how it was read. */
function asRead(goal: string, criterion: Criterion, outcome: Outcome | undefined): CriterionVerdict {
  const verdict = toCriterionVerdict(goal, criterion, outcome ?? null);
  if (outcome) return verdict;
  const { clauses } = expectationOf(criterion);
  return {
    ...verdict,
    clauses: clauses.map((one) => ({ kind: one.kind, expected: describeClause(one), observed: "", holds: false })),
  };
}

/** Where a goal line has overruled the guess, its reason no longer applies. */
function asTaken(path: string, isFrozen: boolean): FreezeResult["scripts"][number] {
  const { role, why } = roleOfScript(path);
  return { path, role: isFrozen ? "judge" : "product", ...(isFrozen === (role === "check-script") && { why }) };
}
