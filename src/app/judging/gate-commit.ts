import { lockPathOf } from "../../lock/lock.ts";
import { frozenBreaches, scopeBreaches } from "../../policy/breaches.ts";
import type { Judgement } from "../../policy/judgement.ts";
import { diskFiles } from "../../repo/disk-files.ts";
import { type Files, readText } from "../../repo/files.ts";
import { objectIdOf } from "../../repo/identity.ts";
import { emptyTree, type RawChange, readBlobs } from "../../repo/objects.ts";
import { resolveCommit } from "../../repo/refs.ts";
import { diffIndex, storedSnapshot } from "../../repo/snapshot.ts";
import { thoseThatApply } from "../goals/applying.ts";
import { isOpen, type KnownGoal, knownGoals, type LockedGoal, parseAt } from "../goals/known-goals.ts";
import { locksInCommit, locksOnDisk } from "../goals/lock-files.ts";
import { lockAt } from "../goals/lock-versions.ts";
import { placeOfLock } from "../goals/moved-lock.ts";
import { checkGoal } from "../goals/read-goal.ts";
import type { Session } from "../session.ts";
import { withoutReformatted } from "../tree/reformatted.ts";
import { withGoalKept, withStoredState } from "../tree/stored-state.ts";
import { withSurvey } from "../tree/survey.ts";
import { blankJudgement, judgeGoal, unlessCannotJudge } from "./judge.ts";

/** The commit that is about to be made. */
export interface Staged {
  paths: Set<string>;
  /** The work tree, with the files that the commit touches as they are before it, and after it. */
  filesOf(paths: string[]): Promise<{ before: Files; after: Files }>;
}

export async function readStaged({ repository }: Session): Promise<Staged> {
  const head = (await resolveCommit(repository, "HEAD")) ?? (await emptyTree(repository));
  const changes = new Map((await diffIndex(repository, head)).map((change) => [change.path, change]));
  const disk = diskFiles(repository.root);

  async function filesOf(paths: string[]): Promise<{ before: Files; after: Files }> {
    const wanted = new Map(paths.flatMap((path) => changes.get(path) ?? []).map((change) => [change.path, change]));
    const ids = [...wanted.values()].flatMap(({ before, after }) => [before ?? [], after ?? []].flat());
    const blobs = await readBlobs(repository, ids.map(objectIdOf));
    const view = (side: keyof Omit<RawChange, "path">): Files => {
      const stored = (path: string): Buffer | null => blobs.get(objectIdOf(wanted.get(path)?.[side] ?? "")) ?? null;
      return {
        read: (path) => (wanted.has(path) ? stored(path) : disk.read(path)),
        kind: (path) => (wanted.has(path) ? stored(path) && "file" : disk.kind(path)),
        glob: disk.glob,
      };
    };
    return { before: view("before"), after: view("after") };
  }
  return { paths: new Set(changes.keys()), filesOf };
}

/** The goals that this commit answers to: those that apply, and one that it closes. */
export async function goalsOfCommit(session: Session, staged: Staged, named: string | undefined): Promise<KnownGoal[]> {
  const onDisk = locksOnDisk(session.repository);
  const read = async (path: string): Promise<string | null> => {
    const place = await placeOfLock(session.repository.root, path);
    return staged.paths.has(place) ? readText((await staged.filesOf([place])).after, place) : onDisk(path);
  };
  const goals = (await knownGoals(session, { named, read })).map((goal) =>
    // A lock that is not part of the commit is not the commit's fault.
    goal.lock && !staged.paths.has(lockPathOf(goal.path)) ? { ...goal, findings: [] } : goal,
  );
  const closing = await Promise.all(goals.map((goal) => isClosedBy(session, staged, goal)));
  const open = goals.filter(isOpen);
  const applying = named ? open : await thoseThatApply(session, open);
  return goals.filter((goal, index) => closing[index] || applying.includes(goal));
}

/** Frozen files and the scope are always judged. The criteria are run only when the commit claims to be done. */
export function judgeCommit(session: Session, staged: Staged, goal: KnownGoal): Promise<Judgement> {
  const { lock } = goal;
  if (!lock) return judgeGoal(session, goal);
  return unlessCannotJudge(goal, () => judgeLocked(session, staged, { ...goal, lock }));
}

function judgeLocked(session: Session, staged: Staged, goal: LockedGoal): Promise<Judgement> {
  return withSurvey(session, goal, {}, async (survey) => {
    const { contract } = survey;
    const stored = await storedSnapshot(session.repository, await diffIndex(session.repository, survey.base));
    const sources = contract.reading.files.filter((path) => staged.paths.has(path));
    const files = await staged.filesOf(sources);
    const [before, after] = await Promise.all([
      checkGoal(session, files.before, goal.lock),
      checkGoal(session, files.after, goal.lock),
    ]);
    const isClosing = await isClosedBy(session, staged, goal);
    if (isClosing || (after.claims.isDone && !before.claims.isDone)) {
      const claimed = isClosing ? await withGoalKept(session, survey, stored, "HEAD") : stored;
      return withStoredState(session, survey, claimed, (there) => judgeGoal(there, goal));
    }

    const changes = await survey.workersOwn(survey.changesIn(stored).filter(({ path }) => staged.paths.has(path)));
    const findings = [
      ...goal.findings,
      ...(sources.length > 0 ? after.findings : []),
      ...frozenBreaches(survey, await withoutReformatted(session, survey, changes)),
      ...scopeBreaches(survey, changes),
    ];
    return { ...blankJudgement(goal), criteria: [], findings, isPartial: true };
  });
}

/** A closing that a parent has, such as one that a merge brings along, is not this commit's claim. */
async function isClosedBy({ repository, site }: Session, staged: Staged, goal: KnownGoal): Promise<boolean> {
  const path = lockPathOf(goal.path);
  if (!staged.paths.has(path)) return false;
  const after = await parseAt(readText((await staged.filesOf([path])).after, path), path);
  if (after?.kind !== "lock" || after.lock.closed?.outcome !== "done") return false;
  const parents = await Promise.all(site.heads.map((head) => lockAt(locksInCommit(repository, head), path)));
  return !parents.some((lock) => lock?.id === after.lock.id && lock.closed);
}
