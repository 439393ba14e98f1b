import { allOptions, valuesOf } from "../../shell/options.ts";
import { scriptWithHooks, workspacePackages } from "./packages/scripts.ts";
import { CALL, type Hop, type TaskTool } from "./types.ts";

export const lerna: TaskTool = {
  programs: /^lerna$/,
  follow({ args, folder }, files): Hop[] {
    const options = allOptions(args, "--scope --ignore --concurrency --npm-client");
    const [verb, scripts = "", ...rest] = options.operands;
    const filters = [...valuesOf(options, "--scope"), ...valuesOf(options, "--ignore").map((name) => `!${name}`)];
    const members = verb === "run" ? workspacePackages(folder, filters, files) : [];
    return [
      CALL,
      ...members.flatMap((member) => scripts.split(",").flatMap((name) => scriptWithHooks(member, name, rest))),
    ];
  },
};
