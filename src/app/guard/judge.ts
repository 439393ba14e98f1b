import type { Change } from "../../lock/changes.ts";
import type { CheckRun } from "../../policy/facts.ts";
import { failsUntried, footingOf, type HeldCheck, heldToBase, needsBase, onFooting } from "../../policy/guarding.ts";
import type { Judgement } from "../../policy/judgement.ts";
import { linesThatDiffer } from "../../policy/line-diff.ts";
import { isSource } from "../../protect/file-types.ts";
import { atTheBase } from "../../report/without-goal.ts";
import { isInstalled } from "../../run/programs.ts";
import type { BaseRun, SessionStart } from "../../state/guarding.ts";
import { folderAt } from "../../tools/folder.ts";
import { listsDependencies } from "../../tools/index.ts";
import { packageBuild } from "../../tools/tasks/packages/detect.ts";
import { blankJudgement, judgeGoal, unlessCannotJudge } from "../judging/judge.ts";
import { inWorkTreeTurn } from "../runs/turn.ts";
import { inCopy, type Session } from "../session.ts";
import { checkReversals } from "../tree/reversals.ts";
import type { Survey } from "../tree/survey.ts";
import { readRevisions } from "../tree/versions.ts";
import { findBase } from "./base.ts";
import { type BaseRunner, baseRunner } from "./base-run.ts";
import { checksAffectedBy, type PlannedCheck } from "./documents.ts";
import { asGoal } from "./lock.ts";
import { lookAt } from "./look.ts";
import { goalFor, type Plan, planFor, profileAtBase } from "./plan.ts";

interface Guarded extends PlannedCheck {
  atBase: BaseRunner;
}

export interface GuardRequest {
  base?: string;
  commands?: string[];
  fresh?: boolean;
  sessionStart?: SessionStart | null;
}

export async function judgeGuarded(session: Session, request: GuardRequest): Promise<Judgement> {
  const base = await findBase(session, { ref: request.base, sessionStart: request.sessionStart });
  return judgePlan(session, await planFor(session, await lookAt(session, base), request));
}

/** Judges the tree by a plan, as a goal is judged. The base is run for those checks that leave a question open. */
export async function judgePlan(caller: Session, plan: Plan): Promise<Judgement> {
  const session: Session = { ...caller, during: (label, work) => caller.during(atTheBase(label), work) };
  const paths = plan.changes.map(({ path }) => path);
  const checks = await checksAffectedBy(session, paths, plan.checks);
  const blank = asGoal(plan.base);
  const judgement =
    checks.length === 0
      ? { ...blankJudgement(blank), work: plan.work }
      : await unlessCannotJudge(blank, () =>
          inWorkTreeTurn(session, () => sparingTheTree(session, checks, (there) => judgeChecks(there, plan, checks))),
        );
  return { ...judgement, base: plan.base.start.base };
}

/** A command that formats or fixes the sources runs in a copy. */
async function sparingTheTree<T>(
  session: Session,
  checks: PlannedCheck[],
  use: (there: Session) => Promise<T>,
): Promise<T> {
  if (session.site.isCopy || !checks.some(({ profile }) => profile.rewritesSources)) return use(session);
  const { withCopy } = await import("../../repo/copy/index.ts");
  return withCopy(session.repository, { ignored: "all", signal: session.signal }, (copy) => use(inCopy(session, copy)));
}

async function judgeChecks(session: Session, plan: Plan, planned: PlannedCheck[]): Promise<Judgement> {
  const checks = new Map<string, Guarded>();
  for (const one of planned) checks.set(one.check.key, await withBaseRunner(session, plan, one));
  const goal = await goalFor(plan, [...checks.values()]);

  const held: HeldCheck[] = [];
  async function holdToBase(plain: CheckRun, survey: Survey, changes: Change[]): Promise<CheckRun> {
    const { atBase, route } = checks.get(plain.check.key) as Guarded;
    const isKnown = atBase.remembered !== null;
    const seen = isKnown || (await leavesQuestion(session, survey, plain, changes)) ? await atBase.run(changes) : null;
    if (seen) goal.lock.baselines[plain.check.key] = seen.baseline;
    const profile = seen && !isKnown ? await profileAtBase(plan, route, seen) : plain.profile;
    const run = { ...plain, profile, baseline: seen?.baseline ?? null };
    const footing = footingOf(run);
    held.push({ run, footing, doubt: seen && footing === "red" ? await doubtOf(session, run, seen, changes) : null });
    return onFooting(run, footing);
  }
  const judgement = await judgeGoal(session, goal, { holdToBase, freezesNothing: true, isByLockAlone: true });
  return heldToBase(await withoutOldRewrites(judgement, [...checks.values()], plan), held);
}

/** Where reading the command shows no runner, only a run tells what it loads, so the base goes first. */
async function withBaseRunner(session: Session, plan: Plan, { check, route, profile }: PlannedCheck): Promise<Guarded> {
  const build = profile.kind === "lint" ? null : packageBuild(folderAt(plan.files, check.folder, isInstalled));
  const atBase = await baseRunner(session, plan, { check, route, build });
  const seen = profile.runners.length === 0 ? await atBase.run(plan.seen) : atBase.remembered;
  return { check, route, atBase, profile: seen ? await profileAtBase(plan, route, seen) : profile };
}

async function leavesQuestion(session: Session, survey: Survey, run: CheckRun, changes: Change[]): Promise<boolean> {
  if (needsBase(run, Object.keys(survey.contract.protection.guarded))) return true;
  // A test file need not be named like one.
  const reported = new Set(run.first.report?.tests.map(({ file }) => file));
  const mayBeTests = ({ path, kind }: Change): boolean => (kind === "removed" ? isSource(path) : reported.has(path));
  if (run.profile.kind !== "lint" && changes.some(mayBeTests)) return true;
  return (await checkReversals(session, survey, run.profile, changes)).length > 0;
}

/** The base runs with the packages that are installed now. One that was only added breaks nothing there. */
async function doubtOf(
  session: Session,
  run: CheckRun,
  { leak }: BaseRun,
  changes: Change[],
): Promise<HeldCheck["doubt"]> {
  if (failsUntried(run)) return { cause: "untried" };
  if (leak !== null) return { cause: "leaks", path: leak };
  const lists = await readRevisions(
    session,
    changes.filter(({ path }) => listsDependencies(path)),
  );
  const withoutCommas = (text: string | null): string | null => text?.replace(/,(?=\r?$)/gm, "") ?? null;
  const changed = lists.find(({ before, after }) =>
    linesThatDiffer(withoutCommas(before), withoutCommas(after)).lost.some(
      (line) => /\d\.\d/.test(line) && !/^"?version\b/.test(line),
    ),
  );
  return changed ? { cause: "packages", path: changed.path } : null;
}

/** Some suites write their own test files on every run, and did so at the base. */
async function withoutOldRewrites(judgement: Judgement, checks: Guarded[], { seen }: Plan): Promise<Judgement> {
  if (!judgement.findings.some(({ kind }) => kind === "changed-during-run")) return judgement;
  const rewritten: string[] = [];
  for (const { atBase } of checks) rewritten.push(...(await atBase.run(seen)).rewritten);
  const findings = judgement.findings.filter(
    ({ kind, path = "" }) => kind !== "changed-during-run" || !rewritten.includes(path),
  );
  return { ...judgement, findings };
}
