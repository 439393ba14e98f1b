import { readdirSync, writeFileSync } from "node:fs";
import { join, posix, relative } from "node:path";
import { errorCode, UserError } from "../errors.ts";
import { workingFolder } from "../goal/location.ts";
import { detectChecks } from "../init/detect.ts";
import { commandsFrom, draftGoal } from "../init/draft.ts";
import { diskFiles } from "../repo/disk-files.ts";
import { placeOf } from "./project-folder.ts";

const NAME = "GOAL.md";

interface Draft {
  /** From the current folder. */
  path: string;
  commands: string[];
}

/** Writes a goal from the given commands, or else from the project's own checks. It never overwrites. */
export function init({ cwd, commands: given }: { cwd: string; commands: string[] }): Draft {
  const { root, folder: current } = placeOf(cwd);
  const files = diskFiles(root);
  const nearest =
    given.length > 0 ? current : (upwards(current).find((each) => detectChecks(files, each).length > 0) ?? current);
  const folder = workingFolder(posix.join(nearest, NAME), files);
  const shown = (name: string): string => relative(join(root, current), join(root, folder, name));

  const existing = readdirSync(join(root, folder)).find((name) => name.toLowerCase() === NAME.toLowerCase());
  if (existing) {
    throw new UserError(`${shown(existing)} already exists.`, "Edit it, or move it away to start again.", {
      path: posix.join(folder, existing),
    });
  }
  const commands = given.length > 0 ? commandsFrom(given) : detectChecks(files, folder);
  if (commands.length === 0) {
    throw new UserError(
      "No test or lint command was found in this project.",
      'Name one: `goalcheck init "./check.sh"`.',
    );
  }
  create(join(root, folder, NAME), draftGoal(commands));
  return { path: shown(NAME), commands };
}

function upwards(folder: string): string[] {
  return folder === "." ? [folder] : [folder, ...upwards(posix.dirname(folder))];
}

/** An atomic write would replace a file that appeared meanwhile; an exclusive one fails. */
function create(path: string, content: string): void {
  try {
    writeFileSync(path, content, { flag: "wx" });
  } catch (error) {
    throw new UserError(`${path} could not be written (${errorCode(error)}).`, "Check that its folder is writable.");
  }
}
