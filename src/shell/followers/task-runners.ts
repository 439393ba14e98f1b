import { posix } from "node:path";
import { type Files, readText } from "../../repo/files.ts";
import { parseJsonTable, valueAt } from "../json.ts";
import { CALL, type Follower, type Hop } from "./hop.ts";
import { allOptions, valuesOf } from "./options.ts";
import { matches, nearestPackage, type Package, scriptNames, scriptWithHooks, workspacePackages } from "./packages.ts";

/** `npm:lint` and the like, which concurrently reads as `npm run lint`. */
const SHORTHAND = /^(?:npm|pnpm|yarn|bun|node):(.+)/s;

const runAll: Follower = {
  programs: /^(?:npm-run-all2?|run-s|run-p)$/,
  follow({ args, folder }, files): Hop[] {
    const owner = nearestPackage(folder, files);
    // A colon separates the parts of a script's name as a slash does those of a path.
    const isMatch = (script: string, pattern: string): boolean =>
      matches(script.replaceAll(":", "/"), pattern.replaceAll(":", "/"));
    return allOptions(args, "--max-parallel --npm-path").operands.flatMap((task) => taskHops(owner, task, isMatch));
  },
};

const concurrently: Follower = {
  programs: /^(?:concurrently|conc)$/,
  follow({ args, folder }, files): Hop[] {
    const valued = "-n --names -c --prefix-colors -p --prefix -s --success -m --max-processes --restart-tries --hide";
    return allOptions(args, valued).operands.flatMap((text): Hop[] => {
      const task = SHORTHAND.exec(text)?.[1];
      return task === undefined ? [{ kind: "shell", text }] : taskHops(nearestPackage(folder, files), task, matches);
    });
  },
};

function taskHops(owner: Package, task: string, isMatch: (script: string, pattern: string) => boolean): Hop[] {
  const [name = "", ...args] = task.split(/\s+/).filter((word) => word !== "--");
  const names = name.includes("*") ? scriptNames(owner).filter((script) => isMatch(script, name)) : [name];
  return names.flatMap((script) => scriptWithHooks(owner, script, args));
}

const turbo: Follower = {
  programs: /^turbo$/,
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

const lerna: Follower = {
  programs: /^lerna$/,
  follow({ args, folder }, files): Hop[] {
    const options = allOptions(args, "--scope --ignore --concurrency --npm-client");
    const [verb, scripts = "", ...rest] = options.operands;
    const filters = [...valuesOf(options, "--scope"), ...valuesOf(options, "--ignore").map((name) => `!${name}`)];
    return verb === "run" ? [CALL, ...memberHops(folder, filters, scripts.split(","), rest, files)] : [CALL];
  },
};

const nx: Follower = {
  programs: /^nx$/,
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

function memberHops(folder: string, filters: string[], scripts: string[], args: string[], files: Files): Hop[] {
  const members = workspacePackages(folder, filters, files);
  return members.flatMap((member) => scripts.flatMap((script) => scriptWithHooks(member, script, args)));
}

export const taskRunners = [runAll, concurrently, turbo, lerna, nx];
