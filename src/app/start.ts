import { UserError } from "../errors.ts";
import type { Brief } from "../report/views.ts";
import { starts } from "../state/history.ts";
import { briefOf } from "./goals/brief.ts";
import { oneOpenGoal, withSoundLock } from "./goals/select-goals.ts";
import { type CommonOptions, openSession } from "./session.ts";

/** Takes up a goal that was frozen elsewhere, so that it applies in this clone. */
export async function start(options: CommonOptions = {}): Promise<Brief> {
  const session = openSession(options);
  const goal = withSoundLock(await oneOpenGoal(session, options.goal));
  if (starts.write(session.store, goal.lock.id, new Date().toISOString())) return briefOf(session, goal);
  throw new UserError("The start could not be recorded.", `Set GOALCHECK_GOAL to ${goal.path} where the hook runs.`);
}
