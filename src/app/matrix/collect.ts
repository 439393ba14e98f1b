import { UserError } from "../../errors.ts";
import { type Check, checksOf } from "../../lock/lock.ts";
import type { Judgement } from "../../policy/judgement.ts";
import { joinShards } from "../../policy/shards/join.ts";
import type { EvidenceFile, GoalShare, SharedRun } from "../../policy/shards/schema.ts";
import { diskFiles } from "../../repo/disk-files.ts";
import { traceRoute } from "../../tools/tasks/trace.ts";
import { forkPoint } from "../goals/trust.ts";
import { type Memory, NO_MEMORY } from "../runs/memory.ts";
import { runGoal } from "../runs/run-goal.ts";
import type { Matrix, Session } from "../session.ts";
import type { Survey } from "../tree/survey.ts";
import { evidenceInTree, RUN_AGAIN, readEvidenceFiles } from "./evidence-file.ts";
import { fromSharedRun } from "./shared-run.ts";
import { commitOf, identityOf, planOf } from "./shares.ts";

/** Judges with the shards' runs in place of its own. Without a base, it takes theirs. */
export async function collect(
  session: Session,
  { names, base: given }: { names: string[]; base: string | undefined },
  judge: (session: Session, base: string | undefined) => Promise<Judgement[]>,
): Promise<{ judgements: Judgement[]; base: string | undefined }> {
  const shards = readEvidenceFiles(session, names);
  const base = given ?? shards[0]?.base ?? undefined;
  if (base !== undefined) await forkPoint(session, base);
  const commit = await commitOf(session, base);
  const astray = shards.find((one) => one.base !== commit);
  if (astray) throw foreign(astray, "ran with another --base");

  const matrix: Matrix = {
    evidenceFiles: await evidenceInTree(session),
    runGoal: async (inner, survey, before, plan) =>
      runGoal(inner, survey, before, plan, await memoryOf(inner, survey, shards)),
  };
  const judgements = await judge({ ...session, matrix }, base);
  for (const shard of shards) {
    const unasked = shard.goals.find(({ path }) => !judgements.some(({ goal }) => goal === path));
    if (unasked) throw foreign(shard, `ran ${unasked.path}, which is not judged here`);
  }
  return { judgements, base };
}

/** What the shards could not settle runs here, as do the experiments. */
async function memoryOf(session: Session, survey: Survey, shards: EvidenceFile[]): Promise<Memory> {
  const identity = await identityOf(session, survey);
  const shares = new Map(shards.map((shard) => [shard, shareOf(shard, identity)]));
  const plan = planOf(session, survey, shards.length);

  function runIn(shard: EvidenceFile, { key, command }: Check): SharedRun | null {
    const entry = shares.get(shard)?.runs.find(({ check }) => check === key);
    if (!entry) throw foreign(shard, `has not run \`${command}\``);
    return entry.run;
  }

  function sharedRun(check: Check): SharedRun | null {
    const assignment = plan.get(check.key);
    if (assignment === "split") {
      const parts = shards.map((shard) => runIn(shard, check));
      return parts.every((part) => part !== null) ? joinShards(parts, survey.lock.baselines[check.key]) : null;
    }
    const shard = typeof assignment === "object" ? shards[assignment.job - 1] : undefined;
    return shard ? runIn(shard, check) : null;
  }

  const runs = new Map(checksOf(survey.contract.terms).map((check) => [check.key, sharedRun(check)]));
  const files = diskFiles(session.repository.root);
  return {
    ...NO_MEMORY,
    async first({ key, command, folder }, run) {
      const shared = runs.get(key);
      return shared ? fromSharedRun(shared, traceRoute(command, folder, files)) : run();
    },
  };
}

function shareOf(shard: EvidenceFile, { path, lockDigest, treeDigest }: Omit<GoalShare, "runs">): GoalShare {
  const atPath = shard.goals.filter((goal) => goal.path === path);
  const share = atPath.find((goal) => goal.lockDigest === lockDigest);
  if (!share) throw foreign(shard, atPath.length > 0 ? `ran ${path} under another lock` : `has not run ${path}`);
  if (share.treeDigest !== treeDigest) throw foreign(shard, "ran on another tree");
  return share;
}

function foreign({ shard }: EvidenceFile, how: string): UserError {
  return new UserError(`Shard ${shard.index}/${shard.count} ${how}.`, RUN_AGAIN);
}
