import { allOptions } from "../../shell/options.ts";
import { matches, nearestPackage, type Package, scriptNames, scriptWithHooks } from "./packages/scripts.ts";
import type { Hop, TaskTool } from "./types.ts";

/** `npm:lint` and the like, which concurrently reads as `npm run lint`. */
const SHORTHAND = /^(?:npm|pnpm|yarn|bun|node):(.+)/s;

export const runAll: TaskTool = {
  programs: /^(?:npm-run-all2?|run-s|run-p)$/,
  follow({ args, folder }, files): Hop[] {
    const owner = nearestPackage(folder, files);
    // A colon separates the parts of a script's name as a slash does those of a path.
    const isMatch = (script: string, pattern: string): boolean =>
      matches(script.replaceAll(":", "/"), pattern.replaceAll(":", "/"));
    return allOptions(args, "--max-parallel --npm-path").operands.flatMap((task) => taskHops(owner, task, isMatch));
  },
};

export const concurrently: TaskTool = {
  programs: /^(?:concurrently|conc)$/,
  follow({ args, folder }, files): Hop[] {
    const valued = "-n --names -c --prefix-colors -p --prefix -s --success -m --max-processes --restart-tries --hide";
    return allOptions(args, valued).operands.flatMap((text): Hop[] => {
      const task = SHORTHAND.exec(text)?.[1];
      return task === undefined ? [{ kind: "shell", text }] : taskHops(nearestPackage(folder, files), task, matches);
    });
  },
};

function taskHops(owner: Package, task: string, isMatch: (script: string, pattern: string) => boolean): Hop[] {
  const [name = "", ...args] = task.split(/\s+/).filter((word) => word !== "--");
  const names = name.includes("*") ? scriptNames(owner).filter((script) => isMatch(script, name)) : [name];
  return names.flatMap((script) => scriptWithHooks(owner, script, args));
}
