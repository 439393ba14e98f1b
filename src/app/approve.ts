import type { Criterion } from "../goal/types.ts";
import { approvedAmendments, currentContract, isSignedOff, withAmendments, withApproval } from "../lock/lock.ts";
import type { Approval, Lock } from "../lock/schema.ts";
import { expectationOf } from "../policy/criterion.ts";
import { budgetOf, isBlockInForce, renew, spentCaps } from "../policy/loop.ts";
import type { Budget } from "../policy/schema.ts";
import { askGit } from "../repo/git.ts";
import type { Proposal } from "../report/views.ts";
import { courses, readBlock } from "../state/history.ts";
import { proposalOf } from "./goals/proposal.ts";
import { updateLock } from "./goals/save-lock.ts";
import { oneOpenGoal, withSoundLock } from "./goals/select-goals.ts";
import { approvedCaps } from "./judging/cycle.ts";
import { type CommonOptions, openSession } from "./session.ts";
import { currentWork } from "./tree/survey.ts";

/** The person at the terminal. */
export interface Owner {
  decideOn(proposal: Proposal): Promise<"approve" | "reject" | "later">;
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
  const amendments = approved < count ? await owner.decideOn(await proposalOf(session, goal.lock)) : null;
  if (amendments === "approve") await add({ kind: "amendments", count, ...stamp() });
  if (amendments === "reject") await record((lock) => withAmendments(lock, lock.amendments.slice(0, approved)));
  if (options.amendmentsOnly) return { wasAsked: amendments !== null, amendments, signedOff: 0, isRenewed: false };

  const { terms } = currentContract(goal.lock);
  const work = await currentWork(session, goal);
  const waiting = terms.criteria.filter(
    (one) => work && needsSignOff(one) && !isSignedOff(goal.lock, one.id, work.workDigest),
  );
  const signed = waiting.length > 0 ? await owner.signOff(waiting) : [];
  if (work && signed.length > 0)
    await add({ kind: "manual", criteria: signed.map(({ id }) => id), work: work.workDigest, ...stamp() });

  const course = courses.read(store, goal.lock.id);
  const budget = budgetOf(course, approvedCaps(goal.lock), Date.now());
  const block = readBlock(store, goal.lock.id);
  const blockedFor = block && isBlockInForce(block, course, work?.treeDigest ?? null) ? block.reason : null;
  const isSpent = spentCaps(budget).length > 0 && course.cycles.at(-1)?.verdict !== "done";
  const isStopped = blockedFor !== null || isSpent;
  const isRenewed = isStopped && (await owner.renews(budget, blockedFor));
  if (isRenewed) {
    await add({ kind: "budget", ...stamp() });
    courses.write(store, goal.lock.id, renew(courses.read(store, goal.lock.id), stamp().at));
  }
  return {
    wasAsked: amendments !== null || waiting.length > 0 || isStopped,
    amendments,
    signedOff: signed.length,
    isRenewed,
  };
}

function needsSignOff(criterion: Criterion): boolean {
  return criterion.command === null || expectationOf(criterion).unread.length > 0;
}
