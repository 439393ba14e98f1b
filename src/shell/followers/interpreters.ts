import { posix } from "node:path";
import type { Files } from "../../repo/files.ts";
import { findFile, javascriptCandidates } from "../paths.ts";
import { quote } from "../syntax/syntax.ts";
import { CALL, type Follower, type Hop, type Invocation } from "./hop.ts";
import { programOfPackage } from "./launchers.ts";
import { hasFlag, leadingOptions, valuesOf } from "./options.ts";

const NODE_VALUED = `-r --require --import --loader --experimental-loader -C --conditions --env-file --tsconfig -P --project
  -e --eval -p --print --run --test-reporter --test-reporter-destination --test-name-pattern --input-type --preload`;
const INSTALLED_PROGRAM = /(?:^|\/)node_modules\/(?:\.bin\/([^/]+)$|((?:@[^/]+\/)?[^/.][^/]*)\/(?!.*node_modules\/))/;
const COMMAND_FLAG = /^-[a-z]*c[a-z]*$/;
/** `-euo pipefail`: the flags of a shell that end in `o` take a value. */
const SHELL_OPTION_FLAG = /^[-+][a-z]*o$/i;
/** The `-m` or `-c` that ends Python's own flags, as in `-m pytest`, `-um pytest` or `-mpytest`. */
const PYTHON_MODE = /^-[BbdEIOPqSsuv]*([mc])(.*)$/s;

function scriptHops(folder: string, paths: string[], files: Files): Hop[] {
  const path = findFile(files, folder, paths);
  return path === null ? [] : [{ kind: "script", path }];
}

const shell: Follower = {
  programs: /^(?:bash|sh|zsh|dash|ksh)$/,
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

const python: Follower = {
  programs: /^(?:python|pypy|py)[\d.]*$/,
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

const coverage: Follower = {
  programs: /^coverage3?$/,
  follow({ args: [verb, ...args] }): Hop[] {
    if (verb !== "run") return [CALL];
    const options = leadingOptions(args, "--source --include --omit --rcfile --data-file --context --concurrency");
    const words = options.operands;
    if (hasFlag(options, "-m --module")) return [{ kind: "program", words, lookup: "python" }];
    return [{ kind: "program", words: ["python", ...words], lookup: "launcher" }];
  },
};

const node: Follower = {
  programs: /^(?:node|nodejs|tsx|ts-node|ts-node-esm|babel-node|vite-node|esno|jiti|zx)$/,
  follow: followJavaScript,
};

export function followJavaScript({ args, folder }: Invocation, files: Files): Hop[] {
  const options = leadingOptions(args, NODE_VALUED);
  const [script] = valuesOf(options, "--run");
  if (script !== undefined) {
    return [{ kind: "program", words: ["npm", "run", "--ignore-scripts", script], lookup: "launcher" }];
  }
  const [entry, ...rest] = options.operands;
  if (entry === undefined || hasFlag(options, "--test -e --eval -p --print -c --check")) return [CALL];
  const [, linked, owner] = INSTALLED_PROGRAM.exec(entry) ?? [];
  const program = linked ?? (owner && programOfPackage(owner));
  if (program) return [{ kind: "program", words: [program, ...rest], lookup: "launcher" }];
  return [CALL, ...scriptHops(folder, javascriptCandidates(entry), files)];
}

const INTERPRETER_VALUED = "-I -r -d -e -E -c --config";

const otherInterpreters: Follower = {
  programs: /^(?:ruby|perl|php|lua|luajit|Rscript|julia|elixir|pwsh|fish|swift|java|groovy|tclsh|expect)$/,
  follow({ args, folder }, files): Hop[] {
    const options = leadingOptions(args, INTERPRETER_VALUED);
    const [entry = "", ...rest] = options.operands;
    if (entry.includes("vendor/bin/")) {
      return [{ kind: "program", words: [posix.basename(entry), ...rest], lookup: "launcher" }];
    }
    return hasFlag(options, "-e -E -c -l") ? [CALL] : [CALL, ...scriptHops(folder, [entry], files)];
  },
};

const runVerbs: Follower = {
  programs: /^(?:go|deno|dart)$/,
  follow({ args: [verb, ...args], folder }, files): Hop[] {
    const [entry = ""] = leadingOptions(args, "-tags -c --config").operands;
    return verb === "run" ? [CALL, ...scriptHops(folder, [entry, `${entry}/main.go`], files)] : [CALL];
  },
};

const awk: Follower = {
  programs: /^[gm]?awk$/,
  follow: ({ args, folder }, files) => [
    CALL,
    ...scriptHops(folder, valuesOf(leadingOptions(args, "-f -v -F"), "-f"), files),
  ],
};

const crossEnvShell: Follower = {
  programs: /^cross-env-shell$/,
  follow: ({ args }) => [{ kind: "shell", text: args.join(" ") }],
};

const find: Follower = {
  programs: /^find$/,
  follow({ args }): Hop[] {
    const start = args.indexOf("-exec");
    const words = args.slice(start + 1).filter((word) => word !== ";" && word !== "+");
    return start === -1 ? [CALL] : [CALL, { kind: "shell", text: words.map(quote).join(" ") }];
  },
};

export const interpreters = [shell, python, coverage, node, otherInterpreters, runVerbs, awk, crossEnvShell, find];
