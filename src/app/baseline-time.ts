import { checksTimeMs } from "../lock/lock.ts";
import type { Repository } from "../repo/repository.ts";
import { isOpen, knownGoals } from "./goals/known-goals.ts";
import { openSession } from "./session.ts";

/** How long the commands of the open goals took at their freeze; null when no goal is open. */
export async function baselineMs({ root }: Repository): Promise<number | null> {
  const goals = (await knownGoals(openSession({ cwd: root }))).filter(isOpen);
  const times = goals.flatMap(({ lock }) => (lock ? [checksTimeMs(lock)] : []));
  return times.length > 0 ? times.reduce((sum, ms) => sum + ms) : null;
}
