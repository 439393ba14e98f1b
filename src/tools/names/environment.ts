import { appendFileSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import type { Environment } from "../../run/types.ts";
import { carriedProgram } from "./carrier.ts";
import { hookPath, textOf } from "./files.ts";
import type { Addition, NameContext } from "./types.ts";

/** These tell a hook that a test started its process, which must not hold for goalcheck's own commands. */
const NESTING_MARKS = ["PYTEST_CURRENT_TEST", "MOCHA_WORKER_ID", "NODE_TEST_CONTEXT"];

const LIBRARY_VARIABLE = /\b(?:DY)?LD_[A-Z]/;

/** `$NAME`, `${NAME:-src}`, `$(NAME)`, `ifdef NAME` and `NAME ?=`: whatever would notice a value that we set. */
const readOf = (name: string): RegExp => new RegExp(`(?:\\$[{(]?|ifn?def )${name}\\b|\\b${name} ?\\?=`);

/** The command's environment. Each addition is also noted in `added/`, for the hooks to take out again. */
export function withAdditions(context: NameContext, additions: Addition[]): Environment {
  const source = sourceOf(context);
  const settings: Addition[] = [
    { variable: "GOALCHECK_NAMES", prefix: context.scratch },
    { variable: "GOALCHECK_RUNNERS", prefix: [...new Set(context.runners)].join(" ") },
  ];
  const env = { ...context.env };
  for (const name of [...NESTING_MARKS, ...settings.map(({ variable }) => variable)]) delete env[name];

  // `PYTHONPATH=src pytest` drops the hook. A shim shows in `which pytest`, so only such commands get one.
  const spelled = source.toUpperCase().replaceAll("NODE-OPTIONS", "NODE_OPTIONS");
  const needShims = additions.flatMap(({ variable, readers = [] }) => (spelled.includes(variable) ? readers : []));
  const shims = installShims(context, "shim.sh", "shims", needShims);

  const notes = join(context.scratch, "added");
  mkdirSync(notes);
  for (const { variable, prefix, alone, readers } of [...settings, ...additions, ...shims]) {
    appendFileSync(join(notes, variable), alone ? `${prefix}\n${alone}\n` : `${prefix}\n`);
    const isLeftToShims = readers !== undefined && readOf(variable).test(source);
    if (!isLeftToShims) env[variable] = env[variable] ? prefix + env[variable] : (alone ?? prefix);
  }
  return env;
}

/** Puts a script first on PATH under the names of those programs that are installed. */
export function installShims(context: NameContext, script: string, folderName: string, names: string[]): Addition[] {
  const path = context.env.PATH?.split(delimiter) ?? [];
  const programs = names.filter((name) => path.some((folder) => existsSync(resolve(context.cwd, folder, name))));
  const folder = join(context.scratch, folderName);
  if (programs.length === 0 || folder.includes(delimiter)) return [];

  const hasLibraries = [...Object.keys(context.env), sourceOf(context)].some((text) => LIBRARY_VARIABLE.test(text));
  const text = (hasLibraries && carriedProgram(script, context.scratch)) || textOf(hookPath(`shell/${script}`));
  mkdirSync(folder);
  for (const program of programs) writeFileSync(join(folder, program), text, { mode: 0o755 });
  return [{ variable: "PATH", prefix: folder + delimiter }];
}

/** Every text on the route that could set a variable. */
export function sourceOf({ route, root, text }: NameContext): string {
  const manifests = route.steps.map((step) => step.file);
  const settings = [".npmrc", ...manifests.map((file) => join(dirname(file), ".npmrc"))];
  const files = [...new Set([...manifests, ...settings, ...route.scripts])];
  const calls = route.calls.flatMap(({ assigns, args }) => [...Object.keys(assigns), ...args]);
  return [text, ...calls, ...files.map((file) => textOf(resolve(root, file)))].join("\n");
}
