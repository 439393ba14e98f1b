import { posix } from "node:path";
import { parseJsonTable } from "../../json.ts";
import type { Files } from "../../repo/files.ts";
import { allOptions, folderFrom, splitAtDashes, valuesOf } from "../../shell/options.ts";
import { foldersUp } from "../../shell/paths.ts";
import { MOST_TASKS, taskStep, taskText } from "./files/steps.ts";
import { only, tableAt, tableFile, textsAt } from "./files/tables.ts";
import { nearestPackage, type Package, scriptText, scriptWithHooks, workspacePackages } from "./packages/scripts.ts";
import { CALL, type Hop, type TaskTool } from "./types.ts";

const NAMES = ["turbo.json", "turbo.jsonc"];
const VALUED = "--filter -F --cwd --concurrency --cache-dir --output-logs --log-order --log-prefix --ui --env-mode";

/** Caching is off, so only what decides whether a script runs counts. */
const turboJson = tableFile({
  id: "turbo",
  parse: parseJsonTable,
  containers: ["tasks", "pipeline"],
  shared: () => null,
  task: (name, task) => ({
    names: [name, scriptOf(name)],
    needs: [...textsAt(task, "dependsOn"), ...textsAt(task, "with")],
    lines: [],
    frame: only(task, ["extends", "command"]),
  }),
  admitsAnyNeed: true,
});

export const turbo: TaskTool = {
  programs: /^turbo$/,
  formats: [turboJson],
  stripsEnvironment: true,
  tasks: (args) => askedTasks(args).slice(0, 1),
  detect(folder) {
    const names = turboJson.read(NAMES.map(folder.text).join(""))?.flatMap((entry) => entry.names) ?? [];
    const scripts = tableAt(parseJsonTable(folder.text("package.json")), "scripts");
    // The package's own script has the options that the project wants.
    const offer = (name: string): string | undefined =>
      names.includes(name) && !(name in scripts) ? `npx --no turbo run ${name}` : undefined;
    return { tests: offer("test"), lint: offer("lint") };
  },
  follow({ args, folder: from }, files): Hop[] {
    const [own, passed] = splitAtDashes(args);
    const options = allOptions(own, VALUED);
    const folder = folderFrom(options, "--cwd", from) ?? from;
    const asked = askedTasks(own);
    const settings = [
      ...new Set([...foldersUp(folder), ...workspacePackages(folder, [], files).map((one) => one.folder)]),
    ].flatMap((home) => NAMES.map((name) => posix.join(home, name)));
    const entries = settings.flatMap((path) => turboJson.read(taskText(files, path)) ?? []);

    const tasks = new Set(asked);
    for (const task of tasks) {
      const needs = entries.filter(({ names }) => names.includes(scriptOf(task))).flatMap((entry) => entry.needs);
      if (tasks.size < MOST_TASKS) for (const need of needs) tasks.add(need.replace(/^\^/, ""));
    }
    const hops = [...tasks].flatMap((task) => {
      const script = scriptOf(task);
      const hasRootTask = entries.some(({ names }) => names[0] === `//#${script}`);
      const owners = ownersOf(task, valuesOf(options, "--filter -F"), hasRootTask, folder, files);
      const runs = owners.filter((owner) => scriptText(owner, script) !== null);
      const isDefined = entries.some(({ names }) => names.includes(script));
      const bearsOn = (path: string): boolean =>
        files.kind(path) !== null || runs.some((owner) => owner.folder === posix.dirname(path));
      return [
        ...(isDefined ? settings.filter(bearsOn).map((path) => taskStep(turboJson, path, script)) : []),
        ...owners.flatMap((owner) => scriptWithHooks(owner, script, asked.includes(task) ? passed : [])),
      ];
    });
    return [CALL, ...hops];
  },
};

function askedTasks(args: string[]): string[] {
  return allOptions(args, VALUED).operands.filter((word) => word !== "run");
}

/** "test" for `web#test`. */
function scriptOf(task: string): string {
  return task.slice(task.indexOf("#") + 1);
}

function ownersOf(task: string, filters: string[], hasRootTask: boolean, folder: string, files: Files): Package[] {
  const scope = task.slice(0, Math.max(0, task.indexOf("#")));
  const root = nearestPackage(folder, files);
  if (scope !== "") return scope === "//" ? [root] : workspacePackages(folder, [scope], files);
  const isAlone = workspacePackages(folder, [], files).length === 0;
  return [...(isAlone || hasRootTask ? [root] : []), ...workspacePackages(folder, filters, files)];
}
