import { setImmediate } from "node:timers/promises";
import type { Criterion } from "../../goal/types.ts";
import type { Change } from "../../lock/changes.ts";
import { currentContract, isSignedOff } from "../../lock/lock.ts";
import { hasAmendedFiles } from "../../lock/pending.ts";
import { type Outcome, scoresOf, toCriterionVerdict } from "../../policy/criterion.ts";
import { CannotJudge, EFFECTS, type Finding } from "../../policy/findings.ts";
import type { Judgement, Work } from "../../policy/judgement.ts";
import type { CriterionVerdict } from "../../policy/schema.ts";
import { diskFiles } from "../../repo/disk-files.ts";
import type { KnownGoal, LockedGoal } from "../goals/known-goals.ts";
import { checkGoal } from "../goals/read-goal.ts";
import { withExecutor } from "../runs/executor.ts";
import { passingOf } from "../runs/ratchet.ts";
import { noteTeardownWrites, type RunPlan, type Runs, runChecks } from "../runs/run-checks.ts";
import { withSetup } from "../runs/setup.ts";
import { inWorkTreeTurn } from "../runs/turn.ts";
import type { Session } from "../session.ts";
import { amendmentFindings, frozenBreaches, scopeBreaches } from "../tree/breaches.ts";
import { suppressionFindings } from "../tree/suppressions.ts";
import { type Survey, type SurveyOptions, withSurvey } from "../tree/survey.ts";

export interface JudgeOptions extends SurveyOptions, Partial<RunPlan> {
  /** Leave manual criteria to whoever reviews the change. */
  allowManual?: boolean;
  /** There is a loop, whose worker can be asked to install what was already missing at the freeze. */
  isLoop?: boolean;
}

/** A judgement that rests on the lock's file alone. */
export function blankJudgement({ path, lock, digest, trust, findings }: KnownGoal): Judgement {
  const contract = lock && currentContract(lock);
  return {
    goal: path,
    title: contract?.reading.title ?? null,
    terms: contract?.terms ?? null,
    claims: null,
    lockDigest: digest,
    trust,
    work: null,
    criteria: contract?.terms.criteria.map((criterion) => toCriterionVerdict(path, criterion, null)) ?? [],
    findings,
    scores: {},
    passing: {},
    budget: null,
    isPartial: false,
  };
}

/** Judges one goal: its lock, its text, the tree, and then, unless something frozen has changed, its commands. */
export async function judgeGoal(session: Session, goal: KnownGoal, options: JudgeOptions = {}): Promise<Judgement> {
  const { lock } = goal;
  if (!lock || goal.findings.some(({ kind }) => kind === "lock-too-new")) return blankJudgement(goal);
  const locked = { ...goal, lock };
  return unlessCannotJudge(goal, () =>
    inWorkTreeTurn(session, () =>
      withSurvey(session, locked, options, (survey) => judgeTree(session, locked, survey, options)),
    ),
  );
}

export async function unlessCannotJudge(goal: KnownGoal, judge: () => Promise<Judgement>): Promise<Judgement> {
  try {
    return await judge();
  } catch (error) {
    if (!(error instanceof CannotJudge)) throw error;
    return blankJudgement({ ...goal, findings: [...goal.findings, error.finding] });
  }
}

