import { posix } from "node:path";
import { parseJsonTable } from "../json.ts";
import type { Profile } from "../lock/schema.ts";
import { type Files, readText } from "../repo/files.ts";
import { escapeGlob, globMatcher } from "../repo/patterns.ts";
import { foldersUp } from "../shell/paths.ts";
import type { Route, Step } from "../shell/types.ts";
import { INLINE_TESTS } from "../tools/index.ts";
import { hasInlineTests } from "./mixed/index.ts";
import { namesOnTheWay, variablesOnTheWay } from "./mixed/make/section.ts";
import { readSide } from "./mixed/make/side.ts";
import type { Project } from "./support.ts";

const INCLUDE = /^[ \t]*[-s]?include[ \t]/m;

/** The source files whose doctests or in-source tests the command runs. */
export function inlineTestFiles(route: Route, settings: string[], reported: string[], project: Project): string[] {
  const textOf = (path: string): string => readText(project.files, path) ?? "";
  const said = [...route.calls.flatMap(({ program, args }) => [program, ...args]), ...settings.map(textOf)];
  const switches = INLINE_TESTS.filter(({ enabledBy }) => said.some((text) => enabledBy?.test(text)));
  const isSwitchedOn = globMatcher(switches.map(({ sources }) => sources));
  const ran = new Set(reported);
  return project.paths
    .filter((path) => ran.has(path) || isSwitchedOn(path))
    .filter((path) => hasInlineTests(path, textOf(path)));
}

/** A recipe in one makefile can take its variables from another that is included. */
export function includedVariables(steps: Step[], { paths, files }: Project): Profile["mixed"] {
  const made = steps.filter(({ kind }) => kind === "make-target");
  const makefiles = [...new Set(made.map(({ file }) => file))];
  const text = makefiles.map((file) => readText(files, file) ?? "").join("\n");
  if (makefiles.length < 2 || !INCLUDE.test(text)) return [];

  const whole = readSide(text);
  const defined = new Set(made.filter(({ exists }) => exists).map(({ name }) => name));
  return makefiles.flatMap((file) => {
    const targets = [...new Set(made.filter((step) => step.file === file).map(({ name }) => name))].filter((name) =>
      defined.has(name),
    );
    const variables = variablesOnTheWay(whole.rulesMaking(namesOnTheWay(targets, whole)), whole);
    const keys = [...variables].map((name) => [name]);
    return targets.length > 0 && paths.includes(file) ? [{ glob: escapeGlob(file), keys, targets }] : [];
  });
}

/** The lists of workspaces through which the command reaches a package's script. */
export function workspaceLists(steps: Step[], files: Files): Profile["mixed"] {
  const above = steps
    .filter(({ kind, exists }) => kind === "package-script" && exists)
    .flatMap(({ file }) => foldersUp(posix.dirname(file)).slice(1));
  return [...new Set(above)]
    .map((folder) => posix.join(folder, "package.json"))
    .filter((file) => parseJsonTable(readText(files, file) ?? "")?.workspaces !== undefined)
    .map((file) => ({ glob: escapeGlob(file), keys: [["workspaces"]], targets: [] }));
}
