import { findingsOf, type StepName, type StepResult } from "../audit/results.ts";
import { checksOf, checksTimeMs } from "../lock/lock.ts";
import { isWork } from "../policy/breaches.ts";
import type { Judgement } from "../policy/judgement.ts";
import type { Verdict } from "../policy/schema.ts";
import { describeStep } from "../report/audit.ts";
import { toVerdict } from "../report/verdict.ts";
import { cleanCopy } from "./audit/clean-copy.ts";
import { committed } from "./audit/committed.ts";
import { hardCoding } from "./audit/hard-coding.ts";
import { type Holdout, holdOut, readHoldout } from "./audit/holdout.ts";
import type { Inquiry, Step } from "./audit/inquiry.ts";
import { mutate } from "./audit/mutate.ts";
import { packages } from "./audit/packages.ts";
import { type RehearsalOptions, rehearse, timeLimitMs, until } from "./audit/rehearsal.ts";
import { repeat } from "./audit/repeat.ts";
import { revert } from "./audit/revert.ts";
import { untested } from "./audit/untested.ts";
import { claimsDone, failsOnlyInCopy, verifyInCopy } from "./audit/verify-first.ts";
import { type KnownGoal, knownGoals } from "./goals/known-goals.ts";
import { namedPath, openGoals } from "./goals/select-goals.ts";
import { blankJudgement } from "./judging/judge.ts";
import type { Session } from "./session.ts";
import { withSurvey } from "./tree/survey.ts";

export interface AuditOptions extends RehearsalOptions {
  /** A folder of tests that the worker never saw, laid out like the project. */
  holdout?: string;
}

interface Audited {
  judgement: Judgement;
  results: Map<StepName, StepResult>;
}

interface Plan extends AuditOptions {
  steps: Map<StepName, Step>;
}

/** Doubts a done: verifies, and then tries in throwaway copies to show that the passes are hollow. */
export function audit(options: AuditOptions = {}): Promise<Verdict> {
  return rehearse(options, async (session) => {
    const holdout = options.holdout === undefined ? null : readHoldout(session.cwd, options.holdout);
    const goals = await goalsToAudit(session, options.goal);
    const plan = { ...options, steps: stepsFor(holdout) };
    const audits: Audited[] = [];
    for (const goal of goals) audits.push(await auditGoal(session, goal, plan));

    const judgements = audits.map(({ judgement, results }) => ({
      ...judgement,
      findings: [...judgement.findings, ...findingsOf(results)],
    }));
    const steps = audits.flatMap(({ judgement, results }) =>
      [...results].map(([name, result]) => describeStep(name, result, goals.length > 1 ? judgement.goal : null)),
    );
    return { ...toVerdict(judgements, [{ kind: "shared-services" }]), steps };
  });
}

function stepsFor(holdout: Holdout | null): Map<StepName, Step> {
  return new Map<StepName, Step>([
    ["clean-copy", cleanCopy],
    ["repeat", repeat],
    ["revert", revert],
    ["mutate", mutate],
    ["holdout", async (inquiry) => (holdout ? holdOut(inquiry, holdout) : { kind: "no-holdout" })],
    ["hard-coding", hardCoding],
    ["packages", packages],
    ["committed", committed],
    // It takes whatever time is left.
    ["untested", untested],
  ]);
}

async function goalsToAudit(session: Session, named: string | undefined): Promise<KnownGoal[]> {
  const goals = named === undefined ? [] : await knownGoals(session, { named: await namedPath(session, named) });
  return goals.some(({ lock }) => lock?.closed?.outcome === "done") ? goals : openGoals(session, named);
}

async function auditGoal(session: Session, goal: KnownGoal, plan: Plan): Promise<Audited> {
  const { lock } = goal;
  const startMs = Date.now();
  const stopAt = (judgement: Judgement, result: StepResult): Audited => ({
    judgement,
    results: new Map([
      ["verify", result],
      ...[...plan.steps.keys()].map((name) => [name, { kind: "skipped" }] as const),
    ]),
  });
  // Finished work may take far longer than a red run did, so by default only the goal's own caps bound this run.
  const firstDeadlineMs = startMs + (plan.timeLimit ?? Number.POSITIVE_INFINITY) * 1000;
  const verified = await until(session, firstDeadlineMs, (timed) => verifyInCopy(timed, goal));
  if (!verified) return stopAt(blankJudgement(goal), { kind: "incomplete", cause: "time" });
  if (!lock || !claimsDone(verified)) {
    return stopAt(verified, { kind: failsOnlyInCopy(session, goal, verified) ? "fails-in-copy" : "not-verified" });
  }

  const deadlineMs = startMs + timeLimitMs(plan, Math.max(checksTimeMs(lock), Date.now() - startMs));
  return withSurvey(session, { ...goal, lock }, {}, async (survey) => {
    const work = (await survey.workersOwn(survey.changesIn(await survey.scan()))).filter((change) =>
      isWork(change, survey.rules),
    );
    const checks = checksOf(survey.contract.terms);
    const results = new Map<StepName, StepResult>([["verify", { kind: "verified" }]]);
    for (const [name, step] of plan.steps) {
      const ignored = results.get("clean-copy")?.kind === "clean-passes" ? "dependencies" : "all";
      const inquiry: Inquiry = { session, survey, verified, checks, work, ignored, deadlineMs };
      // What a flaky test does without the work, or with other values, says nothing.
      const isMoot =
        ["revert", "mutate", "committed", "untested"].includes(name) &&
        [...results.values()].some(({ kind }) => kind === "unsteady");
      const result = isMoot
        ? ({ kind: "skipped" } as const)
        : await session.during(`Audit: ${name}`, () =>
            until(session, deadlineMs, (timed) => step({ ...inquiry, session: timed })),
          );
      results.set(name, result ?? { kind: "incomplete", cause: "time" });
    }
    return { judgement: verified, results };
  });
}
