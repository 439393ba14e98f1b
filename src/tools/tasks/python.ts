import { hasFlag, leadingOptions } from "../../shell/options.ts";
import { namesServer, scriptHops } from "./interpreters.ts";
import { CALL, type Hop, type TaskTool } from "./types.ts";

/** The `-m` or `-c` that ends Python's own flags, as in `-m pytest`, `-um pytest` or `-mpytest`. */
const PYTHON_MODE = /^-[BbdEIOPqSsuv]*([mc])(.*)$/s;

const interpreter: TaskTool = {
  programs: /^(?:python|pypy|py)[\d.]*$/,
  isInterpreter: true,
  effects: (args) => [namesServer(args) && "may-serve"],
  follow({ args, folder }, files): Hop[] {
    for (let index = 0; index < args.length; index++) {
      const arg = args[index] ?? "";
      const [, mode, attached] = PYTHON_MODE.exec(arg) ?? [];
      const rest = args.slice(index + 1);
      if (mode === "m") return [{ kind: "program", words: attached ? [attached, ...rest] : rest, lookup: "python" }];
      if (mode === "c" || arg === "-") break;
      if (!arg.startsWith("-")) return [CALL, ...scriptHops(folder, [arg, `${arg}/__main__.py`], files)];
      if (arg === "-W" || arg === "-X") index++;
    }
    return [CALL];
  },
};

const coverage: TaskTool = {
  programs: /^coverage3?$/,
  follow({ args: [verb, ...args] }): Hop[] {
    if (verb !== "run") return [CALL];
    const options = leadingOptions(args, "--source --include --omit --rcfile --data-file --context --concurrency");
    const words = options.operands;
    if (hasFlag(options, "-m --module")) return [{ kind: "program", words, lookup: "python" }];
    return [{ kind: "program", words: ["python", ...words], lookup: "launcher" }];
  },
};

const pytest: TaskTool = { programs: /^pytest$/, takesNoVerbs: true };

export const python = [interpreter, coverage, pytest];
