import type { Check } from "../../lock/lock.ts";
import { isSelfContained } from "../../run/shell/self-contained.ts";
import { stagesOf } from "../../tools/tasks/stages.ts";

/** Commands that only read cannot disturb each other. */
const READERS_AT_ONCE = 4;

/** Maps checks in order. One that others may depend on, such as a build, runs alone. */
export async function mapChecks<Out>(
  checks: Check[],
  jobs: number,
  map: (check: Check) => Promise<Out>,
): Promise<Out[]> {
  if (checks.every(({ command }) => isSelfContained(command)))
    return mapSideBySide(checks, Math.max(jobs, READERS_AT_ONCE), map);
  const stages = jobs > 1 ? stagesOf(checks) : [checks];
  return (await mapSideBySide(stages, 1, (stage) => mapSideBySide(stage, jobs, map))).flat();
}

/** Maps in order, with at most `jobs` under way at once. After a failure it starts nothing more, and waits for the rest. */
async function mapSideBySide<In, Out>(items: In[], jobs: number, map: (item: In) => Promise<Out>): Promise<Out[]> {
  const results: Out[] = [];
  const queue = [...items.entries()];
  async function work(): Promise<void> {
    for (let next = queue.shift(); next; next = queue.shift()) {
      results[next[0]] = await map(next[1]).catch((error: unknown) => {
        queue.length = 0;
        throw error;
      });
    }
  }
  const outcomes = await Promise.allSettled(Array.from({ length: Math.min(jobs, items.length) }, work));
  for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
  return results;
}
