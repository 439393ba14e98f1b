import { chmodSync, copyFileSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import type { Environment } from "../../run/types.ts";
import { hookPath, textOf } from "./files.ts";
import type { Addition, NameContext } from "./types.ts";

/** These tell a hook that a test started its process, which must not hold for goalcheck's own commands. */
const NESTING_MARKS = ["PYTEST_CURRENT_TEST", "MOCHA_WORKER_ID", "NODE_TEST_CONTEXT"];

/** The command's environment. Each addition is also noted in `added/`, for the hooks to take out again. */
export function withAdditions(context: NameContext, additions: Addition[]): Environment {
  const { scratch, runners } = context;
  const settings: Addition[] = [
    { variable: "GOALCHECK_NAMES", prefix: scratch },
    { variable: "GOALCHECK_RUNNERS", prefix: [...new Set(runners)].join(" ") },
  ];
  const env = { ...context.env };
  for (const name of [...NESTING_MARKS, ...settings.map(({ variable }) => variable)]) delete env[name];

  mkdirSync(join(scratch, "added"));
  for (const { variable, prefix, alone } of [...settings, ...additions, ...installShims(context, additions)]) {
    env[variable] = env[variable] ? prefix + env[variable] : (alone ?? prefix);
    writeFileSync(join(scratch, "added", variable), alone ? `${prefix}\n${alone}` : prefix);
  }
  return env;
}

/** `PYTHONPATH=src pytest` drops the hook. A shim shows in `which pytest`, so only such commands get one. */
function installShims(context: NameContext, additions: Addition[]): Addition[] {
  const source = sourceOf(context).toUpperCase().replaceAll("NODE-OPTIONS", "NODE_OPTIONS");
  const path = context.env.PATH?.split(delimiter) ?? [];
  const programs = additions
    .flatMap(({ variable, readers = [] }) => (source.includes(variable) ? readers : []))
    .filter((program) => path.some((folder) => existsSync(resolve(context.cwd, folder, program))));
  if (programs.length === 0) return [];

  const shims = join(context.scratch, "shims");
  mkdirSync(shims);
  for (const program of programs) {
    copyFileSync(hookPath("shell/shim.sh"), join(shims, program));
    chmodSync(join(shims, program), 0o755);
  }
  return [{ variable: "PATH", prefix: shims + delimiter }];
}

/** Every text on the route that could set a variable. */
export function sourceOf({ route, root, text }: NameContext): string {
  const manifests = route.steps.map((step) => step.file);
  const settings = [".npmrc", ...manifests.map((file) => join(dirname(file), ".npmrc"))];
  const files = [...new Set([...manifests, ...settings, ...route.scripts])];
  const calls = route.calls.flatMap(({ assigns, args }) => [...Object.keys(assigns), ...args]);
  return [text, ...calls, ...files.map((file) => textOf(resolve(root, file)))].join("\n");
}
