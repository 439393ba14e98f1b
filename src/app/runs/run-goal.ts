import type { Change } from "../../lock/changes.ts";
import type { Finding } from "../../policy/findings.ts";
import { traces, worktreeKey } from "../../state/history.ts";
import type { Session } from "../session.ts";
import type { Survey } from "../tree/survey.ts";
import { withExecutor } from "./executor.ts";
import { type Memory, openMemory } from "./memory.ts";
import { type RunPlan, type Runs, runChecks } from "./run-checks.ts";
import { withSetup } from "./setup.ts";

/** Runs a goal's commands, from its set-up to its teardown. After a failed set-up there is no result. */
export async function runGoal(
  session: Session,
  survey: Survey,
  before: Change[],
  plan: RunPlan,
  given?: Memory,
): Promise<{ result: Runs | null; findings: Finding[] }> {
  const { terms } = survey.contract;
  const memory = given ?? (await openMemory(session, survey));
  const outcome = await withExecutor(session, { terms, baselines: survey.lock.baselines }, survey.scratch, (executor) =>
    withSetup(executor, terms, () => runChecks({ session, survey, executor, memory }, before, plan)),
  );
  if (outcome.result) await Promise.all([noteTeardownWrites(session, survey), memory.keep()]);
  return outcome;
}

/** The teardown comes after the last look at the tree, and what it makes is not the worker's either. */
async function noteTeardownWrites({ site, store }: Session, survey: Survey): Promise<void> {
  if (site.isCopy || survey.contract.terms.teardown.length === 0) return;
  const scan = await survey.scan();
  const made = survey.changesIn(scan).filter(({ path, kind }) => kind === "added" && scan.touched.has(path));
  const key = worktreeKey(store, survey.lock.id);
  const earlier = traces.read(store, key);
  const written = { ...earlier.written, ...Object.fromEntries(made.map(({ path, after }) => [path, after])) };
  traces.write(store, key, { ...earlier, written });
}
