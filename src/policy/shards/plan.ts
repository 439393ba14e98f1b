import type { Clause } from "../../expect/clauses.ts";
import { type Check, checksOf, profileOf } from "../../lock/lock.ts";
import type { Contract, Lock } from "../../lock/schema.ts";
import { leadsOn, preparesOthers } from "../../tools/tasks/stages.ts";
import { expectationOf } from "../criterion.ts";

/** Who runs a check: one job, each job a shard of its tests, or each job all of it, the collecting one too. */
export type Assignment = { job: number } | "split" | "everywhere";

/** The clauses that say the same of a suite as of the sum of its shards. */
const ADDITIVE: Clause["kind"][] = ["exit", "green", "count", "new-tests", "baseline"];

/** Shares a goal's checks out among jobs, by their key. Every job comes to the same plan by itself. */
export function planShares(
  goal: { lock: Lock; contract: Contract },
  jobs: number,
  hasShards: (check: Check) => boolean,
): Map<string, Assignment> {
  const plan = new Map<string, Assignment>();
  const groups: Check[][] = [];
  const checks = checksOf(goal.contract.terms);
  for (const [index, check] of checks.entries()) {
    const [previous, next] = [checks[index - 1], checks[index + 1]];
    const open = previous && groups.at(-1)?.includes(previous) ? groups.at(-1) : undefined;
    const follows = previous !== undefined && leadsOn(previous, check);
    const isLinked = follows || (next !== undefined && leadsOn(check, next));
    if (jobs > 1 && !isLinked && isAdditive(check) && hasShards(check)) plan.set(check.key, "split");
    else if (next && preparesOthers(check.command) && !runsTests(goal, check)) plan.set(check.key, "everywhere");
    // A look at files may be one at what the command before it has written.
    else if (open && (follows || profileOf(goal, check).kind === "inspection")) open.push(check);
    else groups.push([check]);
  }

  const lengthOf = (group: Check[]): number =>
    group.reduce((sum, { key }) => sum + 1 + (goal.lock.baselines[key]?.durationMs ?? 0), 0);
  const loads: number[] = Array(Math.min(jobs, groups.length)).fill(0);
  for (const group of groups.toSorted((a, b) => lengthOf(b) - lengthOf(a))) {
    const least = loads.indexOf(Math.min(...loads));
    loads[least] = (loads[least] ?? 0) + lengthOf(group);
    for (const { key } of group) plan.set(key, { job: least + 1 });
  }
  return plan;
}

function isAdditive({ criteria }: Check): boolean {
  return criteria.every((one) => expectationOf(one).clauses.every(({ kind }) => ADDITIVE.includes(kind)));
}

/** As `npm run build && npm test` does, which is too much for every job. */
function runsTests(goal: { contract: Contract }, check: Check): boolean {
  return profileOf(goal, check).kind === "tests";
}
