import { UserError } from "../errors.ts";
import { withPin } from "../lock/standing.ts";
import type { Judgement } from "../policy/judgement.ts";
import { leftToReviewer, type ReviewOptions } from "../policy/review.ts";
import type { Verdict } from "../policy/schema.ts";
import { knownGoals } from "./goals/known-goals.ts";
import { namedPath, whyNoGoal } from "./goals/select-goals.ts";
import type { TrustOptions } from "./goals/trust.ts";
import { conclude } from "./judging/conclude.ts";
import { judgeBranch } from "./judging/gate-branch.ts";
import { goalsOfCommit, judgeCommit, readStaged } from "./judging/gate-commit.ts";
import { passedOver, verifierChanges } from "./judging/gate-warnings.ts";
import { type CommonOptions, openSession, type ReuseOptions, reusing, type Session } from "./session.ts";

export interface GateOptions extends CommonOptions, TrustOptions, ReviewOptions, ReuseOptions {
  /** Where no goal applies, judge as `guard` does. */
  guard?: boolean;
}

/** Judges the staged commit or, given a base, the branch. The verdict is null when there is nothing to refuse. */
export async function gate(options: GateOptions = {}): Promise<Verdict> {
  const session = reusing(openSession(options), options);
  const { base, pin } = options;
  const named = await namedPath(session, options.goal);
  const judgements =
    base === undefined ? await judgeStaged(session, named, pin) : await judgeBranch(session, { base, named, pin });

  if (judgements.length === 0 && named !== undefined) {
    throw await whyNoGoal(session, options.goal, await knownGoals(session, { named }));
  }
  if (judgements.length === 0 && pin !== undefined) {
    throw new UserError("No open goal has the pinned lock.", "Restore that lock, or take --pin off this command.");
  }
  const reviewed = judgements.map((judgement) => leftToReviewer(judgement, options));
  const guarded =
    options.guard && judgements.length === 0 ? await (await import("./guard/gate.ts")).guardGate(session, base) : [];
  return conclude(
    session,
    [...reviewed, ...guarded],
    [
      ...(named === undefined ? await passedOver(session, judgements, base) : []),
      ...(base === undefined ? [] : await verifierChanges(session, base)),
    ],
  );
}

async function judgeStaged(session: Session, named: string | undefined, pin: string | undefined): Promise<Judgement[]> {
  const staged = await readStaged(session);
  const judgements: Judgement[] = [];
  for (const goal of withPin(await goalsOfCommit(session, staged, named), pin)) {
    judgements.push(await judgeCommit(session, staged, goal));
  }
  return judgements;
}
