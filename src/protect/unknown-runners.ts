/** What can be told of the tests behind a command whose programs goalcheck does not know. */

import { posix } from "node:path";
import type { Profile } from "../lock/schema.ts";
import { type Files, readText } from "../repo/files.ts";
import { escapeGlob } from "../repo/patterns.ts";
import { isInspection } from "../shell/inspection.ts";
import { commandsIn } from "../shell/parse.ts";
import type { Call, Route } from "../shell/types.ts";
import { isPrinter, mayFail } from "../shell/utilities.ts";
import { isKnownCall, runnersOn } from "../tools/index.ts";
import { isStyleCheck } from "./check-calls.ts";
import { isTestCommand, isTestPath } from "./conventions.ts";

const SHELL_SCRIPT = /\.(ba|z)?sh$|^[^.]*$/;
const RUNS_EVERYTHING = ["run", "ci", "all"];
const PLAIN_NAME = /^[a-z][\w-]*$/;

/** The calls that may run tests for all that goalcheck knows. A linter or a compiler may well read tests, but runs none. */
export function unknownCalls(route: Route): Call[] {
  return route.calls.filter((call) => {
    const argv = [call.program, ...call.args];
    const isUtility = isInspection({ ...route, calls: [call], scripts: [] }) || isPrinter(argv) || mayFail(argv);
    return !isUtility && !isKnownCall(call) && !isStyleCheck(argv);
  });
}

/** Those of them that say so, as `quokka test` and `nosetests` do. A script of the project is no runner. */
export function unknownTestCalls(route: Route): Call[] {
  const scripts = route.scripts.map((path) => posix.basename(path));
  return unknownCalls(route).filter(
    ({ program, args: [first = ""] }) => !scripts.includes(program) && [program, first].some(isTestCommand),
  );
}

export function shellScriptsOn({ scripts }: Route): string[] {
  return scripts.filter((path) => SHELL_SCRIPT.test(posix.basename(path)));
}

/** Whether a shell script on the way starts tests: one by its name, each in a loop, or all through some runner. */
export function scriptRunsTests(route: Route, files: Files): boolean {
  const scripts = shellScriptsOn(route);
  const loopsOverTests = (script: string): boolean =>
    commandsIn(readText(files, script) ?? "").some(
      ({ kind, words }) => kind === "for" && words.some(({ value }) => isTestPath(value) && value.includes("*")),
    );
  const startsTest = route.scripts.some((path) => isTestPath(path) && scripts.some((script) => script !== path));
  return scripts.length > 0 && (startsTest || unknownTestCalls(route).length > 0 || scripts.some(loopsOverTests));
}

/** Where runners commonly keep their settings: under their own name. */
export function likelySettings(route: Route): Pick<Profile, "loads" | "mixed"> {
  const calls = unknownTestCalls(route).filter(({ program }) => PLAIN_NAME.test(program));
  const beside = (folder: string, glob: string): string => posix.join(escapeGlob(folder || "."), glob);
  return {
    loads: calls.flatMap(({ program, folder }) =>
      [
        `${program}.{config,conf}.*`,
        `.${program}{rc,ignore,-ignore}{,.*}`,
        `{,.}${program}.{ini,cfg,conf,json,toml,yaml,yml}`,
      ].map((glob) => beside(folder, glob)),
    ),
    mixed: calls.flatMap(({ program, folder }) => [
      { glob: beside(folder, "package.json"), keys: [[program]], targets: [] },
      { glob: beside(folder, "pyproject.toml"), keys: [["tool", program]], targets: [] },
    ]),
  };
}

export interface Signs {
  /** The criterion speaks of tests. */
  demandsTests: boolean;
  /** The project has some. */
  hasTests(): boolean;
}

/** The program or script that runs a test command's tests, if that is no runner that goalcheck knows. */
export function unknownRunnerOn(route: Route, files: Files, { demandsTests, hasTests }: Signs): string | null {
  const [named] = unknownTestCalls(route);
  if (named) return named.program;
  if (runnersOn(route).some(({ kind }) => kind === "tests")) return null;
  const [call, ...others] = unknownCalls(route);
  const isBare = route.scripts.length + others.length === 0 && call?.args.every((arg) => RUNS_EVERYTHING.includes(arg));
  const isTestTask = route.steps.some(({ name }) => isTestCommand(name));
  const runsTests = demandsTests || isTestTask || scriptRunsTests(route, files) || (isBare && hasTests());
  return runsTests ? (route.scripts[0] ?? call?.program ?? null) : null;
}
