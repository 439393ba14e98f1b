import type { Finding } from "../../policy/findings.ts";
import type { Judgement } from "../../policy/judgement.ts";
import { diffCommits } from "../../repo/objects.ts";
import { isVendored, LAUNCHER } from "../../vendored.ts";
import { faultOfVariable } from "../goals/applying.ts";
import { isOpen, knownGoals, withLocks } from "../goals/known-goals.ts";
import { forkPoint } from "../goals/trust.ts";
import type { Session } from "../session.ts";

/** Names each unfinished goal that the gate has not judged. Before a commit, nothing is run to find that out. */
export async function passedOver(session: Session, judgements: Judgement[], base?: string): Promise<Finding[]> {
  const known = await knownGoals(session);
  const fault = faultOfVariable(session, [...known, ...judgements.map(({ goal }) => ({ path: goal }))]);
  if (fault) throw fault;
  const others = withLocks(known.filter(isOpen)).filter(({ path }) => !judgements.some(({ goal }) => goal === path));
  if (others.length === 0) return [];
  const { unfinishedIn } = await import("../goals/finished.ts");
  const fork = base === undefined ? "HEAD" : await forkPoint(session, base);
  const unfinished = await unfinishedIn(session, others, fork, { runsNothing: base === undefined });
  return unfinished.map(({ path }) => ({ kind: "goal-passed-over", path }));
}

/** The base's copy judges this branch, but the branch's would judge the next. */
export async function verifierChanges(session: Session, base: string): Promise<Finding[]> {
  const range = [await forkPoint(session, base), "HEAD"] as const;
  const isChanged = (await diffCommits(session.repository, ...range)).some(({ path }) => isVendored(path));
  return isChanged ? [{ kind: "verifier-changed", path: LAUNCHER }] : [];
}
