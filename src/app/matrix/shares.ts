import { type Check, lockDigest } from "../../lock/lock.ts";
import { isOutput } from "../../lock/outputs.ts";
import { type Assignment, planShares } from "../../policy/shards/plan.ts";
import type { GoalShare } from "../../policy/shards/schema.ts";
import { sha256 } from "../../repo/digest.ts";
import { diskFiles } from "../../repo/disk-files.ts";
import { resolveCommit } from "../../repo/refs.ts";
import { shardCommand } from "../../tools/shards.ts";
import type { Session } from "../session.ts";
import type { Survey } from "../tree/survey.ts";

/** What the jobs of a matrix have to agree on about one goal. */
export async function identityOf({ matrix }: Session, survey: Survey): Promise<Omit<GoalShare, "runs">> {
  const { lock, rules, outputs } = survey;
  const scan = await survey.scan();
  const written = survey.changesIn(scan).filter((change) => isOutput(change, outputs, rules));
  const passing = new Set([...written.map(({ path }) => path), ...(matrix?.evidenceFiles ?? [])]);
  const files = [...scan.differences]
    .filter(([path, { isIgnored }]) => !isIgnored && !rules.isOwnFile(path) && !passing.has(path))
    .map(([path, { now }]) => `${path}\0${now?.id}`);
  return {
    path: lock.goal,
    lockDigest: lockDigest(lock),
    treeDigest: sha256(JSON.stringify([survey.base, files.sort()])),
  };
}

export function planOf({ repository }: Session, survey: Survey, count: number): Map<string, Assignment> {
  const files = diskFiles(repository.root);
  const hasShards = ({ command, folder }: Check): boolean =>
    shardCommand(command, folder, files, { index: 1, count }) !== null;
  return planShares(survey, count, hasShards);
}

export async function commitOf({ repository }: Session, base: string | undefined): Promise<string | null> {
  return base === undefined ? null : resolveCommit(repository, base);
}
