import { currentContract } from "../../lock/lock.ts";
import { textsOf, withTexts } from "../../lock/reading.ts";
import type { Lock } from "../../lock/schema.ts";
import { frozenBreaches, scopeBreaches } from "../../policy/breaches.ts";
import type { Finding } from "../../policy/findings.ts";
import type { Judgement } from "../../policy/judgement.ts";
import { diskFiles } from "../../repo/disk-files.ts";
import { type Files, NO_FILES } from "../../repo/files.ts";
import { diffCommits, readBlobs } from "../../repo/objects.ts";
import { storedSnapshot } from "../../repo/snapshot.ts";
import type { LockedGoal } from "../goals/known-goals.ts";
import { followingMoves } from "../goals/read-goal.ts";
import type { Session } from "../session.ts";
import { withoutReformatted } from "../tree/reformatted.ts";
import { withSurvey } from "../tree/survey.ts";
import { type JudgeOptions, judgeGoal, unlessCannotJudge } from "./judge.ts";

/** Judges a goal that the branch has closed: its text and scope as of that commit, its criteria and tests at the tip. */
export function judgeClosed(
  session: Session,
  goal: LockedGoal,
  closedIn: string,
  options: JudgeOptions,
): Promise<Judgement> {
  return unlessCannotJudge(goal, async () => {
    const goalFiles = await goalFilesAt(session, goal.lock, closedIn);
    // The run comes first, since it shows which files the checks write by themselves.
    const atTip = await judgeGoal(session, goal, { ...options, goalFiles, isClosed: true });
    const isTold = ({ kind, path }: Finding): boolean =>
      atTip.findings.some((other) => other.kind === kind && other.path === path);
    const atClose = (await findingsAt(session, goal, closedIn, options)).filter((finding) => !isTold(finding));
    return { ...atTip, findings: [...atTip.findings, ...atClose] };
  });
}

function findingsAt(session: Session, goal: LockedGoal, commit: string, options: JudgeOptions): Promise<Finding[]> {
  const { repository, site } = session;
  return withSurvey({ ...session, site: { ...site, heads: [commit] } }, goal, options, async (survey) => {
    const stored = await storedSnapshot(repository, await diffCommits(repository, survey.base, commit));
    const changes = await survey.workersOwn(survey.changesIn(stored));
    const later = (await diffCommits(repository, commit, "HEAD")).filter(({ path }) => !survey.rules.isOwnFile(path));
    const note: Finding = { kind: "changed-since-closing", commit, count: later.length };
    return [
      ...frozenBreaches(survey, await withoutReformatted(session, survey, changes)),
      ...scopeBreaches(survey, changes),
      ...(later.length > 0 ? [note] : []),
    ];
  });
}

/** The commit that closes a goal may also delete its file. It is then read as the parent had it, or where its tool archived it. */
async function goalFilesAt({ repository }: Session, lock: Lock, commit: string): Promise<Files> {
  const { files } = currentContract(lock).reading;
  const before = `${commit}^:${lock.goal}`;
  const blobs = await readBlobs(repository, [before, ...files.map((path) => `${commit}:${path}`)]);
  const disk = diskFiles(repository.root);
  const isArchived = !blobs.get(`${commit}:${lock.goal}`) && (await followingMoves(disk, lock.goal)) !== disk;
  if (isArchived) return disk;
  const read = (path: string): Buffer | null =>
    blobs.get(`${commit}:${path}`) ?? (path === lock.goal ? blobs.get(before) : null) ?? null;
  return withTexts(disk, textsOf({ ...NO_FILES, read }, files));
}
