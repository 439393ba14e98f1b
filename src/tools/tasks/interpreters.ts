import { posix } from "node:path";
import { type Files, readText } from "../../repo/files.ts";
import { hasFlag, leadingOptions, valuesOf } from "../../shell/options.ts";
import { findFile } from "../../shell/paths.ts";
import { holdsMinitests } from "../known/minitest.ts";
import { CALL, type Hop, type Invocation, type TaskTool } from "./types.ts";

const SERVER_SCRIPT = /^(?!test|verify|check)\w*server\.\w+$/;

/** Whether an interpreter's arguments start `server.js`, or `app.py` with nothing to do. */
export function namesServer([script = "", ...rest]: string[]): boolean {
  const name = posix.basename(script);
  return SERVER_SCRIPT.test(name) || (posix.parse(name).name === "app" && name !== "app" && rest.length === 0);
}

/** Follows `go run main.go` and the like. */
export function followRunVerb({ args: [verb, ...args], folder }: Invocation, files: Files): Hop[] {
  const [entry = ""] = leadingOptions(args, "-tags -c --config").operands;
  return verb === "run" ? [CALL, ...scriptHops(folder, [entry, `${entry}/main.go`], files)] : [CALL];
}

export function scriptHops(folder: string, paths: string[], files: Files): Hop[] {
  const path = findFile(files, folder, paths);
  return path === null ? [] : [{ kind: "script", path }];
}

const INTERPRETER_VALUED = "-I -r -d -e -E -c --config";

const otherInterpreters: TaskTool = {
  programs: /^(?:ruby|perl|php|lua|luajit|Rscript|julia|elixir|pwsh|fish|swift|java|groovy|tclsh|expect)$/,
  isInterpreter: true,
  follow({ args, folder }, files): Hop[] {
    const options = leadingOptions(args, INTERPRETER_VALUED);
    const [entry = "", ...rest] = options.operands;
    if (entry.includes("vendor/bin/")) {
      return [{ kind: "program", words: [posix.basename(entry), ...rest], lookup: "launcher" }];
    }
    const holdsTests = holdsMinitests(entry, readText(files, posix.join(folder, entry)) ?? "");
    return hasFlag(options, "-e -E -c -l") || holdsTests ? [CALL] : [CALL, ...scriptHops(folder, [entry], files)];
  },
};

const awk: TaskTool = {
  programs: /^[gm]?awk$/,
  takesNoVerbs: true,
  follow: ({ args, folder }, files) => [
    CALL,
    ...scriptHops(folder, valuesOf(leadingOptions(args, "-f -v -F"), "-f"), files),
  ],
};

const dart: TaskTool = { programs: /^dart$/, follow: followRunVerb };

export const interpreters = [otherInterpreters, awk, dart];
