import type { Judgement } from "../verdict/judgement.ts";
import type { Verdict } from "../verdict/schema.ts";
import { conclude, remember } from "./steps/conclude.ts";
import { judgeCycle } from "./steps/cycle.ts";
import { judgeGoal } from "./steps/judge.ts";
import type { KnownGoal } from "./steps/known-goals.ts";
import { openGoals } from "./steps/select-goals.ts";
import { type CommonOptions, openSession, type Session } from "./steps/session.ts";
import { type TrustOptions, withTrust } from "./steps/trust.ts";

export interface VerifyOptions extends CommonOptions, TrustOptions {
  /** Run the goal's `Quick:` line first. If it fails, the rest is not run. */
  quick?: boolean;
  /** Count this as one cycle of a loop, and apply the goal's caps. */
  loop?: boolean;
}

/** Judges every open goal, or the named one. What keeps it from judging at all is a UserError. */
export async function verify(options: VerifyOptions = {}): Promise<Verdict> {
  const session = openSession(options);
  const goals = await withTrust(session, await openGoals(session, options.goal), options);
  return conclude(session, await judgeAll(session, goals, options));
}

export async function judgeAll(
  session: Session,
  goals: KnownGoal[],
  { quick, loop, base }: VerifyOptions,
): Promise<Judgement[]> {
  const options = { isQuick: quick, baseRef: base, otherGoals: goals.map(({ path }) => path) };
  const judgements: Judgement[] = [];
  for (const goal of goals) {
    const judgement = await (loop ? judgeCycle : judgeGoal)(session, goal, options);
    remember(session, goal, judgement);
    judgements.push(judgement);
  }
  return judgements;
}
