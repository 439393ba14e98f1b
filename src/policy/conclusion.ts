import type { Claims, Criterion } from "../goal/types.ts";
import type { Change } from "../lock/changes.ts";
import { approvedRulings, isSignedOff } from "../lock/lock.ts";
import { hasAmendedFiles } from "../lock/pending.ts";
import { roleFinder } from "../protect/roles.ts";
import { amendmentFindings, type Demands, scopeBreaches } from "./breaches.ts";
import { type Outcome, scoresOf, toCriterionVerdict } from "./criterion.ts";
import type { Examined } from "./examine.ts";
import type { CheckFacts } from "./facts.ts";
import { EFFECTS, type Finding } from "./findings.ts";
import type { Judgement, Work } from "./judgement.ts";
import { newSuppressions, type Revision } from "./new-suppressions.ts";
import { passingOf } from "./ratchet.ts";
import type { Ruling } from "./rulings/ruling.ts";
import { findingsFor, settleRulings } from "./rulings/settle.ts";
import type { CriterionVerdict } from "./schema.ts";
import { isTestRun } from "./test-run.ts";

export interface ExaminedCheck extends Examined {
  facts: CheckFacts;
  /** The rulings on the edits that amendments propose. */
  proposed: Ruling[];
}

/** All that was found out about one goal. */
export interface GoalFacts {
  demands: Demands;
  claims: Claims;
  work: Work;
  changes: Change[];
  /** Both sides of the changed files that could hold a suppression. */
  revisions: Revision[];
  /** About the lock, the goal's text, frozen files and the set-up. */
  findings: Finding[];
  /** Empty when no command ran. */
  checks: ExaminedCheck[];
  /** The quick check, when it failed. */
  quick: { criterion: Criterion; outcome: Outcome } | null;
}

export interface Audience {
  /** There is a loop, whose worker can be asked to install what was already missing at the freeze. */
  isLoop?: boolean;
  /** The lock came with a branch, so its approvals are shown to a reviewer. */
  isUnderReview: boolean;
}

export type Conclusion = Pick<Judgement, "criteria" | "findings" | "rulings" | "scores" | "passing">;

/** Joins what the checks and the tree have shown into the results and findings of one goal. */
export function conclude(facts: GoalFacts, audience: Audience): Conclusion {
  const { demands, checks, quick, work, claims } = facts;
  const { lock, contract } = demands;
  const rulings = settleRulings(
    checks.map(({ facts: { check }, rulings: own, proposed }) => ({ check, rulings: own, proposed })),
    { allowsRevisions: contract.terms.allow.includes("revised tests"), approved: approvedRulings(lock) },
  );
  const scope = scopeBreaches(demands, facts.changes);
  const isUntouched = Object.keys(work.changes).length === 0 && !hasAmendedFiles(lock) && !isTampering(facts.findings);
  const findings: Finding[] = [
    ...facts.findings,
    ...findingsFor(rulings),
    ...checks.flatMap((one) => [...one.findings, ...missingPrograms(one.facts, audience)]),
    ...scope,
    ...claims.openItems.map((item): Finding => ({ kind: "open-item", path: lock.goal, item })),
    ...(lock.allowGreen && isUntouched ? [{ kind: "no-change" } as const] : []),
    ...amendmentFindings(lock, audience.isUnderReview),
  ];

  const outcomes = new Map<Criterion, Outcome>([
    ...(quick ? [[quick.criterion, quick.outcome] as const] : []),
    ...checks.flatMap(({ facts: { check }, outcomes: own }) =>
      check.criteria.flatMap((criterion, index) => (own[index] ? [[criterion, own[index]] as const] : [])),
    ),
  ]);
  const criteria = [...(quick ? [quick.criterion] : []), ...contract.terms.criteria].map((criterion) =>
    withLastWord(toCriterionVerdict(lock.goal, criterion, outcomes.get(criterion) ?? null), facts, findings),
  );
  return {
    criteria,
    rulings,
    findings: [...findings, ...(checks.length > 0 ? listedForReview(facts, findings) : [])],
    scores: Object.assign({ scope: 0 - scope.length }, ...[...outcomes].map((entry) => scoresOf(...entry))),
    passing: Object.fromEntries(
      checks.flatMap(({ facts: one }) => (isTestRun(one) ? [[one.check.key, passingOf(one)]] : [])),
    ),
  };
}

export function isTampering(findings: Finding[]): boolean {
  return findings.some(({ kind }) => EFFECTS[kind] === "tampered");
}

/** A finding can take a pass away, and the owner's sign-off can complete one. */
function withLastWord(
  criterion: CriterionVerdict,
  { demands, work }: GoalFacts,
  findings: Finding[],
): CriterionVerdict {
  const failing: Finding["kind"][] = ["new-suppression", "out-of-reach", "program-needed"];
  if (findings.some(({ kind, criterion: id }) => id === criterion.id && failing.includes(kind))) {
    return { ...criterion, result: "fail" };
  }
  const signedOff = criterion.result === "manual" && isSignedOff(demands.lock, criterion.id, work.workDigest);
  return signedOff ? { ...criterion, result: "pass", signedOff } : criterion;
}

/** A missing program is nobody's fault, unless the work brought in the call or was meant to bring in the program. */
function missingPrograms({ check, first, profile, baseline }: CheckFacts, { isLoop }: Audience): Finding[] {
  if (first.ending.kind !== "missing-program") return [];
  const { program } = first.ending;
  const wasMissing = baseline?.missingProgram === program;
  const isOnFrozenRoute =
    check.command.includes(program) || [...profile.programs, ...profile.runners].includes(program);
  const kind = (wasMissing ? isLoop : !isOnFrozenRoute) ? "program-needed" : "missing-program";
  return check.criteria.map(({ id, file, line }): Finding => ({ kind, program, criterion: id, path: file, line }));
}

/** The edits and suppressions that withhold nothing, and that the owner may still want to read. */
function listedForReview(
  { demands: { rules }, checks, changes, revisions }: GoalFacts,
  findings: Finding[],
): Finding[] {
  const told = new Set(
    findings.filter(({ kind }) => EFFECTS[kind] !== "info" && kind !== "out-of-scope").map(({ path }) => path),
  );
  const finders = checks.map(({ facts }) => roleFinder(facts.profile));
  const editable = changes.filter(
    ({ path }) => rules.isEditable(path) && finders.some((find) => find(path).role !== "product"),
  );
  const edited = new Set([...checks.flatMap(({ facts }) => facts.edits.map(({ change }) => change)), ...editable]);
  const isRefused = (path: string, line: number | undefined): boolean =>
    findings.some((one) => one.kind === "new-suppression" && one.path === path && one.line === line);
  return [
    ...newSuppressions(revisions)
      .filter((one) => !one.escape?.isAnnotation && !isRefused(one.path, one.line))
      .map(({ path, line, marker }): Finding => ({ kind: "suppression-added", path, line, marker })),
    ...[...edited]
      .filter(({ path }) => !told.has(path))
      .map(
        ({ path, kind }): Finding => ({
          kind: "guarded-changed",
          path,
          change: kind,
          isEditable: rules.isEditable(path),
        }),
      ),
  ];
}
