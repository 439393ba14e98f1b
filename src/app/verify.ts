import { setImmediate } from "node:timers/promises";
import type { Verdict } from "../policy/schema.ts";
import { openGoals } from "./goals/select-goals.ts";
import { type TrustOptions, withTrust } from "./goals/trust.ts";
import type { JudgeAllOptions } from "./judging/judge-all.ts";
import { type CommonOptions, openSession, type ReuseOptions } from "./session.ts";

export interface VerifyOptions extends CommonOptions, JudgeAllOptions, TrustOptions, ReuseOptions {}

/** Judges every open goal, or the named one. What keeps it from judging at all is a UserError. */
export async function verify(options: VerifyOptions = {}): Promise<Verdict> {
  const session = openSession(options);
  // The judging code is set up while git looks for the locks.
  const [open, [{ judgeAll }, { conclude }]] = await Promise.all([
    openGoals(session, options.goal),
    setImmediate().then(() => Promise.all([import("./judging/judge-all.ts"), import("./judging/conclude.ts")])),
  ]);
  return conclude(session, await judgeAll(session, await withTrust(session, open, options), options));
}
