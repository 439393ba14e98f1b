import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, posix, relative } from "node:path";
import { errorCode, UserError } from "../errors.ts";
import { findGoals } from "../goal/find.ts";
import { workingFolder } from "../goal/location.ts";
import { detectChecks } from "../init/detect.ts";
import { commandsFrom, draftGoal } from "../init/draft.ts";
import { featureCriteria } from "../init/expectations.ts";
import { lockPathOf } from "../lock/lock.ts";
import { parseLock } from "../lock/parse.ts";
import { diskFiles } from "../repo/disk-files.ts";
import { readText } from "../repo/files.ts";
import { askGitNow } from "../repo/git.ts";
import { excerpt } from "../text.ts";
import { placeOf } from "./project-folder.ts";

const NAME = "GOAL.md";
const FOLDER_NAME = /^[\p{L}\p{N}][\p{L}\p{N}._-]{0,99}$/u;

/** Paths are from the current folder. */
export interface Draft {
  path: string;
  commands: string[];
  /** It asks for new tests. */
  isFeature: boolean;
  /** `freeze` finds this goal and no other without being told. */
  isOnlyGoal: boolean;
  /** Where the closed goal that stood in its place went, if git did not have it. */
  keptAs: string | null;
}

/** Writes a goal from the given commands, or else from the project's own checks. Only a closed goal gives way to it. */
export function init({ cwd, commands: given, name }: { cwd: string; commands: string[]; name?: string }): Draft {
  if (name !== undefined && !FOLDER_NAME.test(name)) {
    throw new UserError(
      `"${excerpt(name)}" cannot name a goal.`,
      "Use letters, digits and dashes: `goalcheck init --name refunds`.",
    );
  }
  const { root, folder: current } = placeOf(cwd);
  const files = diskFiles(root);
  const nearest =
    given.length > 0 ? current : (upwards(current).find((each) => detectChecks(files, each).length > 0) ?? current);
  const folder = workingFolder(posix.join(nearest, NAME), files);
  const home = name === undefined ? folder : posix.join(folder, "goals", name);
  const shown = (path: string): string => relative(join(root, current), join(root, path));

  const existing = goalIn(root, home);
  if (existing && !isClosed(root, existing)) {
    const remedy = "Edit it, or start another with `goalcheck init --name NAME`.";
    throw new UserError(`${shown(existing)} already exists.`, remedy, { path: existing });
  }
  const checks = given.length > 0 ? commandsFrom(given) : detectChecks(files, folder);
  const feature = given.length > 0 ? null : featureCriteria(checks, folder, files);
  const commands = feature ?? checks;
  if (commands.length === 0) {
    throw new UserError(
      "No test or lint command was found in this project.",
      'Name one: `goalcheck init "./check.sh"`.',
    );
  }
  const text = draftGoal(commands, name);
  const path = existing ?? posix.join(home, NAME);
  const kept = existing && retire(root, existing);
  create(join(root, path), text);
  return {
    path: shown(path),
    commands,
    isFeature: feature !== null,
    isOnlyGoal: findGoals(diskFiles(root), current).join() === path,
    keptAs: kept && shown(kept),
  };
}

function goalIn(root: string, folder: string): string | null {
  const names = diskFiles(root).kind(folder) === "folder" ? readdirSync(join(root, folder)) : [];
  const name = names.find((each) => each.toLowerCase() === NAME.toLowerCase());
  return name ? posix.join(folder, name) : null;
}

function isClosed(root: string, goal: string): boolean {
  const parsed = parseLock(readText(diskFiles(root), lockPathOf(goal)) ?? "");
  return parsed.kind === "lock" && !!parsed.lock.closed;
}

/** Takes a closed goal out of the way. Unless the last commit has this very text, it is kept under the name returned. */
function retire(root: string, goal: string): string | null {
  if (askGitNow(["cat-file", "blob", `HEAD:${goal}`], root) === readText(diskFiles(root), goal)) {
    rmSync(join(root, goal));
    return null;
  }
  const keptAs = (number: number): string => goal.replace(/\.md$/i, `.closed-${number}.md`);
  let number = 1;
  while (existsSync(join(root, keptAs(number)))) number++;
  renameSync(join(root, goal), join(root, keptAs(number)));
  return keptAs(number);
}

function upwards(folder: string): string[] {
  return folder === "." ? [folder] : [folder, ...upwards(posix.dirname(folder))];
}

/** An atomic write would replace a file that appeared meanwhile; an exclusive one fails. */
function create(path: string, content: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content, { flag: "wx" });
  } catch (error) {
    throw new UserError(`${path} could not be written (${errorCode(error)}).`, "Check that its folder is writable.");
  }
}
