import { UserError } from "../errors.ts";
import { withPin } from "../lock/standing.ts";
import type { Judgement } from "../policy/judgement.ts";
import { leftToReviewer, type ReviewOptions } from "../policy/review.ts";
import type { Verdict } from "../policy/schema.ts";
import type { Shard } from "../tools/shards.ts";
import { knownGoals } from "./goals/known-goals.ts";
import { namedPath, openGoals, whyNoGoal } from "./goals/select-goals.ts";
import type { TrustOptions } from "./goals/trust.ts";
import { conclude } from "./judging/conclude.ts";
import { judgeBranch } from "./judging/gate-branch.ts";
import { goalsOfCommit, judgeCommit, readStaged } from "./judging/gate-commit.ts";
import { passedOver, verifierChanges } from "./judging/gate-warnings.ts";
import { judgeGoal } from "./judging/judge.ts";
import { type CommonOptions, openSession, type ReuseOptions, reusing, type Session } from "./session.ts";

export interface GateOptions extends CommonOptions, TrustOptions, ReviewOptions, ReuseOptions {
  /** Where no goal applies, judge as `guard` does. */
  guard?: boolean;
  /** Run this share of the work only, and write what it shows to the file `evidence`. There is no verdict. */
  shard?: Shard;
  evidence?: string;
  /** The evidence files of all shards. */
  collect?: string[];
}

/** Judges the staged commit or, given a base, the branch. The verdict is null when there is nothing to refuse. */
export async function gate(options: GateOptions = {}): Promise<Verdict> {
  const { shard, evidence, collect: names } = options;
  if ((shard === undefined) !== (evidence === undefined))
    throw new UserError("--shard and --evidence go together.", "Write `gate --shard 1/3 --evidence shard-1.json`.");
  const session = reusing(openSession(options), options);
  const named = await namedPath(session, options.goal);
  const judge = (there: Session, base = options.base): Promise<Judgement[]> =>
    judgeGoals(there, named, { ...options, base });

  if (shard && evidence !== undefined) {
    const { runShard } = await import("./matrix/shard.ts");
    return runShard(session, { shard, evidence, base: options.base }, judge);
  }
  const { judgements, base } = names
    ? await (await import("./matrix/collect.ts")).collect(session, { names, base: options.base }, judge)
    : { judgements: await judge(session), base: options.base };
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

async function judgeGoals(session: Session, named: string | undefined, options: GateOptions): Promise<Judgement[]> {
  const { base, pin } = options;
  const withoutBase = (): Promise<Judgement[]> =>
    session.matrix ? judgeOpen(session, options) : judgeStaged(session, named, pin);
  const judgements = await (base === undefined ? withoutBase() : judgeBranch(session, { base, named, pin }));
  if (judgements.length === 0 && named !== undefined) {
    throw await whyNoGoal(session, options.goal, await knownGoals(session, { named }));
  }
  if (judgements.length === 0 && pin !== undefined) {
    throw new UserError("No open goal has the pinned lock.", "Restore that lock, or take --pin off this command.");
  }
  return judgements;
}

/** A job of a matrix has nothing staged, so without a base it takes the goals that `verify` does. */
async function judgeOpen(session: Session, { goal, pin }: GateOptions): Promise<Judgement[]> {
  const judgements: Judgement[] = [];
  for (const one of withPin(await openGoals(session, goal), pin)) judgements.push(await judgeGoal(session, one));
  return judgements;
}

async function judgeStaged(session: Session, named: string | undefined, pin: string | undefined): Promise<Judgement[]> {
  const staged = await readStaged(session);
  const judgements: Judgement[] = [];
  for (const goal of withPin(await goalsOfCommit(session, staged, named), pin)) {
    judgements.push(await judgeCommit(session, staged, goal));
  }
  return judgements;
}
