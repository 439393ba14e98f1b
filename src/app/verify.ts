import type { Verdict } from "../policy/schema.ts";
import { openGoals } from "./goals/select-goals.ts";
import { type TrustOptions, withTrust } from "./goals/trust.ts";
import { conclude } from "./judging/conclude.ts";
import { type JudgeAllOptions, judgeAll } from "./judging/judge-all.ts";
import { type CommonOptions, openSession, type ReuseOptions } from "./session.ts";

export interface VerifyOptions extends CommonOptions, JudgeAllOptions, TrustOptions, ReuseOptions {}

/** Judges every open goal, or the named one. What keeps it from judging at all is a UserError. */
export async function verify(options: VerifyOptions = {}): Promise<Verdict> {
  const session = { ...openSession(options), keepsSearches: true };
  const open = await openGoals(session, options.goal);
  return conclude(session, await judgeAll(session, await withTrust(session, open, options), options));
}
