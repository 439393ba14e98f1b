import { folderFrom, hasFlag, leadingOptions, valuesOf } from "../../shell/options.ts";
import { ASSIGNMENT } from "../../shell/walk.ts";
import { CALL, type Hop, type Invocation } from "./types.ts";

/** One way to start another program. Lists of flags are separated by spaces. */
interface Launcher {
  /** The words between its name and the other program, such as "run"; a pattern for each. */
  verbs?: RegExp[];
  /** Words that are no program, but a command of its own. */
  ownVerbs?: string[];
  valued?: string;
  folderFlags?: string;
  /** Flags whose value is a shell command. */
  shellFlags?: string;
  /** With one of these it starts nothing. */
  queryFlags?: string;
  /** With one of these the other program is a Python module. */
  moduleFlags?: string;
  /** It finds the other program in an environment of its own. */
  hasEnvironment?: true;
}

export const RUN = [/^run$/];
/** The version in `jest@29`, `ruff==0.5` or `@biomejs/biome@latest`. */
const VERSION = /(?<=.)(?:@|==)[^/]*$/;
const PACKAGE_PROGRAMS = new Map([
  ["typescript", "tsc"],
  ["@playwright/test", "playwright"],
]);

/** Follows a program that starts another in any of these ways. */
export function launches(...ways: Launcher[]): (invocation: Invocation) => Hop[] {
  return (invocation) => ways.map((way) => launch(way, invocation)).find((hops) => hops !== null) ?? [CALL];
}

/** The program that a package's name stands for. */
export function programOfPackage(specifier: string): string {
  const name = specifier.replace(VERSION, "");
  return PACKAGE_PROGRAMS.get(name) ?? (name.startsWith("@") ? name.slice(name.indexOf("/") + 1) : name);
}

function launch(launcher: Launcher, invocation: Invocation): Hop[] | null {
  const { verbs = [], valued = "", folderFlags = "", shellFlags = "", queryFlags = "", moduleFlags = "" } = launcher;
  let options = leadingOptions(invocation.args, valued);
  for (const verb of verbs) {
    if (!verb.test(options.operands[0] ?? "")) return null;
    const after = leadingOptions(options.operands.slice(1), valued);
    options = { flags: [...options.flags, ...after.flags], operands: after.operands };
  }
  if (hasFlag(options, queryFlags)) return [];
  const folder = folderFrom(options, folderFlags, invocation.folder);
  if (folder === null) return null;
  const [text] = valuesOf(options, shellFlags);
  if (text !== undefined) return [{ kind: "shell", text }];

  const start = options.operands.findIndex((word) => launcher.hasEnvironment || !ASSIGNMENT.test(word));
  const [name, ...args] = start === -1 ? [] : options.operands.slice(start);
  if (name === undefined || launcher.ownVerbs?.includes(name)) return null;
  const assigns = Object.fromEntries(options.operands.slice(0, start).map(splitAssignment));
  if (!launcher.hasEnvironment) return [{ kind: "program", words: [name, ...args], folder, assigns, lookup: "path" }];
  const lookup = hasFlag(options, moduleFlags) ? "python" : "launcher";
  return [{ kind: "program", words: [programOfPackage(name), ...args], folder, lookup }];
}

export function splitAssignment(word: string): [string, string] {
  const equals = word.indexOf("=");
  return [word.slice(0, equals), word.slice(equals + 1)];
}
