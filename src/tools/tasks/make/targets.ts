import { posix } from "node:path";
import { type Files, readText } from "../../../repo/files.ts";
import { allOptions, folderFrom, hasFlag, valuesOf } from "../../../shell/options.ts";
import { findFile, ROOT, resolvePath } from "../../../shell/paths.ts";
import { ASSIGNMENT } from "../../../shell/walk.ts";
import { splitAssignment } from "../launcher.ts";
import { MAKEFILES } from "../look-ups.ts";
import { choresOf } from "../names.ts";
import { CALL, type Hop, type TaskTool } from "../types.ts";
import { defaultGoal, type MakeStatement, makeWords, type Rule, readMakefile, stemOf } from "./read.ts";
import { Variables } from "./variables.ts";

const VALUED = "-C --directory -f --file --makefile -I -o -W";
/** The count after `-j`, which may be left out. */
const JOB_COUNT = /^(?:\d+|\$.*)$/s;
const RECIPE_PREFIX = /^[@+\s-]+/;
const MOST_TARGETS = 500;
const LONGEST_CHAIN = 30;

/** The makefiles of one run, with their includes read in. */
interface Build {
  folder: string;
  /** Every makefile read: a rule or variable in any of them can change what a target does. */
  makefiles: Set<string>;
  rules: (Rule & { file: string })[];
  statements: MakeStatement[];
  variables: Variables;
}

export const make: TaskTool = {
  programs: /^g?make$/,
  isBuildTool: true,
  tasks: askedTargets,
  detect(folder) {
    const statements = readMakefile(MAKEFILES.map(folder.text).find(Boolean) ?? "");
    const targets = statements.flatMap((one) => (one.kind === "rule" ? one.targets : []));
    const first = (...names: string[]): string | undefined =>
      names.find((name) => targets.includes(name))?.replace(/^/, "make ");
    return { tests: first("test", "check"), lint: first("lint") };
  },
  effects: (args) => [
    askedTargets(args).every((target) => target === "all") && "builds",
    ...choresOf(askedTargets(args)),
  ],
  follow(invocation, files): Hop[] {
    const options = allOptions(invocation.args, VALUED);
    const folder = folderFrom(options, "-C --directory", invocation.folder);
    if (folder === null || hasFlag(options, "--version -v --help")) return [CALL];
    const named = valuesOf(options, "-f --file --makefile").flatMap((path) => resolvePath(folder, path) ?? []);
    const paths = named.length > 0 ? named : [findFile(files, folder, MAKEFILES) ?? posix.join(folder, "Makefile")];
    const fixed = Object.fromEntries(options.operands.filter((word) => ASSIGNMENT.test(word)).map(splitAssignment));
    const wildcard = (pattern: string): string[] => matchesIn(folder, pattern, files);
    const variables = new Variables(
      { CURDIR: posix.join(ROOT, folder), PWD: posix.join(ROOT, folder), ...fixed },
      wildcard,
    );
    const build: Build = { folder, makefiles: new Set(), rules: [], statements: [], variables };
    for (const path of paths) load(path, build, files);

    const asked = askedTargets(invocation.args);
    const goals =
      asked.length > 0 ? asked : makeWords(variables.expand(defaultGoal(build.statements) ?? "all")).slice(0, 1);
    const visited = new Set<string>();
    return goals.flatMap((goal) => targetHops(goal, build, visited, 0));
  },
};

function askedTargets(args: string[]): string[] {
  return allOptions(args, VALUED).operands.filter((word) => !ASSIGNMENT.test(word) && !JOB_COUNT.test(word));
}

function matchesIn(folder: string, pattern: string, files: Files): string[] {
  const path = resolvePath(folder, pattern);
  if (path === null) return [];
  if (!pattern.includes("*")) return files.kind(path) === null ? [] : [pattern];
  return files.glob([path]).map((match) => posix.relative(`/${folder}`, `/${match}`));
}

function load(file: string, build: Build, files: Files): void {
  if (build.makefiles.has(file)) return;
  build.makefiles.add(file);
  const expand = (words: string[]): string[] => makeWords(build.variables.expand(words.join(" ")));
  for (const statement of readMakefile(readText(files, file) ?? "")) {
    build.statements.push(statement);
    if (statement.kind === "variable" && statement.targets.length === 0) {
      build.variables.assign(statement);
    } else if (statement.kind === "rule") {
      build.rules.push({
        ...statement,
        file,
        targets: expand(statement.targets),
        prerequisites: expand(statement.prerequisites),
      });
    } else if (statement.kind === "include") {
      for (const name of expand(makeWords(statement.text).slice(1))) {
        // Dependency lists written by the compiler are build output.
        const paths = name.endsWith(".d") ? [] : matchesIn(build.folder, name, files);
        for (const path of paths) load(resolvePath(build.folder, path) ?? file, build, files);
      }
    }
  }
}

function targetHops(name: string, build: Build, visited: Set<string>, depth: number): Hop[] {
  if (visited.has(name) || visited.size >= MOST_TARGETS || depth > LONGEST_CHAIN) return [];
  visited.add(name);
  const rules = rulesFor(name, build, depth);
  // A prerequisite with no rule is a source file.
  if (rules.length === 0 && depth > 0) return [];
  const steps = [...build.makefiles].map((file): Hop => {
    const exists = rules.some((rule) => rule.file === file);
    return { kind: "step", step: { kind: "make-target", file, name, exists } };
  });
  const needs = rules.flatMap((rule) => rule.prerequisites).filter((word) => word !== "|");
  const automatic = new Map(
    Object.entries({ "@": name, "<": needs[0] ?? "", "^": needs.join(" "), "*": rules.at(-1)?.stem ?? "" }),
  );
  const commands = rules
    .flatMap((rule) => rule.recipe)
    .flatMap((line) => build.variables.expand(line, automatic).split("\n"));
  const lines = commands.map((command) => command.replace(RECIPE_PREFIX, ""));
  const isOneShell = build.rules.some((rule) => rule.targets.includes(".ONESHELL"));
  return [
    ...steps,
    ...needs.flatMap((need) => targetHops(need, build, visited, depth + 1)),
    ...(isOneShell ? [lines.join("\n")] : lines).map((text): Hop => ({ kind: "shell", text, folder: build.folder })),
  ];
}

/** The target's own rules, and a pattern rule when none of them has a recipe. */
function rulesFor(name: string, { rules }: Build, depth: number): (Rule & { file: string; stem?: string })[] {
  const own = rules.filter((rule) => rule.targets.includes(name));
  if (own.some((rule) => rule.recipe.length > 0)) return own;
  for (const rule of rules) {
    const patterns = rule.targets.filter((target) => target !== "%" || (depth === 0 && own.length === 0));
    const stem = patterns.map((pattern) => stemOf(pattern, name)).find(Boolean);
    if (!stem || rule.recipe.length === 0) continue;
    return [...own, { ...rule, stem, prerequisites: rule.prerequisites.map((need) => need.replace("%", () => stem)) }];
  }
  return own;
}