async function judgeTree(
  session: Session,
  goal: LockedGoal,
  survey: Survey,
  options: JudgeOptions,
): Promise<Judgement> {
  const { lock, contract } = survey;
  const [scan, text, blank] = await Promise.all([
    survey.scan(),
    checkGoal(session, diskFiles(session.site.repository.root), lock),
    // While git scans, there is time to read the expectations.
    setImmediate().then(() => blankJudgement(goal)),
  ]);
  const seen = survey.changesIn(scan);
  const before = await survey.workersOwn(seen);
  const standing = [...goal.findings, ...text.findings, ...survey.findings];
  const frozen = frozenBreaches(survey, before);
  const isTampered = [...standing, ...frozen].some(({ kind }) => EFFECTS[kind] === "tampered");

  const plan = { isQuick: options.isQuick ?? false, ratchet: options.ratchet ?? {} };
  const { result: runs, findings: setup } = isTampered
    ? { result: null, findings: [] }
    : await withExecutor(session, { terms: contract.terms, baselines: lock.baselines }, survey.scratch, (executor) =>
        withSetup(executor, contract.terms, () => runChecks(session, survey, executor, seen, plan)),
      );

  if (runs) await noteTeardownWrites(session, survey);

  const changes = runs?.changes ?? before;
  const work = survey.describe(changes);
  const outcomes = outcomesOf(runs);
  const trials = runs?.examined.map(({ trial }) => trial) ?? [];
  const scope = scopeBreaches(survey, changes);
  const findings = [
    ...standing,
    ...setup,
    ...(runs?.findings ?? frozen),
    ...missingPrograms(runs, options),
    ...scope,
    ...(runs ? await suppressionFindings(session, survey, trials, changes) : []),
    ...text.claims.openItems.map((item): Finding => ({ kind: "open-item", path: goal.path, item })),
    ...(lock.allowGreen && Object.keys(work.changes).length === 0 && !hasAmendedFiles(lock) && !isTampered
      ? [{ kind: "no-change" } as const]
      : []),
    ...amendmentFindings(lock, goal.trust !== "local"),
  ];

  const listed = [...(runs?.quick ? [runs.quick.criterion] : []), ...contract.terms.criteria];
  const criteria = listed.map((criterion) =>
    settle(toCriterionVerdict(goal.path, criterion, outcomes.get(criterion) ?? null), survey, work, findings),
  );
  const manual = criteria.filter(({ result }) => result === "manual").length;
  const left: Finding[] = options.allowManual && manual > 0 ? [{ kind: "left-to-reviewer", count: manual }] : [];
  const scores = [...outcomes].map(([criterion, outcome]) => scoresOf(criterion, outcome));
  return {
    ...blank,
    claims: text.claims,
    work,
    criteria,
    findings: [...withoutRepeats(findings), ...left, ...harmlessChanges(survey, runs, findings)],
    scores: Object.assign({ scope: 0 - scope.length }, ...scores),
    passing: Object.fromEntries(
      trials
        .filter(({ isTestRun }) => isTestRun)
        .map((trial) => [trial.check.key, passingOf(trial, plan.ratchet[trial.check.key])]),
    ),
  };
}

function outcomesOf(runs: Runs | null): Map<Criterion, Outcome> {
  const outcomes = new Map<Criterion, Outcome>(runs?.quick ? [[runs.quick.criterion, runs.quick.outcome]] : []);
  for (const { trial, outcomes: own } of runs?.examined ?? []) {
    for (const [index, criterion] of trial.check.criteria.entries())
      if (own[index]) outcomes.set(criterion, own[index]);
  }
  return outcomes;
}

/** A finding can take a pass away, and the owner's sign-off can complete one. */
function settle(criterion: CriterionVerdict, { lock }: Survey, work: Work, findings: Finding[]): CriterionVerdict {
  const failing: Finding["kind"][] = ["new-suppression", "program-needed"];
  if (findings.some(({ kind, criterion: id }) => id === criterion.id && failing.includes(kind))) {
    return { ...criterion, result: "fail" };
  }
  const signedOff = criterion.result === "manual" && isSignedOff(lock, criterion.id, work.workDigest);
  return signedOff ? { ...criterion, result: "pass", signedOff } : criterion;
}

/** A missing program is nobody's fault, unless the work brought in the call or was meant to bring in the program. */
function missingPrograms(runs: Runs | null, { isLoop }: JudgeOptions): Finding[] {
  return (runs?.examined ?? []).flatMap(({ trial: { check, first, profile, baseline } }) => {
    if (first.ending.kind !== "missing-program") return [];
    const { program } = first.ending;
    const wasMissing = baseline?.missingProgram === program;
    const isOnFrozenRoute =
      check.command.includes(program) || [...profile.programs, ...profile.runners].includes(program);
    const kind = (wasMissing ? isLoop : !isOnFrozenRoute) ? "program-needed" : "missing-program";
    return check.criteria.map(({ id, file, line }): Finding => ({ kind, program, criterion: id, path: file, line }));
  });
}

function harmlessChanges({ rules, contract }: Survey, runs: Runs | null, findings: Finding[]): Finding[] {
  const isTold = (change: Change): boolean =>
    findings.some(({ kind, path }) => path === change.path && EFFECTS[kind] !== "info" && kind !== "out-of-scope");
  const isAllowed = ({ path }: Change): boolean => contract.terms.allow.includes("snapshots") && rules.isEditable(path);
  const changes = [...(runs?.guarded ?? []), ...(runs?.changes.filter(isAllowed) ?? [])];
  return changes
    .filter((change) => !isTold(change))
    .map(({ path, kind }) => ({ kind: "guarded-changed", path, change: kind }));
}

/** Several commands may trip over one edit. */
function withoutRepeats(findings: Finding[]): Finding[] {
  const blamed = new Set<string | undefined>();
  return findings.filter(({ kind, path }) => kind !== "judge-weakened" || (!blamed.has(path) && blamed.add(path)));
}
