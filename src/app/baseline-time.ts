import type { Repository } from "../repo/repository.ts";
import { isOpen, knownGoals } from "./goals/known-goals.ts";
import { openSession } from "./session.ts";

/** How long the commands of the open goals took at their freeze; null when no goal is open. */
export async function baselineMs({ root }: Repository): Promise<number | null> {
  const goals = (await knownGoals(openSession({ cwd: root }))).filter(isOpen);
  const baselines = goals.flatMap(({ lock }) => Object.values(lock?.baselines ?? {}));
  return baselines.length > 0 ? baselines.reduce((sum, { durationMs }) => sum + durationMs, 0) : null;
}
