import { posix } from "node:path";
import { parseJsonTable, type Table, valueAt } from "../../../json.ts";
import type { Files } from "../../../repo/files.ts";
import { escapeGlob } from "../../../repo/patterns.ts";
import { allOptions, splitAtDashes, valuesOf } from "../../../shell/options.ts";
import { foldersUp, ROOT, resolvePath } from "../../../shell/paths.ts";
import { findTaskFile, MOST_TASKS, settingsStep, taskStep, taskText } from "../files/steps.ts";
import { listAt, tableAt, textAt, textsAt } from "../files/tables.ts";
import { nearestPackage, scriptText, scriptWithHooks } from "../packages/scripts.ts";
import { CALL, type Hop, type TaskTool } from "../types.ts";
import { isChosen, nxJson, type Project, projectJson, projectsIn } from "./projects.ts";

const VALUED = "-t --target --targets -p --projects --base --head -c --configuration --exclude --output-style";
/** What the executors and plugins of Nx start, and for a plugin the target that it adds. */
const PLUGINS = [
  { name: /^@(?:nx|nrwl)\/jest[:/]/, words: ["jest"], target: "test" },
  { name: /^@(?:nx|nrwl)\/(?:vite(?::test|\/plugin)|vitest)/, words: ["vitest", "run"], target: "test" },
  { name: /^@(?:nx|nrwl)\/(?:eslint|linter)[:/]/, words: ["eslint", "."], target: "lint" },
  { name: /^@nx\/playwright[:/]/, words: ["playwright", "test"], target: "e2e" },
  { name: /^@(?:nx|nrwl)\/cypress[:/]/, words: ["cypress", "run"], target: "e2e" },
];

interface Workspace {
  root: string;
  settings: Table;
  files: Files;
}

export const nx: TaskTool = {
  programs: /^nx$/,
  formats: [projectJson, nxJson],
  tasks: (args) =>
    allOptions(args, "")
      .operands.filter((word) => word !== "run")
      .slice(0, 1),
  detect(folder) {
    const scripts = tableAt(parseJsonTable(folder.text("package.json")), "scripts");
    const texts = folder.has("nx.json")
      ? ["nx.json", ...folder.glob("*/**/{project,package}.json")].map(folder.text)
      : [];
    // The package's own script has the options that the project wants.
    const offer = (name: string): string | undefined =>
      !(name in scripts) && texts.some((text) => text.includes(`"${name}"`))
        ? `npx --no nx run-many -t ${name}`
        : undefined;
    return { tests: offer("test"), lint: offer("lint") };
  },
  // The daemon would outlive the command, and keep its variables.
  environment: () => ({ NX_DAEMON: "false" }),
  follow({ args, folder }, files): Hop[] {
    const found = findTaskFile(files, foldersUp(folder), ["nx.json"]);
    const root = found ? posix.dirname(found.path) : nearestPackage(folder, files).folder;
    const workspace = { root, settings: parseJsonTable(taskText(files, posix.join(root, "nx.json"))) ?? {}, files };
    const { targets, wanted, unwanted } = requestIn(splitAtDashes(args)[0]);
    const chosen = projectsIn(root, files)
      .filter((project) => wanted.length === 0 || wanted.some((pattern) => isChosen(project, pattern)))
      .filter((project) => !unwanted.some((pattern) => isChosen(project, pattern)));
    const hops = chosen.flatMap((project) => {
      const names = new Set(targets);
      for (const name of names) {
        const needs = targetOf(project, name, workspace).flatMap((one) => listAt(one, "dependsOn"));
        for (const need of needs.slice(0, MOST_TASKS))
          names.add((textAt(need) ?? textAt(need, "target") ?? "").replace(/^\^/, ""));
      }
      return [...names].flatMap((name) => targetHops(project, name, workspace));
    });
    return [CALL, ...hops];
  },
};

