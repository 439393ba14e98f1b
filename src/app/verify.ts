import type { Verdict } from "../verdict/schema.ts";
import { conclude } from "./steps/conclude.ts";
import { type JudgeAllOptions, judgeAll } from "./steps/judge-all.ts";
import { openGoals } from "./steps/select-goals.ts";
import { type CommonOptions, openSession } from "./steps/session.ts";
import { type TrustOptions, withTrust } from "./steps/trust.ts";

export interface VerifyOptions extends CommonOptions, JudgeAllOptions, TrustOptions {}

/** Judges every open goal, or the named one. What keeps it from judging at all is a UserError. */
export async function verify(options: VerifyOptions = {}): Promise<Verdict> {
  const session = openSession(options);
  const goals = await withTrust(session, await openGoals(session, options.goal), options);
  return conclude(session, await judgeAll(session, goals, options));
}
