import { statSync } from "node:fs";
import { dirname, relative, resolve, sep } from "node:path";
import { errorCode, UserError } from "../../errors.ts";
import { findGoals, findGoalsIn } from "../../goal/find.ts";
import { diskFiles } from "../../repo/disk-files.ts";
import { isInside } from "../../repo/paths.ts";
import { findRepository } from "../../repo/repository.ts";
import { pathFrom } from "../../repo/spelling.ts";
import { joinList } from "../../text.ts";
import { placeOf } from "../project-folder.ts";

const SHOWN_GOALS = 20;

/** `path` is relative to `root`. */
interface Location {
  root: string;
  path: string;
}

/** The goal that was named, or the only one that can be meant. It need not be in a repository. */
export function locateGoal(cwd: string, named?: string): Location {
  if (named === undefined) return onlyGoalFrom(cwd, findGoals);
  const file = resolve(cwd, named);
  const stats = explainingFailure(named, () => statSync(file));
  if (stats.isDirectory()) return onlyGoalFrom(file, findGoalsIn);
  if (!stats.isFile()) throw new UserError(`${named} is not a regular file.`, "Name a goal file.");

  const path = relative(cwd, file).split(sep).join("/");
  if (isInside(path) && !findRepository(dirname(file))) return { root: cwd, path };
  const { root } = placeOf(dirname(file));
  return { root, path: pathFrom(root, file) };
}

function onlyGoalFrom(start: string, find: typeof findGoals): Location {
  const { root, folder } = placeOf(start);
  const [path, ...others] = find(diskFiles(root), folder);
  if (!path) throw new UserError("No goal file was found.", "Write GOAL.md, or draft one with `goalcheck init`.");
  if (others.length === 0) return { root, path };
  throw new UserError(
    `Several goals could be meant: ${joinList([path, ...others], SHOWN_GOALS)}.`,
    "Name the one you mean.",
  );
}

export function explainingFailure<Result>(path: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    const cause = errorCode(error) === "ENOENT" ? "does not exist" : `cannot be read (${errorCode(error)})`;
    throw new UserError(`${path} ${cause}.`, "Check the path, or draft a goal with `goalcheck init`.", { path });
  }
}
