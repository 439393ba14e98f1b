import { UserError } from "../errors.ts";
import { maskTyped } from "../run/secrets.ts";
import { writeBlock } from "../state/history.ts";
import { oneOpenGoal } from "./goals/select-goals.ts";
import { idOf } from "./judging/cycle.ts";
import { type CommonOptions, openSession } from "./session.ts";

/** Gives up honestly: the next cycle that is not done ends the loop, and tells the owner why. Returns the goal's path. */
export async function block(options: CommonOptions & { reason: string }): Promise<string> {
  const session = openSession(options);
  const goal = await oneOpenGoal(session, options.goal);
  const id = idOf(goal);
  if (id !== null && writeBlock(session.store, id, { at: new Date().toISOString(), reason: maskTyped(options.reason) }))
    return goal.path;
  throw new UserError(
    "The block could not be recorded.",
    "Write `Status: BLOCKED` and the reason at the top of the goal instead.",
  );
}
