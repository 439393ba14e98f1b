import { hookStatuses } from "../hosts/status.ts";
import { approvedAmendments, currentContract } from "../lock/lock.ts";
import type { Lock } from "../lock/schema.ts";
import { diskFiles } from "../repo/disk-files.ts";
import { describeApproval } from "../report/approval.ts";
import type { GoalStatus, Status } from "../report/views.ts";
import { secretMasker } from "../run/secrets.ts";
import { courses, lastVerdicts, readBlock, worktreeKey } from "../state/history.ts";
import { budgetOf, isBlockInForce } from "../verdict/loop.ts";
import { isOpen, type KnownGoal, knownGoals } from "./steps/known-goals.ts";
import { checkGoal } from "./steps/read-goal.ts";
import { namedPath, thoseThatApply, whyNoGoal, withSoundLock } from "./steps/select-goals.ts";
import { type CommonOptions, openSession, type Session } from "./steps/session.ts";
import { currentWork } from "./steps/survey.ts";

/** Where each goal stands, from what earlier runs have left. It runs no criterion. */
export async function status(options: CommonOptions = {}): Promise<Status> {
  const session = openSession(options);
  const goals = await knownGoals(session, { named: await namedPath(session, options.goal) });
  if (goals.length === 0 && options.goal !== undefined) throw await whyNoGoal(session, options.goal, []);
  const applying = await thoseThatApply(session, goals.filter(isOpen));

  const statuses: GoalStatus[] = [];
  for (const goal of goals) {
    const lock = goal.lock ?? withSoundLock(goal).lock;
    statuses.push({ ...(await statusOf(session, goal, lock)), applies: applying.includes(goal) });
  }
  return { schemaVersion: 1, goals: statuses, hooks: await hookStatuses(session.repository) };
}

async function statusOf(session: Session, goal: KnownGoal, lock: Lock): Promise<Omit<GoalStatus, "applies">> {
  const { store, repository } = session;
  const contract = currentContract(lock);
  const course = courses.read(store, lock.id);
  const last = lastVerdicts.read(store, worktreeKey(lock.id, repository.root));
  const tree = lock.closed ? null : ((await currentWork(session, goal))?.treeDigest ?? null);
  const block = lock.closed ? null : readBlock(store, lock.id);
  const mask = secretMasker(process.env);

  // A goal or lock that has been damaged or restored since changes the verdict as surely as the tree does.
  const { findings } = await checkGoal(diskFiles(repository.root), goal.path, contract);
  const faultsNow = [...goal.findings, ...findings].length;
  const faultsThen = last?.verdict.findings.filter(({ kind }) =>
    /^(goal|lock)-(deleted|damaged|changed)$/.test(kind),
  ).length;
  const judged = last?.verdict.goals[0];
  const isStale =
    !lock.closed && (judged?.treeDigest !== tree || judged?.lockDigest !== goal.digest || faultsNow !== faultsThen);

  const endMs = lock.closed ? Date.parse(lock.closed.at) : Date.now();
  return {
    path: goal.path,
    title: contract.reading.title,
    state: lock.closed?.outcome ?? "open",
    frozenAt: lock.frozenAt,
    last: last && { ...last, isStale },
    budget: budgetOf(course, contract.terms.caps, endMs),
    cycles: course.cycles,
    blocked: block && isBlockInForce(block, course, tree) ? { ...block, reason: mask(block.reason) } : null,
    amendments: lock.amendments.map(({ at, reason, paths }, index) => ({
      at,
      reason: mask(reason),
      paths,
      isApproved: index < approvedAmendments(lock),
    })),
    approvals: lock.approvals.map((approval) => ({
      at: approval.at,
      by: approval.by,
      subject: describeApproval(approval),
    })),
  };
}
