import { readFileSync, statSync } from "node:fs";
import { basename, dirname, join, posix, relative, resolve, sep } from "node:path";
import { errorCode, UserError } from "../errors.ts";
import { findGoals } from "../goal/find.ts";
import { parseGoal } from "../goal/parse.ts";
import { gradeGoal } from "../lint/grade.ts";
import type { Grade } from "../lint/types.ts";
import { diskFiles } from "../repo/disk-files.ts";
import { isInside } from "../repo/paths.ts";
import { findRepository } from "../repo/repository.ts";
import { placeOf } from "./project-folder.ts";

interface Location {
  root: string;
  path: string;
}

/** Grades a goal without running anything. Any file will do, in a repository or not. */
export function lint({ cwd, goal }: { cwd: string; goal?: string }): Grade {
  const { root, path } = goal === undefined ? findGoal(cwd) : locateNamed(cwd, goal);
  const files = diskFiles(root);
  return gradeGoal(parseGoal(readGoal(root, path), { path, files }), files);
}

function findGoal(from: string): Location {
  const { root, folder } = placeOf(from);
  const [path, ...others] = findGoals(diskFiles(root), folder);
  if (!path) throw new UserError(`There is no goal in ${from}.`, "Name the file, or draft one with `goalcheck init`.");
  if (others.length === 0) return { root, path };
  throw new UserError(`Several goals could be meant: ${[path, ...others].join(", ")}.`, "Name the one to lint.");
}

function locateNamed(cwd: string, named: string): Location {
  const file = resolve(cwd, named);
  const stats = attempt(named, () => statSync(file));
  if (stats.isDirectory()) return findGoal(file);
  if (!stats.isFile()) throw new UserError(`${named} is not a regular file.`, "Name a Markdown file.");
  const path = relative(cwd, file).split(sep).join("/");
  if (isInside(path) && !findRepository(dirname(file))) return { root: cwd, path };
  const { root, folder } = placeOf(dirname(file));
  return { root, path: posix.join(folder, basename(file)) };
}

function readGoal(root: string, path: string): Uint8Array {
  return attempt(path, () => readFileSync(join(root, path)));
}

function attempt<Result>(path: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    const cause = errorCode(error) === "ENOENT" ? "does not exist" : `cannot be read (${errorCode(error)})`;
    throw new UserError(`${path} ${cause}.`, "Check the path, or draft a goal with `goalcheck init`.", { path });
  }
}