function requestIn(args: string[]): { targets: string[]; wanted: string[]; unwanted: string[] } {
  const options = allOptions(args, VALUED);
  const [verb = "", ...rest] = options.operands;
  const listed = (flags: string): string[] => valuesOf(options, flags).flatMap((value) => value.split(","));
  if (verb === "run-many" || verb === "affected") {
    // After `-t a -p b`, a further word may belong to either list.
    const wanted = listed("-p --projects");
    const targets = [...listed("-t --target --targets"), ...rest];
    return { targets, wanted: wanted.length > 0 ? [...wanted, ...rest] : [], unwanted: listed("--exclude") };
  }
  const [project, ...target] = verb === "run" ? (rest[0] ?? "").split(":") : [rest[0], verb];
  // The last part is of the target's name, or is a configuration.
  return {
    targets: [target.join(":"), target.slice(0, -1).join(":")].filter(Boolean),
    wanted: project ? [project] : [],
    unwanted: [],
  };
}

/** All that describes a target, the strongest first. */
function targetOf({ settings }: Project, name: string, workspace: Workspace): unknown[] {
  const own = settings.map((one) => valueAt(one, ["targets", name]));
  const executor = own.map((one) => textAt(one, "executor")).find(Boolean) ?? "";
  return [...own, ...[executor, name].map((key) => valueAt(workspace.settings, ["targetDefaults", key]))];
}

function targetHops(project: Project, name: string, workspace: Workspace): Hop[] {
  const runs = runHops(project, name, workspace);
  const isDefined = project.settings.some((one) => valueAt(one, ["targets", name]) !== undefined);
  if (!isDefined && runs.every(({ kind }) => kind === "step")) return runs;
  const inProject = (file: string): string => posix.join(project.folder, file);
  const executors = targetOf(project, name, workspace).flatMap((one) => textsAt(one, "executor"));
  const ignoreFile = escapeGlob(posix.join(workspace.root, ".nxignore"));
  return [
    ...[name, ...executors].map((key) => taskStep(nxJson, posix.join(workspace.root, "nx.json"), key, [ignoreFile])),
    taskStep(projectJson, inProject("project.json"), name),
    settingsStep(inProject("package.json"), name, [
      ["nx", "targets", name, "!dependsOn|cache|inputs|outputs"],
      ["nx", "!targets|implicitDependencies"],
    ]),
    ...runs,
  ];
}

function runHops(project: Project, name: string, workspace: Workspace): Hop[] {
  const target = targetOf(project, name, workspace);
  const first = (...keys: string[]): unknown[] =>
    target.map((one) => listAt(one, ...keys)).find(({ length }) => length > 0) ?? [];
  const fill = (text: string): string =>
    text
      .replaceAll("{projectRoot}", posix.relative(workspace.root, project.folder) || ".")
      .replaceAll("{workspaceRoot}", posix.join(ROOT, workspace.root));
  const commands = [...first("command"), ...first("options", "command"), ...first("options", "commands")];
  if (commands.length > 0) {
    const folder = resolvePath(workspace.root, fill(textAt(first("options", "cwd")[0]) ?? ".")) ?? workspace.root;
    return commands.map((one) => ({ kind: "shell", text: fill(textAt(one) ?? textAt(one, "command") ?? ""), folder }));
  }
  const script = textAt(first("options", "script")[0]) ?? name;
  const hasScript = project.owner !== null && scriptText(project.owner, script) !== null;
  const executor = textAt(first("executor")[0]);
  const plugins = listAt(workspace.settings, "plugins").map((one) => textAt(one) ?? textAt(one, "plugin") ?? "");
  const plugin = PLUGINS.find((one) =>
    executor
      ? one.name.test(executor)
      : !hasScript && one.target === name && plugins.some((used) => one.name.test(used)),
  );
  if (plugin) return [{ kind: "program", words: plugin.words, folder: project.folder, lookup: "launcher" }];
  return project.owner ? scriptWithHooks(project.owner, script, []) : [];
}
