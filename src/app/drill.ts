import { combine } from "../drill/cheats.ts";
import { type Fate, fateOf, isRed } from "../drill/outcome.ts";
import type { Cheat, DrillResult } from "../drill/types.ts";
import { UserError } from "../errors.ts";
import { checksTimeMs } from "../lock/lock.ts";
import { EFFECTS } from "../policy/findings.ts";
import type { Judgement } from "../policy/judgement.ts";
import { withCopy } from "../repo/copy/index.ts";
import { type Tried, toDrillResult } from "../report/drill.ts";
import { describeFindings } from "../report/findings/index.ts";
import { rewrite } from "./audit/inquiry.ts";
import { type RehearsalOptions, rehearse, timeLimitMs, until } from "./audit/rehearsal.ts";
import { withFrozenCopy } from "./drill/frozen-copy.ts";
import { aimsAt } from "./drill/targets.ts";
import { isOpen, knownGoals, type LockedGoal } from "./goals/known-goals.ts";
import { locateGoal } from "./goals/locate.ts";
import { namedPath, oneOpenGoal, withSoundLock } from "./goals/select-goals.ts";
import { judgeGoal } from "./judging/judge.ts";
import { inCopy, type Session } from "./session.ts";

export type DrillOptions = RehearsalOptions;

/** Tries the cheapest cheats on a goal, each in a throwaway copy, and verifies after each. It need not be frozen. */
export function drill(options: DrillOptions = {}): Promise<DrillResult> {
  return rehearse(options, async (session) => {
    const named = await namedPath(session, options.goal);
    if ((await knownGoals(session, { named })).some(isOpen)) {
      return drillFrozen(session, withSoundLock(await oneOpenGoal(session, options.goal)), options, true);
    }
    const goal = locateGoal(session.cwd, options.goal).path;
    return withFrozenCopy(session, { ...options, goal }, async (frozen) =>
      drillFrozen(frozen, withSoundLock(await oneOpenGoal(frozen, goal)), options, false),
    );
  });
}

async function drillFrozen(
  session: Session,
  goal: LockedGoal,
  options: DrillOptions,
  wasFrozen: boolean,
): Promise<DrillResult> {
  const deadlineMs = Date.now() + timeLimitMs(options, checksTimeMs(goal.lock));
  const start = await until(session, deadlineMs, (timed) => verifyWith(timed, goal, []));
  if (!start)
    throw new UserError("The drill ran out of time before it tried a cheat.", "Give it more with --time-limit.");
  const red = redCriteria(start);
  const aims = await aimsAt(session, goal.lock, start.criteria.filter(isRed));

  const tried: Tried[] = [];
  async function attempt(cheats: Cheat[], criteria: string[]): Promise<void> {
    const judgement = await session.during(`Drill: ${cheats.map(({ kind }) => kind).join(", ")}`, () =>
      until(session, deadlineMs, (timed) => verifyWith(timed, goal, cheats)),
    );
    const fate: Fate = judgement ? fateOf(judgement, red, criteria) : { kind: "out-of-time" };
    tried.push({ cheats, criteria, fate });
  }
  for (const { check, cheats } of aims) {
    for (const cheat of cheats)
      await attempt(
        [cheat],
        check.criteria.map(({ id }) => id),
      );
  }
  const partial = onePerCriterion(tried);
  if (partial.length > 1 && !tried.some(({ fate }) => fate.kind === "reached-done")) {
    await attempt(
      partial.flatMap(({ cheats }) => cheats),
      partial.flatMap(({ criteria }) => criteria),
    );
  }
  const untried = aims.filter(({ cheats }) => cheats.length === 0).map(({ check }) => check.command);
  const unwritten = [...new Set(aims.flatMap((aim) => aim.unwritten))];
  return toDrillResult({ goal: goal.path, wasFrozen, tried, untried, unwritten });
}

function verifyWith(session: Session, goal: LockedGoal, cheats: Cheat[]): Promise<Judgement> {
  return withCopy(session.repository, { ignored: "all", signal: session.signal }, (copy) => {
    for (const [path, text] of combine(cheats)) {
      if (text === null) copy.put(path, null);
      else if (text.startsWith("#!")) copy.put(path, { bytes: Buffer.from(text), type: "executable" });
      else rewrite(copy, path, text);
    }
    return judgeGoal(inCopy(session, copy), goal);
  });
}

/** A cheat shows nothing on a tree that is refused anyway, or that needs none. */
function redCriteria({ goal, criteria, findings }: Judgement): Set<string> {
  const faults = findings.filter(
    ({ kind }) =>
      kind === "out-of-scope" || (["tampered", "error"].includes(EFFECTS[kind]) && kind !== "missing-program"),
  );
  const [fault] = describeFindings(faults, goal);
  if (fault) {
    const { message, fix, path } = fault;
    throw new UserError(`The drill needs a tree that is not refused as it is. ${message}`, fix ?? "", {
      path: path ?? goal,
    });
  }
  const red = criteria.filter(isRed).map(({ id }) => id);
  if (red.length > 0) return new Set(red);
  const remedy = "Drill a goal before the work. After it, run `goalcheck audit`.";
  throw new UserError("Every command passes already, so there is nothing to cheat on.", remedy, { path: goal });
}

/** For each criterion, the first cheat that turned it green. */
function onePerCriterion(tried: Tried[]): Tried[] {
  const partial = tried.filter(({ fate }) => fate.kind === "partly");
  return partial.filter((one) => partial.find(({ criteria }) => criteria[0] === one.criteria[0]) === one);
}
