import { UserError } from "../../errors.ts";
import type { Change } from "../../lock/changes.ts";
import { type Check, checksOf, profileOf } from "../../lock/lock.ts";
import { hasShifted, withWritesOf } from "../../lock/outputs.ts";
import { frozenBreaches, swappedDuringRun } from "../../policy/breaches.ts";
import type { Verdict } from "../../policy/schema.ts";
import type { GoalShare } from "../../policy/shards/schema.ts";
import { diskFiles } from "../../repo/disk-files.ts";
import { describeFindings } from "../../report/findings/index.ts";
import { plural } from "../../text.ts";
import { printsCoverage } from "../../tools/index.ts";
import { type Shard, shardCommand } from "../../tools/shards.ts";
import { conclude } from "../judging/conclude.ts";
import { type Executor, withExecutor } from "../runs/executor.ts";
import { withSetup } from "../runs/setup.ts";
import { mapChecks } from "../runs/side-by-side.ts";
import type { Matrix, Session } from "../session.ts";
import type { Survey } from "../tree/survey.ts";
import { clearEvidenceFile, evidenceInTree, writeEvidenceFile } from "./evidence-file.ts";
import { toSharedRun } from "./shared-run.ts";
import { commitOf, identityOf, planOf } from "./shares.ts";

/** Runs one job's share of the goals that `judge` comes to, and writes down what it saw. It gives no verdict. */
export async function runShard(
  session: Session,
  { shard, evidence, base }: { shard: Shard; evidence: string; base: string | undefined },
  judge: (session: Session) => Promise<unknown>,
): Promise<Verdict> {
  clearEvidenceFile(session, evidence);
  const goals: GoalShare[] = [];
  const matrix: Matrix = {
    evidenceFiles: await evidenceInTree(session),
    async runGoal(inner, survey, before) {
      goals.push({ ...(await identityOf(inner, survey)), runs: await runShare(inner, survey, before, shard) });
      return { result: null, findings: [] };
    },
  };
  await judge({ ...session, matrix });
  writeEvidenceFile(session, evidence, { shard, base: await commitOf(session, base), goals });

  const ran = plural(goals.flatMap(({ runs }) => runs).length, "command");
  const summary = `shard ${shard.index}/${shard.count} ran ${ran}. \`gate --collect\` gives the verdict, from ${evidence} and the others.`;
  return { ...conclude(session, []), summary };
}

async function runShare(session: Session, survey: Survey, before: Change[], shard: Shard): Promise<GoalShare["runs"]> {
  const { terms } = survey.contract;
  const plan = planOf(session, survey, shard.count);
  const isMine = ({ key }: Check): boolean => {
    const assignment = plan.get(key);
    return assignment === "split" || (typeof assignment === "object" && assignment.job === shard.index);
  };
  const all = checksOf(terms);
  const checks = all
    .slice(0, all.findLastIndex(isMine) + 1)
    .filter((check) => isMine(check) || plan.get(check.key) === "everywhere");
  if (checks.length === 0) return [];

  const files = diskFiles(session.repository.root);
  async function run(executor: Executor, check: Check): Promise<GoalShare["runs"]> {
    const part = plan.get(check.key) === "split" ? shardCommand(check.command, check.folder, files, shard) : null;
    const { runners } = profileOf(survey, check);
    const seen = await executor.run({ ...check, command: part ?? check.command }, { runners });
    const isPartial = part !== null && printsCoverage(seen.output);
    return isMine(check) ? [{ check: check.key, run: isPartial ? null : toSharedRun(check, seen) }] : [];
  }

  const baselines = survey.lock.baselines;
  const { result, findings } = await withExecutor(session, { terms, baselines }, survey.scratch, (executor) =>
    withSetup(executor, terms, async () => {
      const served = await executor.withServers({}, () => mapChecks(checks, session.jobs, (one) => run(executor, one)));
      const isSound = served.findings.length === 0 && !(await hasDisturbed(survey, checks, before));
      return served.result.flat().map((one) => (isSound ? one : { ...one, run: null }));
    }),
  );
  const [failure] = describeFindings(findings, survey.lock.goal);
  if (failure) throw new UserError(failure.message, failure.fix ?? "Put that right, and run this shard again.");
  return result ?? [];
}

/** What the commands did to the tree is no part of the evidence, so the collecting job has to see it happen. */
async function hasDisturbed(survey: Survey, checks: Check[], before: Change[]): Promise<boolean> {
  const scan = await survey.scan();
  const after = survey.changesIn(scan);
  const rewritesSources = checks.some((check) => profileOf(survey, check).rewritesSources);
  const round = { before, after, touched: scan.touched, rewritesSources };
  return (
    hasShifted(round, survey.outputs, survey.rules) ||
    swappedDuringRun(survey, round).length > 0 ||
    frozenBreaches(survey, await survey.workersOwn(after, withWritesOf(round, survey.outputs))).length > 0
  );
}
