import { posix } from "node:path";
import type { Files } from "../../../repo/files.ts";
import { folderFrom, hasFlag, leadingOptions, type Options, valuesOf } from "../../../shell/options.ts";
import { foldersUp, resolvePath } from "../../../shell/paths.ts";
import { ASSIGNMENT } from "../../../shell/walk.ts";
import { stringsIn } from "../files/lines.ts";
import { findTaskFile, MOST_TASKS, taskStep, usualTasks } from "../files/steps.ts";
import { splitAssignment } from "../launcher.ts";
import { choresOf } from "../names.ts";
import { CALL, type Hop, type TaskTool } from "../types.ts";
import { evaluate, interpolate, type Scope } from "./expressions.ts";
import { type Module, readModule } from "./module.ts";
import { DEFAULT_RECIPE, type JustEntry, justfile, readJustfile } from "./read.ts";

const NAMES = ["justfile", "Justfile", ".justfile", "JUSTFILE"];
const VALUED = "-f --justfile -d --working-directory -E --dotenv-path --dotenv-filename --shell --shell-arg --color";
const RUNS_NOTHING = "-l --list --summary -s --show --dump --evaluate --fmt -n --dry-run --version --help";
const SHELL_SCRIPT = /^#!.*\b(?:ba|z|da|k)?sh\b|^(?!#!)/;
const ARGUMENT = /"(?:\\.|[^"\\])*"|'[^']*'|[\w:-]+/g;

/** One call of just. */
interface Run {
  files: Files;
  /** Where it was called. */
  from: string;
  seen: Set<string>;
}

export const just: TaskTool = {
  programs: /^just$/,
  formats: [justfile],
  tasks: firstRecipe,
  effects: (args) => choresOf(firstRecipe(args)),
  detect(folder) {
    const entries = readJustfile(NAMES.map(folder.text).find(Boolean) ?? "");
    return usualTasks(
      "just",
      entries.flatMap(({ names }) => names),
    );
  },
  environment: (base) =>
    Object.fromEntries(
      Object.keys(base).flatMap((name) => (/^JUST_(?!UNSTABLE)/.test(name) ? [[name, undefined]] : [])),
    ),
  follow({ args, folder }, files): Hop[] {
    const options = optionsOf(args);
    const [first = "", ...rest] = options.operands.filter((word) => !ASSIGNMENT.test(word));
    const start = resolvePath(folder, first.slice(0, first.lastIndexOf("/") + 1));
    const named = valuesOf(options, "-f --justfile");
    const found =
      start && findTaskFile(files, named.length > 0 ? [folder] : foldersUp(start), named.length > 0 ? named : NAMES);
    if (!found || hasFlag(options, RUNS_NOTHING)) return [CALL];

    const root = readModule(found.path, files);
    root.loads.push(...found.rivals);
    if (hasFlag(options, "-d --working-directory"))
      root.folder = folderFrom(options, "-d --working-directory", folder) ?? ".";
    for (const [name, value] of options.operands.filter((word) => ASSIGNMENT.test(word)).map(splitAssignment))
      root.variables.set(name, JSON.stringify(value));

    const words = [first.slice(first.lastIndexOf("/") + 1) || DEFAULT_RECIPE, ...rest];
    const run = { files, from: folder, seen: new Set<string>() };
    const hops: Hop[] = [];
    while (words.length > 0) hops.push(...recipeHops(words, root, run));
    return hops;
  },
};

function optionsOf(args: string[]): Options {
  const at = args.indexOf("--set");
  if (at === -1) return leadingOptions(args, VALUED);
  const { flags, operands } = optionsOf(args.toSpliced(at, 3));
  return { flags, operands: [`${args[at + 1]}=${args[at + 2]}`, ...operands] };
}

function firstRecipe(args: string[]): string[] {
  return optionsOf(args).operands.slice(0, 1);
}

/** Takes one recipe and its arguments off the words. */
function recipeHops(words: string[], module: Module, run: Run): Hop[] {
  const [name = "", ...inner] = (words.shift() ?? "").split("::");
  const steps = module.paths.map((path) => taskStep(justfile, path, name, module.loads));
  const entries = module.entries.filter(({ names }) => names.includes(name));
  const submodule = module.submodules.get(name);
  const visit = JSON.stringify([module.paths[0], name, inner, words]);
  if (run.seen.has(visit) || run.seen.size > MOST_TASKS) return [];
  run.seen.add(visit);

  if (submodule) {
    if (inner.length > 0 || words.length === 0) words.unshift(inner.join("::") || DEFAULT_RECIPE);
    const hops = recipeHops(words, readModule(submodule, run.files), run);
    return hops.includes(CALL) ? hops : [...steps, ...hops];
  }
  const [entry] = entries;
  if (!entry) return [CALL];
  if (!entry.recipe) {
    words.unshift(...entry.needs);
    return [...steps, ...recipeHops(words, module, run)];
  }
  const values = entry.recipe.parameters.map(({ isVariadic }) => words.splice(0, isVariadic ? words.length : 1));
  const own = name === DEFAULT_RECIPE ? module.paths.map((path) => taskStep(justfile, path, entry.names[0] ?? "")) : [];
  // Several recipes may share a name, one for each system.
  const chosen = name === DEFAULT_RECIPE ? [entry] : entries;
  return [...steps, ...own, ...chosen.flatMap((one) => bodyHops(one, values, module, run))];
}

function bodyHops({ recipe, needs, lines }: JustEntry, values: string[][], module: Module, run: Run): Hop[] {
  if (!recipe) return [];
  const scope: Scope = { variables: new Map(module.variables), folder: posix.dirname(module.paths[0] ?? ".") };
  for (const [index, { name, fallback }] of recipe.parameters.entries()) {
    const given = values[index] ?? [];
    scope.variables.set(name, JSON.stringify(given.length > 0 ? given.join(" ") : evaluate(fallback, scope)));
  }
  const before = needs.flatMap((need) => {
    const [name = "", ...args] = need.match(ARGUMENT) ?? [];
    return recipeHops([name, ...args.map((arg) => evaluate(arg, scope))], module, run);
  });

  const [moved = "."] = stringsIn(/working-directory.*/s.exec(recipe.attributes)?.[0] ?? "");
  const folder = recipe.attributes.includes("no-cd") ? run.from : (resolvePath(module.folder, moved) ?? ".");
  const commands = lines.map((line) => interpolate(recipe.isScript ? line : line.replace(/^[@?-]{1,3}/, ""), scope));
  if (!SHELL_SCRIPT.test(lines[0] ?? "")) return [...before, CALL];
  const texts = recipe.isScript ? [commands.join("\n")] : commands;
  const parameters = ["sh", ...values.flat()];
  return [...before, ...texts.map((text): Hop => ({ kind: "shell", text, folder, parameters }))];
}
