/** What the rest of goalcheck asks about the tools of a check. Each answer comes from the tools' own files. */

import type { Call, Route } from "../shell/types.ts";
import { COVERAGE_FLOOR } from "./known/coverage.ts";
import { FORMATTERS } from "./known/formatters.ts";
import { PACKAGE_MANAGER_FILES } from "./known/javascript.ts";
import { missingModule } from "./known/python.ts";
import { RUNNERS, runnersNamed, runnersOn } from "./registry.ts";
import { taskToolFor } from "./tasks/registry.ts";
import type { InlineTests, Isolation, Runner } from "./types.ts";

/** Whether a lint check passes over the files that git ignores. */
export function heedsGitignore({ kind, runners }: { kind: string; runners: string[] }): boolean {
  return kind === "lint" && runnersNamed(runners).some((runner) => runner.heedsGitignore);
}

/** Whether a command runs a formatter or a fixer that writes to the sources. */
export function rewritesSources({ calls }: Route): boolean {
  const rewriters = [...FORMATTERS, ...RUNNERS.flatMap(({ rewrites }) => rewrites ?? [])];
  return calls.some((call) => rewriters.some((rewrites) => rewrites(call)));
}

/** Whether a linter that failed with this code, and counted no errors, never came to look at the code. */
export function couldNotStart(runners: string[], exitCode: number | null): boolean {
  const codes = runnersNamed(runners).map(({ findingCodes = [1] }) => findingCodes);
  return codes.some((list) => list.length === 0) || !(codes.length > 0 ? codes.flat() : [1]).includes(exitCode ?? -1);
}

/** Whether a command line sets a threshold for coverage. */
export function setsCoverageFloor({ calls }: Route): boolean {
  const flags = [COVERAGE_FLOOR, ...RUNNERS.flatMap(({ coverageFloor }) => coverageFloor ?? [])];
  return calls.some(({ args }) => args.some((arg) => flags.some((flag) => flag.test(arg))));
}

/** Whether a program checks something when it is given no argument. */
export function isWholeCheck(program: string): boolean {
  const call = { program, args: [], folder: ".", assigns: {}, isPythonModule: false };
  return RUNNERS.some((runner) => runner.isCalledBy(call));
}

/** The ways in which runners take tests from source files. */
export const INLINE_TESTS: InlineTests[] = RUNNERS.flatMap(({ inlineTests }) => inlineTests ?? []);

/** The tool whose absence from this machine a command's errors tell of, where no shell would say "not found". */
export function missingToolIn(errors: string): string | undefined {
  return RUNNERS.map((runner) => runner.missingPlugin?.(errors)).find(Boolean) ?? missingModule(errors, RUNNERS);
}

/** Whether a command calls a runner or a linter that loads the project's Node packages. */
export function callsNodeTool(route: Route): boolean {
  return runnersOn(route).some(({ loads }) => PACKAGE_MANAGER_FILES.every((glob) => loads.includes(glob)));
}

/** What all the test runners of a check keep apart. Null when any tests may share a process. */
export function isolationOf(runners: string[], { calls }: Route, settings: () => string[]): Isolation["unit"] | null {
  const isLifted = (switchOff: RegExp): boolean =>
    [...calls.flatMap(({ args }) => args), ...settings()].some((text) => switchOff.test(text));
  const units = runnersNamed(runners)
    .filter(({ kind }) => kind === "tests")
    .map(({ isolation }) => (isolation?.liftedBy && isLifted(isolation.liftedBy) ? undefined : isolation?.unit));
  return new Set(units).size === 1 ? (units[0] ?? null) : null;
}

/** Whether a command may read documents that no file of the project names, as any program of which nothing is known may. */
export function mayReadDocuments(route: Route): boolean {
  const isKnown = (call: Call): boolean =>
    !!taskToolFor(call.program) || RUNNERS.some((runner) => runner.isCalledBy(call));
  return !route.calls.every(isKnown) || runnersOn(route).some(({ readsDocuments }) => readsDocuments);
}

/** Whether a command calls test runners, and each may pass without a summary. */
export function maySayNothing(route: Route, hasTests: boolean): boolean {
  return isTrueOfTestCalls(route, (runner, call) => runner.maySayNothing?.(call, hasTests));
}

/** Whether a command calls test runners, and none prints a count when every test passes. */
export function passesQuietly(route: Route): boolean {
  return isTrueOfTestCalls(route, (runner, call) => runner.isQuiet?.(call));
}

function isTrueOfTestCalls({ calls }: Route, ask: (runner: Runner, call: Call) => boolean | undefined): boolean {
  const runners = RUNNERS.filter(({ kind }) => kind === "tests");
  const answers = runners.flatMap((runner) => calls.filter(runner.isCalledBy).map((call) => ask(runner, call)));
  return answers.length > 0 && answers.every(Boolean);
}

/** Whether goalcheck knows which tests a call runs, if any: it is a runner's, a linter's, or a runner's plain build. */
export function isKnownCall(call: Call): boolean {
  const asked = ["build", "check"].includes(call.args[0] ?? "") ? [call, { ...call, args: ["test"] }] : [call];
  return RUNNERS.some((runner) => asked.some(runner.isCalledBy)) || FORMATTERS.some((rewrites) => rewrites(call));
}
