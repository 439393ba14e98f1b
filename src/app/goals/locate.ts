import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { UserError } from "../../errors.ts";
import { findGoals } from "../../goal/find.ts";
import { diskFiles } from "../../repo/disk-files.ts";
import { findRepository } from "../../repo/repository.ts";

/** The goal that was named, or the only one that can be meant. `path` is relative to `root`. */
export function locateGoal(cwd: string, named?: string): { root: string; path: string } {
  const target = resolve(cwd, named ?? ".");
  if (!existsSync(target)) {
    throw new UserError(`There is no goal at ${named}.`, "Check the path, or write a goal with `goalcheck init`.");
  }
  const isFolder = statSync(target).isDirectory();
  const folder = realpathSync(isFolder ? target : dirname(target));
  const root = findRepository(folder)?.root ?? folder;
  const fromRoot = (path: string): string => relative(root, path).split(sep).join("/") || ".";
  if (!isFolder) return { root, path: fromRoot(join(folder, basename(target))) };

  const [path, ...others] = findGoals(diskFiles(root), fromRoot(folder));
  if (path === undefined) {
    throw new UserError("No goal file was found.", "Write GOAL.md, or draft one with `goalcheck init`.");
  }
  if (others.length > 0) {
    throw new UserError(`Several goals could be meant: ${[path, ...others].join(", ")}.`, "Name the one you mean.");
  }
  return { root, path };
}
