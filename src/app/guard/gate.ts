import { isTampering } from "../../policy/conclusion.ts";
import { EFFECTS, type Finding } from "../../policy/findings.ts";
import type { Judgement } from "../../policy/judgement.ts";
import { leftToReviewer } from "../../policy/review.ts";
import { diffIndex, storedSnapshot } from "../../repo/snapshot.ts";
import { blankJudgement } from "../judging/judge.ts";
import type { Session } from "../session.ts";
import { checkReversals } from "../tree/reversals.ts";
import { withStoredState } from "../tree/stored-state.ts";
import { withSurvey } from "../tree/survey.ts";
import { findBase } from "./base.ts";
import { judgeGuarded, judgePlan } from "./judge.ts";
import { lookAt } from "./look.ts";
import { goalFor, NoCommand, planFor } from "./plan.ts";

/** Guards the staged commit or, given a base, the branch. No `approve` exists here, so the review is the approval. */
export async function guardGate(session: Session, base: string | undefined): Promise<Judgement[]> {
  const atRoot = { ...session, cwd: session.repository.root };
  if (base !== undefined) return [leftToReviewer(await judgeGuarded(atRoot, { base }), { allowReview: true })];
  // What a merge brings was judged where it was made.
  if (session.site.heads.length > 1) return [];
  try {
    return await judgeStaged(atRoot);
  } catch (error) {
    // Without a test command there is no test to weaken, and no reason to stop each commit.
    if (error instanceof NoCommand) return [];
    throw error;
  }
}

/** Red work in progress commits freely. Only a commit that rewrites a test or a setting is run, and only weakening refused. */
async function judgeStaged(session: Session): Promise<Judgement[]> {
  const base = await findBase(session, { ref: "HEAD" });
  const stored = await storedSnapshot(session.repository, await diffIndex(session.repository, base.start.base));
  const plan = await planFor(session, await lookAt(session, base), {});
  const goal = await goalFor(plan, plan.checks);
  return withSurvey(session, goal, {}, async (survey) => {
    const changes = survey.changesIn(stored);
    const edits = await Promise.all(
      plan.checks.map(({ profile }) => checkReversals(session, survey, profile, changes)),
    );
    if (!edits.flat().some(({ change, role }) => change.before !== null || role === "setting")) return [];

    const judgement = await withStoredState(session, survey, stored, async (there) =>
      judgePlan(there, await planFor(there, await lookAt(there, base), {})),
    );
    if (isTampering(judgement.findings)) return [judgement];
    const findings = judgement.findings.flatMap(asWarning);
    return [{ ...blankJudgement(goal), base: judgement.base, criteria: [], findings, isPartial: true }];
  });
}

/** What stops no commit, and is worth a word all the same. */
function asWarning(finding: Finding): Finding[] {
  if (finding.kind === "check-broken") return [{ ...finding, kind: "check-left-out" }];
  return EFFECTS[finding.kind] === "needs-human" ? [{ ...finding, isLeftToReviewer: true }] : [];
}
