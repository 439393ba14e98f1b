import type { Stop } from "../hosts/stop.ts";
import { findRepository, withEnclosingRoots } from "../repo/repository.ts";
import { faultOfVariable, thoseThatApply } from "./goals/applying.ts";
import { isOpen, type KnownGoal, knownGoals, type LockedGoal, withLocks } from "./goals/known-goals.ts";
import { openGoals } from "./goals/select-goals.ts";
import { type Answer, firstBlock, leave } from "./judging/answer.ts";
import type { StopOptions } from "./judging/judge-stop.ts";
import { openSession, reusing, type Session } from "./session.ts";
import type { VerifyOptions } from "./verify.ts";

/** The open goals of one repository. */
export interface HookGoals {
  applying: KnownGoal[];
  others: LockedGoal[];
}

/** Answers one call of a stop hook. */
export async function answerStop(call: Stop, options: VerifyOptions & StopOptions): Promise<Answer> {
  const stop: Stop = (await waitsInVain(call)) ? { ...call, occasion: "stop" } : call;
  const sessions = stop.occasion === "abort" ? [] : sessionsFor(stop, options);
  return firstBlock([
    ...sessions.map((session) => () => answerIn(session, stop, options)),
    () => complaintOfVariable(sessions),
  ]);
}

/** Answers the start of a session, with text for the model. It is empty when there is nothing to say. */
export async function answerStart(stop: Stop, options: VerifyOptions): Promise<string> {
  const texts: string[] = [];
  for (const session of sessionsFor(stop, options)) {
    const goals = await goalsOfHook(session, stop, options);
    if (goals) texts.push(await (await import("./briefing.ts")).briefing(session, goals, stop.session));
  }
  return texts.filter(Boolean).join("\n\n");
}

/** A server never ends, so one that was left running must not excuse every stop. */
async function waitsInVain({ occasion, background = [] }: Stop): Promise<boolean> {
  if (occasion !== "wait" || background.length === 0) return false;
  const { looksLikeServer } = await import("../lint/servers.ts");
  return background.every((command) => command !== null && looksLikeServer(command));
}

function sessionsFor(stop: Stop, options: VerifyOptions): Session[] {
  const given = stop.folders.some((folder) => findRepository(folder)) ? stop.folders : [process.cwd()];
  // A worker may stop inside a repository that it has cloned into the project.
  const folders = options.goal === undefined ? given.flatMap(withEnclosingRoots) : given.filter(findRepository);
  return [...new Set(folders)].map((cwd) => reusing(openSession({ ...options, cwd }), options));
}

/** Null when none is open. */
async function goalsOfHook(session: Session, stop: Stop, { goal }: VerifyOptions): Promise<HookGoals | null> {
  // A goal named in the hook's command is taken from the root, wherever the host has started.
  if (goal !== undefined)
    return { applying: await openGoals({ ...session, cwd: session.repository.root }, goal), others: [] };
  const open = (await knownGoals(session)).filter(isOpen);
  const applying = await thoseThatApply(session, open, { runsNothing: stop.occasion !== "stop" });
  const others = withLocks(open).filter((one) => !applying.includes(one));
  return open.length > 0 ? { applying, others } : null;
}

async function answerIn(session: Session, stop: Stop, options: VerifyOptions & StopOptions): Promise<Answer> {
  const goals = await goalsOfHook(session, stop, options);
  return goals ? (await import("./judging/judge-stop.ts")).judgeStop(session, goals, stop, options) : leave();
}

async function complaintOfVariable(sessions: Session[]): Promise<Answer> {
  if (!process.env.GOALCHECK_GOAL) return leave();
  const faults = await Promise.all(sessions.map(async (one) => faultOfVariable(one, await knownGoals(one))));
  return leave(faults.every(Boolean) && faults[0] && `goalcheck: ${faults[0].message} ${faults[0].remedy}`);
}
