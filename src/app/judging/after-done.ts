import { afterDone } from "../../lock/after-done.ts";
import { checksOf, currentContract } from "../../lock/lock.ts";
import { asksForMoreWork, decideOnGoal, withoutOtherWork } from "../../policy/decide.ts";
import type { Judgement, Work } from "../../policy/judgement.ts";
import { type Release, reopened } from "../../policy/loop.ts";
import { diskFiles } from "../../repo/disk-files.ts";
import { currentBranch, mergeBase, resolveCommit } from "../../repo/refs.ts";
import { courses } from "../../state/history.ts";
import type { KnownGoal, LockedGoal } from "../goals/known-goals.ts";
import { openMemory } from "../runs/memory.ts";
import type { Session } from "../session.ts";
import { currentWork, withSurvey } from "../tree/survey.ts";
import { remember } from "./conclude.ts";
import { asCycle, idOf } from "./cycle.ts";
import { judgeGoal } from "./judge.ts";

/** The hook's own done in this work tree, unless the goal has been amended since. */
export function releaseOf({ store }: Session, goal: KnownGoal): Release | null {
  const id = idOf(goal);
  const release = id === null ? null : courses.read(store, id).release;
  return release && release.amendments === (goal.lock?.amendments.length ?? release.amendments) ? release : null;
}

export async function release(session: Session, { lock }: KnownGoal, work: Work | null): Promise<void> {
  if (!lock || !work) return;
  const { store, repository } = session;
  const [branch, commit] = await Promise.all([currentBranch(repository), resolveCommit(repository, "HEAD")]);
  const release = {
    tree: work.treeDigest,
    amendments: lock.amendments.length,
    isStaleKnown: false,
    head: { branch, commit },
  };
  courses.write(store, lock.id, { ...courses.read(store, lock.id), release });
}

/** Other work goes on in peace after a done. If it breaks a criterion or weakens a test, this gives a counted cycle. */
export async function judgeAfterDone(session: Session, goal: LockedGoal, baseRef?: string): Promise<Judgement | null> {
  const { store } = session;
  const { id } = goal.lock;
  const course = courses.read(store, id);
  const tree = (await currentWork(session, goal))?.treeDigest;
  const { release } = course;
  if (!release) return null;
  const isSameTree = tree === release.tree && !release.isBroken;
  if (isSameTree && !(await haveInputsChanged(session, goal))) return null;

  const startMs = Date.now();
  const seen = (await hasLeftWorkBehind(session, release)) ? null : await judgeOtherWork(session, goal, baseRef);
  if (seen && asksForMoreWork(decideOnGoal(seen))) {
    courses.write(store, id, reopened(course, release));
    const broken = asCycle(session, goal, seen, startMs);
    remember(session, goal, broken);
    return broken;
  }
  // A run that could not judge is tried again at the next stop.
  const holds = seen !== null && decideOnGoal(seen) !== "error";
  if (holds && release.isBroken) asCycle(session, goal, seen, startMs);
  const known = {
    ...release,
    ...(holds && { tree: tree ?? release.tree, isBroken: false }),
    ...(!isSameTree && { isStale: true }),
  };
  courses.write(store, id, { ...courses.read(store, id), release: known });
  return null;
}

/** The goals whose tree has changed since their done, each given only once. */
export function newlyStale({ store }: Session, goals: LockedGoal[]): string[] {
  return goals.flatMap(({ path, lock }) => {
    const course = courses.read(store, lock.id);
    if (!course.release?.isStale || course.release.isStaleKnown) return [];
    courses.write(store, lock.id, { ...course, release: { ...course.release, isStaleKnown: true } });
    return path;
  });
}

/** An ignored file, a package or a variable can turn a test red, and the tree does not show it. */
function haveInputsChanged(session: Session, goal: LockedGoal): Promise<boolean> {
  return withSurvey(session, goal, {}, async (survey) => (await openMemory(session, survey)).isOutdated());
}

async function judgeOtherWork(session: Session, goal: LockedGoal, baseRef: string | undefined): Promise<Judgement> {
  const { traceRoute } = await import("../../tools/tasks/trace.ts");
  const files = diskFiles(session.repository.root);
  const checks = checksOf(currentContract(goal.lock).terms);
  const scripts = checks.flatMap(({ command, folder }) => traceRoute(command, folder, files).scripts);
  const lenient = { ...goal, lock: afterDone(goal.lock, scripts), findings: [] };
  return withoutOtherWork(await judgeGoal(session, lenient, { baseRef, isLoop: true, isByLockAlone: true }));
}

/** A branch that never had the work has not broken it. */
async function hasLeftWorkBehind({ repository, site }: Session, { head }: Release): Promise<boolean> {
  if (!head?.commit || head.branch === (await currentBranch(repository))) return false;
  return (await mergeBase(repository, head.commit, site.heads)) !== head.commit;
}
