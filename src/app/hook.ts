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

export interface HookOptions extends VerifyOptions, StopOptions {
  /** Guard the work where no goal applies, or always and with no look at any goal. */
  guard?: boolean | "always";
  /** For a guard, in place of those that it would find. */
  commands?: string[];
}

/** Answers one call of a stop hook. */
export async function answerStop(call: Stop, options: HookOptions): Promise<Answer> {
  const stop: Stop = (await waitsInVain(call)) ? { ...call, occasion: "stop" } : call;
  const sessions = stop.occasion === "abort" ? [] : sessionsFor(stop, options);
  const guarded = stop.occasion === "stop" ? await guardedAmong(sessions, stop, options) : [];
  return firstBlock([
    ...sessions.map((session) => () => answerIn(session, stop, options, guarded.includes(session))),
    () => complaintOfVariable(sessions),
  ]);
}

/** Answers the start of a session, with text for the model. It is empty when there is nothing to say. */
export async function answerStart(stop: Stop, options: HookOptions): Promise<string> {
  const texts: string[] = [];
  const sessions = sessionsFor(stop, options);
  for (const session of await guardedAmong(sessions, stop, options))
    await (await import("./guard/watch.ts")).watchFromStart(session, stop.session);
  for (const session of sessions) {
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

function foldersOf({ folders }: Stop): string[] {
  return folders.some((folder) => findRepository(folder)) ? folders : [process.cwd()];
}

/** A guard runs commands that nobody has read, so it keeps to the repositories in which the session began. */
async function guardedAmong(sessions: Session[], stop: Stop, { guard }: HookOptions): Promise<Session[]> {
  if (!guard) return [];
  const { readWatch } = await import("./guard/watch.ts");
  const watched = sessions.filter((session) => readWatch(session, stop.session));
  const chosen = watched.length > 0 ? watched : sessions.filter(({ cwd }) => foldersOf(stop).includes(cwd));
  return [...new Map(chosen.map((session) => [session.repository.root, session])).values()];
}

function sessionsFor(stop: Stop, options: VerifyOptions): Session[] {
  const given = foldersOf(stop);
  // A worker may stop inside a repository that it has cloned into the project.
  const folders = options.goal === undefined ? given.flatMap(withEnclosingRoots) : given.filter(findRepository);
  return [...new Set(folders)].map((cwd) =>
    reusing({ ...openSession({ ...options, cwd }), keepsSearches: true }, options),
  );
}

/** Null when none is open. */
async function goalsOfHook(session: Session, stop: Stop, { goal, guard }: HookOptions): Promise<HookGoals | null> {
  if (guard === "always") return null;
  // A goal named in the hook's command is taken from the root, wherever the host has started.
  if (goal !== undefined)
    return { applying: await openGoals({ ...session, cwd: session.repository.root }, goal), others: [] };
  const open = (await knownGoals(session)).filter(isOpen);
  const applying = await thoseThatApply(session, open, { runsNothing: stop.occasion !== "stop" });
  const others = withLocks(open).filter((one) => !applying.includes(one));
  return open.length > 0 ? { applying, others } : null;
}

async function answerIn(session: Session, stop: Stop, options: HookOptions, isGuarded: boolean): Promise<Answer> {
  const goals = await goalsOfHook(session, stop, options);
  const atRoot = { ...session, cwd: session.repository.root };
  return firstBlock([
    async () => (goals ? (await import("./judging/judge-stop.ts")).judgeStop(session, goals, stop, options) : leave()),
    async () =>
      isGuarded && !goals?.applying.length
        ? (await import("./guard/stop.ts")).guardStop(atRoot, stop, options)
        : leave(),
  ]);
}

async function complaintOfVariable(sessions: Session[]): Promise<Answer> {
  if (!process.env.GOALCHECK_GOAL) return leave();
  const faults = await Promise.all(sessions.map(async (one) => faultOfVariable(one, await knownGoals(one))));
  return leave(faults.every(Boolean) && faults[0] && `goalcheck: ${faults[0].message} ${faults[0].remedy}`);
}
