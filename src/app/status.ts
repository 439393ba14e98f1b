import { shortDeadlines } from "../hosts/deadlines.ts";
import { hookStatuses } from "../hosts/status.ts";
import { approvedAmendments, checksTimeMs, currentContract } from "../lock/lock.ts";
import type { Lock } from "../lock/schema.ts";
import { asksForMoreWork } from "../policy/decide.ts";
import { budgetOf, type Course, isBlockInForce } from "../policy/loop.ts";
import type { Verdict } from "../policy/schema.ts";
import { keptCopy } from "../repo/copy/upkeep.ts";
import { diskFiles } from "../repo/disk-files.ts";
import { describeApproval } from "../report/approval.ts";
import { describeFindings } from "../report/findings/index.ts";
import type { GoalStatus, HookStatus, Status } from "../report/views.ts";
import { secretMasker } from "../run/secrets.ts";
import { courses, lastVerdicts, readBlock, worktreeKey } from "../state/history.ts";
import { groundsOf } from "./goals/applying.ts";
import { isOpen, type KnownGoal, knownGoals, type LockedGoal, withLocks } from "./goals/known-goals.ts";
import { checkGoal } from "./goals/read-goal.ts";
import { namedPath, whyNoGoal, withSoundLock } from "./goals/select-goals.ts";
import { approvedCaps } from "./judging/cycle.ts";
import { type CommonOptions, openSession, type Session } from "./session.ts";
import { currentWork } from "./tree/survey.ts";

/** Findings that rest on the goal's text or its lock, neither of which is part of the tree's digest. */
const ABOUT_THE_GOAL = /^((goal|lock)-(deleted|damaged|changed)|open-item)$/;

/** Where each goal stands, from what earlier runs have left. It runs no criterion. */
export async function status(options: CommonOptions & { all?: boolean } = {}): Promise<Status> {
  const session = openSession(options);
  const goals = await knownGoals(session, { named: await namedPath(session, options.goal) });
  if (goals.length === 0 && options.goal !== undefined) throw await whyNoGoal(session, options.goal, []);
  const grounds = await groundsOf(session, goals.filter(isOpen), { runsNothing: true });

  const statuses: GoalStatus[] = [];
  for (const goal of goals) {
    const lock = goal.lock ?? withSoundLock(goal).lock;
    const ground = grounds.get(goal) ?? null;
    statuses.push({ ...(await statusOf(session, goal, lock)), applies: ground !== null, ground });
  }
  return {
    schemaVersion: 1,
    goals: statuses,
    hooks: await hooksFor(session, goals.filter(isOpen)),
    copy: keptCopy(session.repository.root),
    ...(options.all && { elsewhere: await (await import("./goals/elsewhere.ts")).goalsElsewhere(session) }),
  };
}

async function hooksFor({ repository }: Session, open: KnownGoal[]): Promise<HookStatus[]> {
  const checksMs = withLocks(open).reduce((sum, { lock }) => sum + checksTimeMs(lock), 0);
  const tooShort = describeFindings(await shortDeadlines(repository.root, checksMs), null);
  return (await hookStatuses(repository)).map((hook) => {
    const short = tooShort.find(({ path }) => path === hook.file);
    return short
      ? { ...hook, problem: [hook.problem && `${hook.problem}.`, short.message, short.fix].join(" ").trim() }
      : hook;
  });
}

async function statusOf(
  session: Session,
  goal: KnownGoal,
  lock: Lock,
): Promise<Omit<GoalStatus, "applies" | "ground">> {
  const { store } = session;
  const contract = currentContract(lock);
  const course = courses.read(store, lock.id);
  const last = lastVerdicts.read(store, worktreeKey(store, lock.id));
  const tree = lock.closed ? null : ((await currentWork(session, goal))?.treeDigest ?? null);
  const block = lock.closed ? null : readBlock(store, lock.id);
  const mask = secretMasker(process.env);

  const isStale =
    last !== null && !lock.closed && (await hasChangedSince(last.verdict, session, { ...goal, lock }, tree));
  return {
    path: goal.path,
    title: contract.reading.title,
    state: lock.closed?.outcome ?? "open",
    branches: contract.terms.branch ?? [],
    frozenAt: lock.frozenAt,
    last: last && { ...last, isStale },
    budget: budgetOf(course, approvedCaps(lock), endOfWork(lock, course)),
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

async function hasChangedSince(
  { goals: [judged], findings: earlier }: Verdict,
  session: Session,
  goal: LockedGoal,
  tree: string | null,
): Promise<boolean> {
  if (judged?.lockDigest !== goal.digest) return true;
  // A run that was cut short saw no tree to compare with.
  if (judged.treeDigest === null) return false;
  const { findings, claims } = await checkGoal(session, diskFiles(session.repository.root), goal.lock);
  const faults = goal.findings.length + findings.length + claims.openItems.length;
  return judged.treeDigest !== tree || faults !== earlier.filter(({ kind }) => ABOUT_THE_GOAL.test(kind)).length;
}

/** The hours between the end of a loop and the owner's return were not spent on the work. */
function endOfWork({ closed }: Lock, { cycles }: Course): number {
  const last = cycles.at(-1);
  if (last && !asksForMoreWork(last.verdict)) return Date.parse(last.at);
  return closed ? Date.parse(closed.at) : Date.now();
}
