import { allOptions } from "../../shell/options.ts";
import { choresOf } from "./names.ts";
import type { TaskTool } from "./types.ts";

function tasks(args: string[]): string[] {
  return allOptions(args, "-f --justfile -t --taskfile -d --dir --working-directory").operands.slice(0, 1);
}

/** just and Task. Their files are not read, so a task is known by its name alone. */
export const just: TaskTool = { programs: /^(?:just|task)$/, tasks, effects: (args) => choresOf(tasks(args)) };
