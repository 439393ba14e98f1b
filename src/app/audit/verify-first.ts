import { decide } from "../../policy/decide.ts";
import type { Judgement } from "../../policy/judgement.ts";
import { withCopy } from "../../repo/copy/index.ts";
import { lastVerdicts, worktreeKey } from "../../state/history.ts";
import type { KnownGoal } from "../goals/known-goals.ts";
import { judgeGoal } from "../judging/judge.ts";
import { inCopy, type Session } from "../session.ts";

/** Verifies in a full copy that stands in for the work tree, so that no command writes to the owner's files. */
export function verifyInCopy(session: Session, goal: KnownGoal): Promise<Judgement> {
  return withCopy(session.repository, { ignored: "all", signal: session.signal }, async (copy) => {
    const { site } = inCopy(session, copy);
    const judgement = await judgeGoal({ ...session, site: { ...site, isCopy: false } }, goal);
    return { ...judgement, criteria: judgement.criteria.map((criterion) => ({ ...criterion, log: null })) };
  });
}

/** Done, or short of nothing but the owner's sign-off. A suspicion is one more reason to look. */
export function claimsDone({ criteria, findings }: Judgement): boolean {
  const proven = findings.filter(({ kind }) => kind !== "suspicion");
  return decide(criteria, [...proven, { kind: "left-to-reviewer", count: 0 }]) === "done";
}

/** Whether commands fail in the copy that `verify` saw pass on these very files. */
export function failsOnlyInCopy({ store }: Session, { lock }: KnownGoal, { criteria, work }: Judgement): boolean {
  const last = lock && lastVerdicts.read(store, worktreeKey(store, lock.id))?.verdict;
  if (!last || !work || last.goals[0]?.treeDigest !== work.treeDigest) return false;
  return last.verdict === "done" && criteria.some(({ result }) => result === "fail");
}
