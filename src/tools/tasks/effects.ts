import { posix } from "node:path";
import { NO_FILES } from "../../repo/files.ts";
import { commandsIn } from "../../shell/parse.ts";
import { argvOf } from "../../shell/syntax.ts";
import { programOf } from "../../shell/utilities.ts";
import { effectsOfArguments, effectsOfTask, effectsOfWords } from "./names.ts";
import { taskToolFor } from "./registry.ts";
import type { Effect, Hop, TaskTool } from "./types.ts";

/** A tool's verb with one of these effects is run for that effect. */
const ACTS: Effect[] = ["installs", "publishes", "changes-git", "runs-as-root"];
/** These keep a command from being a criterion. Whoever wraps a call, in `timeout` or a script, means it to run. */
const OBSTACLES: Effect[] = ["acts", "serves", "may-serve"];
const DEEPEST_LAUNCH = 6;

/** What a program does with these arguments, launchers followed. No file is read, so the tree has no say in it. */
export function effectsOf(argv: string[], depth = 0): Effect[] {
  if (argv.length === 0 || depth > DEEPEST_LAUNCH) return [];
  const [program, args] = [programOf(argv), argv.slice(1)];
  const tool = taskToolFor(program);
  const hops = hopsOf(argv);
  const isLauncher = hops.some(({ kind }) => kind === "program");
  const effects = [
    ...(tool ? effectsByVerb(tool, args) : []),
    ...(tool?.effects?.(args, program) ?? []),
    ...(tool?.tasks?.(args).flatMap(effectsOfTask) ?? []),
    ...(tool?.takesNoVerbs ? [] : effectsOfArguments(args)),
    ...(tool?.takesNoVerbs || isLauncher ? [] : effectsOfWords([...args, ...stemsOf(argv, tool)])),
    ...hops.flatMap((hop) => effectsOfHop(hop, depth + 1)),
  ].filter((effect) => effect !== false);
  return [...new Set(effects)];
}

/** The tasks, verbs, modes and scripts that a call names, launchers followed: "lint" for `npx turbo run lint`. */
export function namesOf(argv: string[], depth = 0): string[] {
  const [name = "", ...args] = argv;
  const tool = taskToolFor(programOf(argv));
  const launched = hopsOf(argv).flatMap((hop) => (hop.kind === "program" ? [hop.words] : []));
  if (tool?.takesNoVerbs || depth > DEEPEST_LAUNCH) return [];
  if (launched.length > 0) return launched.flatMap((words) => namesOf(words, depth + 1));
  const [first = ""] = args.filter((arg) => !arg.startsWith("-"));
  const isName = tool?.isInterpreter || /^[a-z]+$/.test(first);
  const modes = args.flatMap((arg) => /^--((?:self-)?[a-z]+)$/.exec(arg)?.[1] ?? []);
  return [name, ...modes, ...(tool?.tasks?.(args) ?? []), ...(isName ? [first] : [])];
}

/** The shell text that a call runs, as `bash -c` does. */
export function shellTextsOf(argv: string[]): string[] {
  return hopsOf(argv).flatMap((hop) => (hop.kind === "shell" ? [hop.text] : []));
}

function hopsOf(argv: string[]): Hop[] {
  const invocation = { program: programOf(argv), args: argv.slice(1), folder: ".", input: null };
  return taskToolFor(invocation.program)?.follow?.(invocation, NO_FILES) ?? [];
}

function effectsByVerb({ verbs = {} }: TaskTool, args: string[]): Effect[] {
  const written = `${args.join(" ")} `;
  const effects = (Object.keys(verbs) as Effect[]).filter((effect) =>
    verbs[effect]?.some((verb) => verb === "" || written.startsWith(`${verb} `)),
  );
  return effects.some((effect) => ACTS.includes(effect)) ? [...effects, "acts"] : effects;
}

/** "build" for `./build.sh` and for `node scripts/build.js`. */
function stemsOf([name = "", first = ""]: string[], tool: TaskTool | undefined): string[] {
  return tool && !tool.isInterpreter ? [] : [posix.parse(tool ? first : name).name];
}

function effectsOfHop(hop: Hop, depth: number): Effect[] {
  if (hop.kind !== "program" && hop.kind !== "shell") return [];
  const calls = hop.kind === "program" ? [hop.words] : commandsIn(hop.text).map(argvOf);
  const effects = calls.flatMap((argv) => effectsOf(argv, depth));
  // `python -m pip` and `npx serve` wrap nothing: they only say where the program is.
  const lookup = hop.kind === "program" ? hop.lookup : "path";
  if (lookup === "python") return effects;
  return effects.filter((effect) => !OBSTACLES.includes(effect) || (lookup === "launcher" && effect === "serves"));
}
