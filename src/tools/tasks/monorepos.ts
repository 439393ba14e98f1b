import { posix } from "node:path";
import { parseJsonTable, valueAt } from "../../json.ts";
import { type Files, readText } from "../../repo/files.ts";
import { allOptions, valuesOf } from "../../shell/options.ts";
import { nearestPackage, scriptWithHooks, workspacePackages } from "./packages/scripts.ts";
import { CALL, type Hop, type TaskTool } from "./types.ts";

const turbo: TaskTool = {
  programs: /^turbo$/,
  tasks: firstTask,
  follow({ args, folder }, files): Hop[] {
    const end = args.includes("--") ? args.indexOf("--") : args.length;
    const options = allOptions(
      args.slice(0, end),
      "--filter -F --concurrency --cache-dir --output-logs --log-order --ui",
    );
    const asked = options.operands.filter((task) => task !== "run");
    const config = parseJsonTable(readText(files, posix.join(folder, "turbo.json")) ?? "");
    const tasks = new Set(asked);
    for (const task of tasks) {
      const needs = valueAt(config?.tasks ?? config?.pipeline, [task, "dependsOn"]);
      for (const need of Array.isArray(needs) ? needs : []) tasks.add(String(need).replace(/^\^/, ""));
    }
    const hops = [...tasks].flatMap((task) => {
      const [script = "", scope] = task.split("#").reverse();
      const passed = asked.includes(task) ? args.slice(end + 1) : [];
      if (scope === "//") return scriptWithHooks(nearestPackage(folder, files), script, passed);
      return memberHops(folder, scope ? [scope] : valuesOf(options, "--filter -F"), [script], passed, files);
    });
    return [CALL, ...hops];
  },
};

const lerna: TaskTool = {
  programs: /^lerna$/,
  follow({ args, folder }, files): Hop[] {
    const options = allOptions(args, "--scope --ignore --concurrency --npm-client");
    const [verb, scripts = "", ...rest] = options.operands;
    const filters = [...valuesOf(options, "--scope"), ...valuesOf(options, "--ignore").map((name) => `!${name}`)];
    return verb === "run" ? [CALL, ...memberHops(folder, filters, scripts.split(","), rest, files)] : [CALL];
  },
};

const nx: TaskTool = {
  programs: /^nx$/,
  tasks: firstTask,
  follow({ args, folder }, files): Hop[] {
    const options = allOptions(args, "-t --target --targets -p --projects --base --head -c --configuration --exclude");
    const [verb = "", ...rest] = options.operands;
    const listed = (flags: string): string[] => valuesOf(options, flags).flatMap((value) => value.split(","));
    if (verb === "run-many" || verb === "affected") {
      const targets = [...listed("-t --target --targets"), ...rest];
      return [CALL, ...memberHops(folder, listed("-p --projects"), targets, [], files)];
    }
    const [project, target = verb] = verb === "run" ? (rest[0] ?? "").split(":") : rest.slice(0, 1);
    return [CALL, ...memberHops(folder, project ? [project] : [], [target], [], files)];
  },
};

function firstTask(args: string[]): string[] {
  return allOptions(args, "--filter -F")
    .operands.filter((word) => word !== "run")
    .slice(0, 1);
}

function memberHops(folder: string, filters: string[], scripts: string[], args: string[], files: Files): Hop[] {
  const members = workspacePackages(folder, filters, files);
  return members.flatMap((member) => scripts.flatMap((script) => scriptWithHooks(member, script, args)));
}

export const monorepos = [turbo, lerna, nx];
