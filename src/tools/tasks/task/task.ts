import { randomUUID } from "node:crypto";
import { join, posix } from "node:path";
import { type Table, valueAt } from "../../../json.ts";
import type { Files } from "../../../repo/files.ts";
import { escapeGlob } from "../../../repo/patterns.ts";
import { allOptions, folderFrom, hasFlag, type Options, splitAtDashes, valuesOf } from "../../../shell/options.ts";
import { findFile, foldersUp, ROOT, resolvePath } from "../../../shell/paths.ts";
import { ASSIGNMENT } from "../../../shell/walk.ts";
import { shellCommand } from "../../../text.ts";
import { findTaskFile, MOST_TASKS, taskStep, taskText, usualTasks } from "../files/steps.ts";
import { listAt, parseYamlTable, tableAt, textAt, textsAt } from "../files/tables.ts";
import { splitAssignment } from "../launcher.ts";
import { choresOf } from "../names.ts";
import { matches } from "../packages/scripts.ts";
import { CALL, type Hop, type TaskTool } from "../types.ts";
import { commandsOf, taskfile } from "./taskfile.ts";
import { fill } from "./templates.ts";

const NAMES = ["", ".dist"].flatMap((kind) =>
  ["yml", "yaml"].flatMap((extension) => [`Taskfile${kind}.${extension}`, `taskfile${kind}.${extension}`]),
);
const VALUED = "-t --taskfile -d --dir -o --output -C --concurrency";
const RUNS_NOTHING = "-l --list -a --list-all --summary --status -n --dry -i --init --version -h --help";

/** A Taskfile, as the first one or an `includes` brings it in. */
interface Source {
  path: string;
  table: Table;
  /** Where its tasks run. */
  folder: string;
  variables: Table;
}

interface Run {
  files: Files;
  root: Source;
  seen: Set<string>;
}

export const task: TaskTool = {
  programs: /^(?:go-)?task$/,
  formats: [taskfile],
  tasks: firstTask,
  effects: (args) => choresOf(firstTask(args)),
  detect: (folder) =>
    usualTasks("task", Object.keys(tableAt(parseYamlTable(NAMES.map(folder.text).find(Boolean) ?? ""), "tasks"))),
  // Without the checksums of earlier runs, no task is up to date.
  environment: (_, scratch) => ({ TASK_TEMP_DIR: join(scratch, `task-${randomUUID()}`), TASK_DRY: undefined }),
  follow({ args, folder }, files): Hop[] {
    const [own, passed] = splitAtDashes(args);
    const options = allOptions(own, VALUED);
    const found = findTaskfile(options, folder, files);
    if (!found || hasFlag(options, RUNS_NOTHING)) return [CALL];

    const home = posix.dirname(found.path);
    const given = Object.fromEntries(options.operands.filter((word) => ASSIGNMENT.test(word)).map(splitAssignment));
    const special = { CLI_ARGS: shellCommand(passed), ROOT_DIR: posix.join(ROOT, home) };
    const root = sourceAt(found.path, home, special, files);
    Object.assign(root.variables, given);
    const asked = options.operands.filter((word) => !ASSIGNMENT.test(word));
    const run = { files, root, seen: new Set<string>() };
    return (asked.length > 0 ? asked : ["default"]).flatMap((name) => {
      const hops = taskHops(name, root, {}, run);
      return hops ? [taskStep(taskfile, found.path, name, found.rivals), ...hops] : [CALL];
    });
  },
};

function firstTask(args: string[]): string[] {
  return allOptions(args, VALUED).operands.slice(0, 1);
}

function findTaskfile(options: Options, folder: string, files: Files): ReturnType<typeof findTaskFile> {
  const [named] = valuesOf(options, "-t --taskfile");
  if (named) return findTaskFile(files, [folder], candidatesFor(named));
  return findTaskFile(files, foldersUp(folderFrom(options, "-d --dir", folder) ?? ".."), NAMES);
}

function candidatesFor(path: string): string[] {
  return [path, ...NAMES.map((name) => posix.join(path, name))];
}

function sourceAt(path: string, folder: string, inherited: Table, files: Files): Source {
  const table = parseYamlTable(taskText(files, path)) ?? {};
  const variables = { ...inherited, TASKFILE_DIR: posix.join(ROOT, posix.dirname(path)), ...tableAt(table, "vars") };
  return { path, table, folder, variables };
}

/** Null when there is no such task. */
function taskHops(name: string, source: Source, passed: Table, run: Run): Hop[] | null {
  const visit = JSON.stringify([source.path, source.folder, name, passed]);
  if (run.seen.has(visit) || run.seen.size > MOST_TASKS) return [];
  run.seen.add(visit);

  const tasks = Object.entries(tableAt(source.table, "tasks"));
  const own =
    tasks.find(([key]) => key === name) ??
    tasks.find(([key, value]) => textsAt(value, "aliases").includes(name) || matches(name, key));
  const hops = own ? bodyHops(own[1], source, passed, run) : includedHops(name, source, passed, run);
  const dotenv = [source.table, own?.[1]].flatMap((one) => textsAt(one, "dotenv"));
  const loads = dotenv.flatMap((path) => resolvePath(source.folder, path) ?? []).map(escapeGlob);
  const names = new Set([name, own?.[0] ?? name]);
  return hops && [...[...names].map((one) => taskStep(taskfile, source.path, one, loads)), ...hops];
}

function includedHops(name: string, parent: Source, passed: Table, run: Run): Hop[] | null {
  for (const [space, include] of Object.entries(tableAt(parent.table, "includes"))) {
    const prefix = [space, ...textsAt(include, "aliases")].find((one) => `${name}:`.startsWith(`${one}:`));
    const isFlat = valueAt(include, ["flatten"]) === true;
    const home = posix.dirname(parent.path);
    const named = fill(textAt(include) ?? textAt(include, "taskfile") ?? "", parent.variables);
    const path = isFlat || prefix ? findFile(run.files, home, candidatesFor(named)) : null;
    if (path === null) continue;

    const moved = textAt(include, "dir");
    const folder = (moved && resolvePath(home, fill(moved, parent.variables))) || parent.folder;
    const source = sourceAt(path, folder, { ...parent.variables, ...tableAt(include, "vars") }, run.files);
    const hops = taskHops(isFlat ? name : name.slice(`${prefix}:`.length) || "default", source, passed, run);
    if (hops) return hops;
  }
  return null;
}

function bodyHops(body: unknown, source: Source, passed: Table, run: Run): Hop[] {
  const variables = { ...source.variables, ...passed, ...tableAt(body, "vars") };
  const folder = resolvePath(source.folder, fill(textAt(body, "dir") ?? ".", variables)) ?? ".";
  const call = (item: unknown): Hop[] => {
    const name = fill(textAt(item) ?? textAt(item, "task") ?? "", variables);
    const home = name.startsWith(":") ? run.root : source;
    return taskHops(name.replace(/^:/, ""), home, tableAt(item, "vars"), run) ?? [CALL];
  };
  const commands = commandsOf(body).map((item) => valueAt(item, ["defer"]) ?? item);
  return [
    ...listAt(body, "deps").flatMap(call),
    ...[...listAt(body, "preconditions"), ...commands].flatMap((item): Hop[] => {
      const text = textAt(item) ?? textAt(item, "cmd") ?? textAt(item, "sh");
      return text === undefined ? call(item) : [{ kind: "shell", text: fill(text, variables), folder }];
    }),
  ];
}
