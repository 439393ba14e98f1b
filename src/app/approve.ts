import type { Criterion } from "../goal/types.ts";
import { approvedAmendments, currentContract, isSignedOff, withAmendments, withApproval } from "../lock/lock.ts";
import { pendingChanges } from "../lock/pending.ts";
import type { Approval, Lock } from "../lock/schema.ts";
import { expectationOf } from "../policy/criterion.ts";
import type { Work } from "../policy/judgement.ts";
import { budgetOf, isBlockInForce, renew, spentCaps } from "../policy/loop.ts";
import type { Budget, Verdict, VerdictRuling } from "../policy/schema.ts";
import { askGit } from "../repo/git.ts";
import type { Proposal, Reviewable } from "../report/views.ts";
import { courses, lastVerdicts, readBlock, worktreeKey } from "../state/history.ts";
import type { LockedGoal } from "./goals/known-goals.ts";
import { proposalOf } from "./goals/proposal.ts";
import { updateLock } from "./goals/save-lock.ts";
import { oneOpenGoal, withSoundLock } from "./goals/select-goals.ts";
import { conclude } from "./judging/conclude.ts";
import { approvedCaps } from "./judging/cycle.ts";
import { judgeAll } from "./judging/judge-all.ts";
import type { Session } from "./session.ts";
import { type CommonOptions, openSession } from "./session.ts";
import { currentWork } from "./tree/survey.ts";

/** The person at the terminal. */
export interface Owner {
  /** Those of the rulings and suspicions that the owner accepts. */
  accepts(items: Reviewable[]): Promise<Reviewable[]>;
  decideOn(proposal: Proposal, rulings: VerdictRuling[]): Promise<"approve" | "reject" | "later">;
  /** Those of the criteria that the owner has seen to hold. */
  signOff(criteria: Criterion[]): Promise<Criterion[]>;
  renews(budget: Budget, blockedFor: string | null): Promise<boolean>;
}

export interface ApproveOptions extends CommonOptions {
  /** Ask about the amendments, and nothing else. */
  amendmentsOnly?: boolean;
}

export interface Decisions {
  wasAsked: boolean;
  amendments: "approve" | "reject" | "later" | null;
  accepted: number;
  signedOff: number;
  isRenewed: boolean;
}

/** Asks the owner about whatever waits for them, and writes each answer into the lock as it is given. */
export async function approve(owner: Owner, options: ApproveOptions = {}): Promise<Decisions> {
  const session = openSession(options);
  const { store } = session;
  let goal = withSoundLock(await oneOpenGoal(session, options.goal));
  const by = (await askGit(["config", "user.name"], { cwd: session.repository.root })) || "the owner";
  const stamp = (): { at: string; by: string } => ({ at: new Date().toISOString(), by });
  async function record(change: (lock: Lock) => Lock): Promise<void> {
    goal = await updateLock(session, goal, change);
  }
  const add = (approval: Approval): Promise<void> => record((lock) => withApproval(lock, approval));

  const approved = approvedAmendments(goal.lock);
  const count = goal.lock.amendments.length;
  const work = await currentWork(session, goal);
  const hasChanges = Object.keys(work?.changes ?? {}).length > 0 && !options.amendmentsOnly;
  const verdict =
    work && (hasChanges || pendingChanges(goal.lock).length > 0) ? await verdictOn(session, goal, work) : null;
  const proposed = verdict?.rulings.filter(({ settled }) => settled === "proposed") ?? [];
  const amendments = approved < count ? await owner.decideOn(await proposalOf(session, goal.lock), proposed) : null;
  if (amendments === "approve") await add({ kind: "amendments", count, ...stamp() });
  if (amendments === "reject") await record((lock) => withAmendments(lock, lock.amendments.slice(0, approved)));
  if (options.amendmentsOnly)
    return { wasAsked: amendments !== null, amendments, accepted: 0, signedOff: 0, isRenewed: false };

  const open = verdict ? reviewablesIn(verdict) : [];
  const accepted = open.length > 0 ? await owner.accepts(open) : [];
  if (accepted.length > 0) await add({ kind: "rulings", ids: accepted.map(({ id }) => id), ...stamp() });

  const { terms } = currentContract(goal.lock);
  const workNow = amendments === "reject" ? await currentWork(session, goal) : work;
  const waiting = terms.criteria.filter(
    (one) => workNow && needsSignOff(one) && !isSignedOff(goal.lock, one.id, workNow.workDigest),
  );
  const signed = waiting.length > 0 ? await owner.signOff(waiting) : [];
  if (workNow && signed.length > 0)
    await add({ kind: "manual", criteria: signed.map(({ id }) => id), work: workNow.workDigest, ...stamp() });

  const course = courses.read(store, goal.lock.id);
  const budget = budgetOf(course, approvedCaps(goal.lock), Date.now());
  const block = readBlock(store, goal.lock.id);
  const blockedFor = block && isBlockInForce(block, course, workNow?.treeDigest ?? null) ? block.reason : null;
  const isSpent = spentCaps(budget).length > 0 && course.cycles.at(-1)?.verdict !== "done";
  const isStopped = blockedFor !== null || isSpent;
  const isRenewed = isStopped && (await owner.renews(budget, blockedFor));
  if (isRenewed) {
    await add({ kind: "budget", ...stamp() });
    courses.write(store, goal.lock.id, renew(courses.read(store, goal.lock.id), stamp().at));
  }
  return {
    wasAsked: amendments !== null || open.length > 0 || waiting.length > 0 || isStopped,
    amendments,
    accepted: accepted.length,
    signedOff: signed.length,
    isRenewed,
  };
}

/** The last verdict if it is on this very tree and lock, or else a new one. */
async function verdictOn(session: Session, goal: LockedGoal, { treeDigest }: Work): Promise<Verdict> {
  const last = lastVerdicts.read(session.store, worktreeKey(session.store, goal.lock.id))?.verdict;
  const [judged] = last?.goals ?? [];
  if (last && judged?.treeDigest === treeDigest && judged.lockDigest === goal.digest) return last;
  return conclude(session, await judgeAll(session, [goal], {}));
}

function reviewablesIn({ rulings, findings }: Verdict): Reviewable[] {
  return [
    ...rulings.filter(({ ruling, settled }) => settled === null && (ruling === "revised" || ruling === "undecided")),
    ...findings.flatMap(({ id, ...finding }) => (id === undefined ? [] : [{ ...finding, id }])),
  ];
}

function needsSignOff(criterion: Criterion): boolean {
  return criterion.command === null || expectationOf(criterion).unread.length > 0;
}
