import { statSync } from "node:fs";
import { resolve } from "node:path";
import { UserError } from "../../errors.ts";
import { lockPathOf } from "../../lock/lock.ts";
import { isInside } from "../../repo/paths.ts";
import { pathFrom } from "../../repo/spelling.ts";
import type { Session } from "../session.ts";
import { isOpen, type KnownGoal, knownGoals, type LockedGoal } from "./known-goals.ts";

/** A named goal's path from the root. The file need not exist: a deleted goal is still a goal. */
export async function namedPath({ cwd, repository }: Session, named: string | undefined): Promise<string | undefined> {
  if (named === undefined) return undefined;
  const target = resolve(cwd, named);
  if (statSync(target, { throwIfNoEntry: false })?.isDirectory()) {
    return (await import("./locate.ts")).locateGoal(cwd, named).path;
  }
  const path = pathFrom(repository.root, target);
  if (isInside(path)) return path;
  throw new UserError(`${named} is outside the repository.`, "Run goalcheck in the repository that holds the goal.");
}

/** The named goal, or else every open one. There is at least one. */
export async function openGoals(session: Session, named: string | undefined): Promise<KnownGoal[]> {
  const goals = await knownGoals(session, { named: await namedPath(session, named) });
  const open = goals.filter(isOpen);
  if (open.length > 0) return open;
  throw await whyNoGoal(session, named, goals);
}

export async function whyNoGoal(session: Session, named: string | undefined, closed: KnownGoal[]): Promise<UserError> {
  const path = closed[0]?.path ?? (await import("./locate.ts")).locateGoal(session.cwd, named).path;
  return closed.length > 0
    ? new UserError(`${path} is closed, and no goal is open.`, "Write the next goal and run `goalcheck freeze`.", {
        path,
      })
    : new UserError(`${path} is not frozen.`, "Run `goalcheck freeze` before the work starts.", { path });
}

/** For the commands that change one goal's lock. */
export async function oneOpenGoal(session: Session, named: string | undefined): Promise<KnownGoal> {
  const open = await openGoals(session, named);
  if (open[0] && open.length === 1) return open[0];
  const grounds = await (await import("./applying.ts")).groundsOf(session, open, { runsNothing: true });
  const byVariable = open.filter((goal) => grounds.get(goal) === "named");
  const [meant, ...others] = byVariable.length > 0 ? byVariable : grounds.keys();
  if (meant && others.length === 0) return meant;
  throw new UserError(`Several goals are open: ${open.map(({ path }) => path).join(", ")}.`, "Name the one you mean.");
}

export function withSoundLock(goal: KnownGoal): LockedGoal {
  if (goal.lock && goal.findings.length === 0) return { ...goal, lock: goal.lock };
  const path = lockPathOf(goal.path);
  throw new UserError(`${path} is missing or damaged.`, "Run `goalcheck verify` to see how to restore it.", { path });
}
