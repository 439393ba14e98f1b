import { posix } from "node:path";
import { parseJsonTable, valueAt } from "../../json.ts";
import type { Files } from "../../repo/files.ts";
import { folderFrom, hasFlag, leadingOptions, valuesOf } from "../../shell/options.ts";
import { foldersUp, resolvePath } from "../../shell/paths.ts";
import { shellCommand } from "../../text.ts";
import { findTaskFile, settingsStep, taskText, usualTasks } from "./files/steps.ts";
import { tableAt, textAt, textsAt } from "./files/tables.ts";
import { followRunVerb } from "./interpreters.ts";
import { matches, nearestPackage, scriptWithHooks } from "./packages/scripts.ts";
import { CALL, type Hop, type TaskTool } from "./types.ts";

const NAMES = ["deno.json", "deno.jsonc"];
const VALUED = "-c --config --cwd -f --filter";

export const deno: TaskTool = {
  programs: /^deno$/,
  tasks: ([verb, ...rest]) => (verb === "task" ? leadingOptions(rest, VALUED).operands.slice(0, 1) : []),
  detect: (folder) =>
    usualTasks(
      "deno task",
      NAMES.flatMap((name) => Object.keys(tableAt(parseJsonTable(folder.text(name)), "tasks"))),
    ),
  follow(invocation, files): Hop[] {
    const [verb, ...rest] = leadingOptions(invocation.args, "").operands;
    if (verb !== "task") return followRunVerb(invocation, files);
    const options = leadingOptions(rest, VALUED);
    const [name, ...args] = options.operands;
    if (name === undefined) return [CALL];
    if (hasFlag(options, "--eval")) return [{ kind: "shell", text: name }];

    const named = valuesOf(options, "-c --config");
    const cwd = hasFlag(options, "--cwd") ? folderFrom(options, "--cwd", invocation.folder) : null;
    const request = { name, args, cwd, names: named.length > 0 ? named : NAMES };
    const folders = hasFlag(options, "-r --recursive -f --filter") ? membersOf(invocation.folder, files) : [];
    const hops = [invocation.folder, ...folders].flatMap((folder) => taskHops(request, folder, files));
    return hops.some(({ kind }) => kind === "shell") ? hops : [CALL, ...hops];
  },
};

function membersOf(folder: string, files: Files): string[] {
  const path = findTaskFile(files, foldersUp(folder), NAMES)?.path ?? "deno.json";
  const settings = parseJsonTable(taskText(files, path));
  const patterns = [...textsAt(settings, "workspace"), ...textsAt(settings, "workspace", "members")];
  const globs = patterns.flatMap(
    (pattern) => resolvePath(posix.dirname(path), `${pattern}/{deno.json,deno.jsonc,package.json}`) ?? [],
  );
  return [...new Set(files.glob(globs).map(posix.dirname))];
}

function taskHops(
  request: { name: string; args: string[]; cwd: string | null; names: string[] },
  folder: string,
  files: Files,
): Hop[] {
  const { name, args, cwd } = request;
  const found = findTaskFile(files, foldersUp(folder), request.names);
  const path = found?.path ?? posix.join(folder, "deno.json");
  const tasks = tableAt(parseJsonTable(taskText(files, path)), "tasks");
  const names = new Set(Object.keys(tasks).filter((one) => one === name || matches(one, name)));
  if (names.size === 0) {
    const hops = scriptWithHooks(nearestPackage(folder, files), name, args);
    // A task of that name would come before the package's script.
    return hops.some(({ kind }) => kind === "shell") ? [settingsStep(path, name, [["tasks", name]]), ...hops] : [];
  }
  for (const one of names) for (const need of textsAt(tasks, one, "dependencies")) names.add(need);
  return [...names].flatMap((one): Hop[] => {
    const task = valueAt(tasks, [one]);
    const text = `${textAt(task) ?? textAt(task, "command") ?? ""} ${shellCommand(one === name ? args : [])}`;
    return [
      settingsStep(path, one, [["tasks", one]], found?.rivals),
      { kind: "shell", text, folder: cwd ?? posix.dirname(path) },
    ];
  });
}
