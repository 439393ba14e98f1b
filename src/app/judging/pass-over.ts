import type { Stop } from "../../hosts/stop.ts";
import type { Lock } from "../../lock/schema.ts";
import { hasAgentWorked, meet, NEW_MEETING } from "../../policy/passing-over.ts";
import { sha256 } from "../../repo/digest.ts";
import { renderPassedOver, renderTaskQuestion } from "../../report/briefing.ts";
import { meetings, sessionKey, worktreeKey } from "../../state/history.ts";
import { forkFromMain } from "../goals/applying.ts";
import { changesOnBranch } from "../goals/branch-work.ts";
import { briefOf } from "../goals/brief.ts";
import { unfinishedIn } from "../goals/finished.ts";
import type { LockedGoal } from "../goals/known-goals.ts";
import type { Session } from "../session.ts";
import { type Answer, leave } from "./answer.ts";

/** Answers a stop for the open goals that do not apply. */
export async function passOver(
  session: Session,
  goals: LockedGoal[],
  stop: Stop,
  hasOwnGoal: boolean,
): Promise<Answer> {
  const { store } = session;
  const key = worktreeKey(store, sessionKey(stop.session));
  const before = meetings.read(store, key) ?? NEW_MEETING;
  const untold = goals.filter(({ lock }) => !before.told.includes(lock.id));
  if (!untold[0]) return leave();
  const fork = await forkFromMain(session);
  if (!hasAgentWorked(before, await treeOf(session, goals[0]?.lock ?? untold[0].lock, fork))) return leave();

  const unfinished = await unfinishedIn(session, untold, fork);
  const { meeting, ask, tell } = meet(before, {
    goals: unfinished.map(({ lock }) => lock.id),
    hasOwnGoal,
    stopId: stop.id,
  });
  const briefs = (ids: string[]) =>
    goals.filter(({ lock }) => ids.includes(lock.id)).map((goal) => briefOf(session, goal));
  // With nowhere to remember the question, only the host can tell that it has been put.
  const mayAsk = meetings.write(store, key, meeting) || !stop.wasBlocked;
  if (ask.length > 0 && mayAsk) return { reason: renderTaskQuestion(briefs(ask)) };
  return leave(ask.length + tell.length > 0 && renderPassedOver(briefs([...ask, ...tell])));
}

/** Notes the tree as a session first finds it. */
export async function noteStart(session: Session, [goal]: LockedGoal[], id: string | null): Promise<void> {
  const key = worktreeKey(session.store, sessionKey(id));
  if (!goal || id === null || meetings.read(session.store, key)) return;
  const { digest } = await treeOf(session, goal.lock, await forkFromMain(session));
  meetings.write(session.store, key, { ...NEW_MEETING, treeAtStart: digest });
}

async function treeOf(session: Session, lock: Lock, fork: string): Promise<{ digest: string; isChanged: boolean }> {
  const changes = (await changesOnBranch(session, lock, fork)).map(({ path, after }) => [path, after]);
  return { digest: sha256(JSON.stringify([fork, changes])), isChanged: changes.length > 0 };
}
