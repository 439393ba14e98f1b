import { hasFlag, leadingOptions } from "../../shell/options.ts";
import { findFile } from "../../shell/paths.ts";
import { CALL, type Hop, type TaskTool } from "./types.ts";

const COMMAND_FLAG = /^-[a-z]*c[a-z]*$/;
/** `-euo pipefail`: the flags of a shell that end in `o` take a value. */
const SHELL_OPTION_FLAG = /^[-+][a-z]*o$/i;

export const bash: TaskTool = {
  programs: /^(?:bash|sh|zsh|dash|ksh)$/,
  isInterpreter: true,
  follow({ args, folder, input }, files): Hop[] {
    const plain = args.filter((_, index) => !SHELL_OPTION_FLAG.test(args[index - 1] ?? ""));
    const options = leadingOptions(plain, "--rcfile");
    const [first, ...rest] = options.operands;
    if (hasFlag(options, "-n --version")) return [CALL];
    if (options.flags.some(([flag]) => COMMAND_FLAG.test(flag))) {
      return [{ kind: "shell", text: first ?? "", parameters: rest }];
    }
    if (first === undefined) return [input === null ? CALL : { kind: "shell", text: input }];
    const path = findFile(files, folder, [first]);
    return [path === null ? CALL : { kind: "shell-file", path, args: rest }];
  },
};
