import { setImmediate } from "node:timers/promises";
import { currentContract } from "../../lock/lock.ts";
import { frozenBreaches } from "../../policy/breaches.ts";
import { conclude, isTampering } from "../../policy/conclusion.ts";
import { toCriterionVerdict } from "../../policy/criterion.ts";
import { CannotJudge } from "../../policy/findings.ts";
import type { Judgement } from "../../policy/judgement.ts";
import { diskFiles } from "../../repo/disk-files.ts";
import type { Files } from "../../repo/files.ts";
import { readSecrets } from "../../run/secrets.ts";
import type { KnownGoal, LockedGoal } from "../goals/known-goals.ts";
import { checkGoal } from "../goals/read-goal.ts";
import type { RunPlan } from "../runs/run-checks.ts";
import { runGoal } from "../runs/run-goal.ts";
import { inWorkTreeTurn } from "../runs/turn.ts";
import type { Session } from "../session.ts";
import { withoutReformatted } from "../tree/reformatted.ts";
import { type Survey, type SurveyOptions, withSurvey } from "../tree/survey.ts";
import { withSuspicions } from "./suspicions.ts";

export interface JudgeOptions extends SurveyOptions, Partial<RunPlan> {
  /** Where the goal's text is read, if not in the work tree. */
  goalFiles?: Files;
  /** Take no offence at the goal's text, whatever has become of it. */
  isByLockAlone?: boolean;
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
    rulings: [],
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
  const { lock } = survey;
  const [scan, text, blank] = await Promise.all([
    survey.scan(),
    checkGoal(session, options.goalFiles ?? diskFiles(session.site.repository.root), lock),
    // While git scans, there is time to read the expectations and the secrets.
    setImmediate().then(() => blankJudgement(goal)),
    setImmediate().then(readSecrets),
  ]);
  const seen = survey.changesIn(scan);
  const before = await survey.workersOwn(seen);
  const standing = [...goal.findings, ...(options.isByLockAlone ? [] : text.findings), ...survey.findings];
  const frozen = frozenBreaches(survey, await withoutReformatted(session, survey, before));

  const { isQuick = false, isLoop = false, ratchet = {}, holdToBase } = options;
  const { result: runs, findings: setup } = isTampering([...standing, ...frozen])
    ? { result: null, findings: [] }
    : await (session.matrix?.runGoal ?? runGoal)(session, survey, seen, { isQuick, isLoop, ratchet, holdToBase });

  const found = runs ?? { checks: [], quick: null, changes: before, revisions: [], findings: frozen };
  const { claims } = text;
  const work = survey.describe(found.changes);
  const facts = { ...found, demands: survey, claims, work, findings: [...standing, ...setup, ...found.findings] };
  const concluded = conclude(facts, { ...options, isUnderReview: goal.trust !== "local" });
  return withSuspicions(session, survey, found.changes, { ...blank, claims, work, ...concluded });
}
