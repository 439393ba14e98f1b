import type { Judgement } from "../../policy/judgement.ts";
import type { KnownGoal } from "../goals/known-goals.ts";
import { inWorkTreeTurn } from "../runs/turn.ts";
import type { Session } from "../session.ts";
import { remember } from "./conclude.ts";
import { judgeCycle } from "./cycle.ts";
import { judgeGoal } from "./judge.ts";

export interface JudgeAllOptions {
  /** Run the goal's `Quick:` line first. If it fails, the rest is not run. */
  quick?: boolean;
  /** Count this as one cycle of a loop, and apply the goal's caps. */
  loop?: boolean;
  base?: string;
}

/** Judges goals one after the other, and keeps each verdict for `status`. */
export async function judgeAll(
  session: Session,
  goals: KnownGoal[],
  { quick, loop, base }: JudgeAllOptions,
): Promise<Judgement[]> {
  const options = { isQuick: quick, baseRef: base };
  const judgements: Judgement[] = [];
  for (const goal of goals) {
    const judgement = await inWorkTreeTurn(session, () => (loop ? judgeCycle : judgeGoal)(session, goal, options));
    remember(session, goal, judgement);
    judgements.push(judgement);
  }
  return judgements;
}
