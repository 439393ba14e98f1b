import { leftToReviewer, type ReviewOptions } from "../policy/review.ts";
import type { Verdict } from "../policy/schema.ts";
import { judgeGuarded } from "./guard/judge.ts";
import { latestStart } from "./guard/watch.ts";
import { conclude } from "./judging/conclude.ts";
import { type CommonOptions, openSession } from "./session.ts";

export interface GuardOptions extends Omit<CommonOptions, "goal">, Pick<ReviewOptions, "allowReview"> {
  /** The work is held against its merge base with this ref. The default is the default branch. */
  base?: string;
  /** What to run from `cwd`, in place of the commands that the base's files show. */
  commands?: string[];
  /** Run the base again, even if its result is known. */
  fresh?: boolean;
}

/** With no goal: does all that passed at the base still pass, and was no test weakened? Bad input is a UserError. */
export async function guard(options: GuardOptions = {}): Promise<Verdict> {
  const session = openSession(options);
  const judgement = await judgeGuarded(session, { ...options, sessionStart: await latestStart(session) });
  return conclude(session, [leftToReviewer(judgement, options)]);
}
