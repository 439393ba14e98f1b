import { UserError } from "../errors.ts";
import { lockPathOf } from "../lock/lock.ts";
import type { Lock } from "../lock/schema.ts";
import type { Verdict } from "../policy/schema.ts";
import { removeCopies } from "../repo/copy/upkeep.ts";
import { courses } from "../state/history.ts";
import { closeSeal } from "../state/seals.ts";
import { saveLock, updateLock, withLatest } from "./goals/save-lock.ts";
import { oneOpenGoal, withSoundLock } from "./goals/select-goals.ts";
import { conclude, remember } from "./judging/conclude.ts";
import { idOf, ratchetOf } from "./judging/cycle.ts";
import { judgeGoal } from "./judging/judge.ts";
import { type CommonOptions, openSession, type ReuseOptions, reusing } from "./session.ts";

/** Verifies a goal, and retires it if it is done. */
export async function close(options: CommonOptions & ReuseOptions = {}): Promise<Verdict> {
  const session = reusing(openSession(options), options);
  const goal = await oneOpenGoal(session, options.goal);
  const course = courses.read(session.store, idOf(goal) ?? "");
  // Closing ends a loop too, so it is no way around what an unfinished loop demands.
  const ratchet = course.cycles.at(-1)?.verdict === "done" ? {} : ratchetOf(course, goal);
  const judgement = await judgeGoal(session, goal, { ratchet });
  remember(session, goal, judgement);
  const verdict = conclude(session, [judgement]);
  if (verdict.verdict !== "done") return verdict;
  await updateLock(session, withSoundLock(goal), (lock) => closed(lock, "done"));
  removeCopies(session.repository.root);
  return verdict;
}

/** Retires a goal that is not done, if the owner confirms it. Returns its path, or null when they do not. */
export async function abandon(
  confirm: (goal: string) => Promise<boolean>,
  options: CommonOptions = {},
): Promise<string | null> {
  const session = openSession(options);
  const goal = await oneOpenGoal(session, options.goal);
  const { path } = goal;
  if (!goal.lock && !goal.seal)
    throw new UserError(`${lockPathOf(path)} cannot be read, and has no seal.`, "Delete that file.");
  if (!(await confirm(path))) return null;

  // A lock that the owner has already deleted is not brought back just to be closed.
  if (goal.lock && !goal.findings.some(({ kind }) => kind === "lock-deleted")) {
    await withLatest(
      session,
      path,
      async ({ lock, seal }) => lock && saveLock(session, closed(lock, "abandoned"), seal),
    );
  } else if (goal.seal) closeSeal(session.store, goal.seal);
  removeCopies(session.repository.root);
  return path;
}

function closed(lock: Lock, outcome: "done" | "abandoned"): Lock {
  return { ...lock, closed: { at: new Date().toISOString(), outcome } };
}
