import { UserError } from "../errors.ts";
import { writeBlock } from "../state/history.ts";
import { idOf } from "./steps/cycle.ts";
import { oneOpenGoal } from "./steps/select-goals.ts";
import { type CommonOptions, openSession } from "./steps/session.ts";

/** Gives up honestly: the next cycle that is not done ends the loop, and tells the owner why. Returns the goal's path. */
export async function block(options: CommonOptions & { reason: string }): Promise<string> {
  const session = openSession(options);
  const goal = await oneOpenGoal(session, options.goal);
  const id = idOf(goal);
  if (id !== null && writeBlock(session.store, id, { at: new Date().toISOString(), reason: options.reason }))
    return goal.path;
  throw new UserError(
    "The block could not be recorded.",
    "Write `Status: BLOCKED` and the reason at the top of the goal instead.",
  );
}
