import type { Files } from "../../../repo/files.ts";
import { folderFrom, hasFlag, leadingOptions, type Options, valuesOf } from "../../../shell/options.ts";
import { programOfPackage } from "../launcher.ts";
import { isInstalledPackageProgram } from "../look-ups.ts";
import { CALL, type Hop, type Invocation, type TaskTool } from "../types.ts";
import {
  matches,
  nearestPackage,
  type Package,
  scriptHop,
  scriptNames,
  scriptText,
  scriptWithHooks,
  workspacePackages,
} from "./scripts.ts";

export const FOLDER_FLAGS = "--prefix -C --dir --cwd";
const FILTER_FLAGS = "--workspace --filter -F --include";
const ALL_FLAGS = "--workspaces -ws --ws -r --recursive";
const VALUED = `${FOLDER_FLAGS} ${FILTER_FLAGS} --exclude --loglevel --reporter --workspace-concurrency --package -j --jobs`;

export const RUN_VERB = /^(?:run|run-script|rum|urn)$/;
export const EXEC_VERB = /^(?:exec|x|dlx)$/;
export const TEST_ALIAS = /^(?:t|tst|it|cit|install-test)$/;
const OWN_VERB =
  /^(?:add|audit|bin|cache|config|constraints|create|dedupe|fetch|i|import|info|init|install|licenses|link|list|ls|npm|outdated|pack|patch|pm|prune|publish|rebuild|remove|rm|root|store|unlink|up|update|upgrade|version|view|why|workspaces)$/;
/** Names that, with neither a script nor an installed program to go by, are taken for a program. */
const WELL_KNOWN_PROGRAM =
  /^(?:jest|vitest|mocha|ava|tap|playwright|cypress|eslint|biome|oxlint|prettier|tsc|vue-tsc|tsx|node|turbo|nx|lerna|knip)$/;

/** Where the JavaScript package managers differ. */
interface Manager {
  read(args: string[]): Request;
  /** With these verbs, a name that no script has may be that of a program. */
  startsProgramsWith: Request["verb"][];
  /** Outside a workspace, `-r` runs in the one package there is. */
  recursesAlone?: true;
  /** Follows a name that no script has, where the manager can run it itself. */
  runsItself?(invocation: Invocation, files: Files): Hop[] | null;
}

export function packageManager(programs: RegExp, manager: Manager): TaskTool {
  return {
    programs,
    verbs: { installs: ["install", "i", "ci", "add"], publishes: ["publish"] },
    tasks(args) {
      const { verb, options } = manager.read(args);
      return verb === "run" || verb === "bare" ? options.operands.slice(0, 1) : [];
    },
    follow: (invocation, files) => follow(manager, invocation, files),
  };
}

function follow(manager: Manager, invocation: Invocation, files: Files): Hop[] {
  const { verb, options } = manager.read(invocation.args);
  const folder = folderFrom(options, FOLDER_FLAGS, invocation.folder);
  const [name, ...args] = options.operands;
  if (folder === null || name === undefined || verb === "own") return [CALL];

  const members = selectedMembers(manager, options, folder, files);
  if (verb === "exec") {
    const words = [programOfPackage(name), ...args];
    const folders = members?.map((member) => member.folder) ?? [folder];
    return folders.map((home) => ({ kind: "program", words, folder: home, lookup: "launcher" }));
  }
  const owners = members ?? [nearestPackage(hasFlag(options, "--workspace-root -w -T") ? "." : folder, files)];
  const run = hasFlag(options, "--ignore-scripts") ? scriptHop : scriptWithHooks;
  const inner = { ...invocation, args: options.operands, folder };
  return owners.flatMap((owner) => {
    const isProgram = manager.startsProgramsWith.includes(verb) && scriptText(owner, name) === null;
    const hops = isProgram ? (manager.runsItself?.(inner, files) ?? programHops(inner, owner, files)) : null;
    return hops ?? selectedScripts(owner, name).flatMap((script) => run(owner, script, args));
  });
}

/** A command line whose operands start at the script's or program's name. "bare" has no verb, as in `yarn lint`. */
export interface Request {
  verb: "run" | "exec" | "bare" | "own";
  options: Options;
}

/** Reads the arguments of a manager that, unlike npm, hands everything after a script's name to the script. */
export function readRequest(args: string[], earlier: Options["flags"] = []): Request {
  const options = leadingOptions(args, VALUED);
  const flags = [...earlier, ...options.flags];
  const [verb = ""] = options.operands;
  if (RUN_VERB.test(verb) || EXEC_VERB.test(verb)) {
    const after = leadingOptions(options.operands.slice(1), VALUED);
    const joined = { flags: [...flags, ...after.flags], operands: withoutSeparator(after.operands) };
    return { verb: RUN_VERB.test(verb) ? "run" : "exec", options: joined };
  }
  const operands = withoutSeparator(TEST_ALIAS.test(verb) ? options.operands.with(0, "test") : options.operands);
  return { verb: OWN_VERB.test(verb) ? "own" : "bare", options: { flags, operands } };
}

function withoutSeparator(operands: string[]): string[] {
  return operands[1] === "--" ? operands.toSpliced(1, 1) : operands;
}

/** Null when the command is not about a workspace's members. */
function selectedMembers(manager: Manager, options: Options, folder: string, files: Files): Package[] | null {
  const filters = [...valuesOf(options, FILTER_FLAGS), ...valuesOf(options, "--exclude").map((name) => `!${name}`)];
  if (filters.length === 0 && !hasFlag(options, ALL_FLAGS)) return null;
  const members = workspacePackages(folder, filters, files);
  if (members.length === 0 && manager.recursesAlone && filters.length === 0) return null;
  return hasFlag(options, "--include-workspace-root") ? [nearestPackage(folder, files), ...members] : members;
}

/** pnpm takes a pattern between slashes for several scripts; only its plain start is used, as it is not ours to run. */
const SCRIPT_PATTERN = /^\/\^?([\w:-]*).*\/$/;

function selectedScripts(owner: Package, name: string): string[] {
  const start = SCRIPT_PATTERN.exec(name)?.[1];
  return start === undefined ? [name] : scriptNames(owner).filter((script) => matches(script, `${start}*`));
}

/** `yarn jest` starts a program, but only while no script has that name, so the script's absence is a step. */
function programHops(invocation: Invocation, owner: Package, files: Files): Hop[] | null {
  const [name = ""] = invocation.args;
  const isInstalled = isInstalledPackageProgram(name, owner.folder, files);
  if (!isInstalled && !WELL_KNOWN_PROGRAM.test(name)) return null;
  const start: Hop = { kind: "program", words: invocation.args, folder: owner.folder, lookup: "launcher" };
  return [...scriptHop(owner, name, []), start];
}
