import type { Stop } from "../hosts/stop.ts";
import { findRepository, withEnclosingRoots } from "../repo/repository.ts";
import { isOpen, knownGoals } from "./goals/known-goals.ts";
import { namedPath, openGoals, thoseThatApply } from "./goals/select-goals.ts";
import type { Answer, StopOptions } from "./judging/judge-stop.ts";
import { openSession } from "./session.ts";
import type { VerifyOptions } from "./verify.ts";

/** Answers one call of a stop hook. */
export async function answerStop(stop: Stop, options: VerifyOptions & StopOptions): Promise<Answer> {
  const given = stop.folders.some((folder) => findRepository(folder)) ? stop.folders : [process.cwd()];
  const messages: string[] = [];
  // A worker may stop inside a repository that it has cloned into the project.
  const folders = options.goal === undefined ? given.flatMap(withEnclosingRoots) : given.filter(findRepository);
  for (const cwd of stop.occasion === "stop" ? new Set(folders) : []) {
    const session = openSession({ ...options, cwd });
    // A goal named in the hook's command is taken from the root, wherever the host has started.
    const named = await namedPath({ ...session, cwd: session.repository.root }, options.goal);
    const goals = named
      ? await openGoals({ ...session, cwd: session.repository.root }, named)
      : await thoseThatApply(session, (await knownGoals(session)).filter(isOpen));
    if (goals.length === 0) continue;

    const answer = await (await import("./judging/judge-stop.ts")).judgeStop(session, goals, stop, options);
    if (answer.reason !== null) return answer;
    if (answer.message) messages.push(answer.message);
  }
  return { reason: null, message: messages.join("\n") || null };
}
