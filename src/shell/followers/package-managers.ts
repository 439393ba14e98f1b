import type { Files } from "../../repo/files.ts";
import { findFile, isInstalledPackageProgram } from "../paths.ts";
import { CALL, type Follower, type Hop, type Invocation } from "./hop.ts";
import { followJavaScript } from "./interpreters.ts";
import { programOfPackage } from "./launchers.ts";
import { allOptions, folderFrom, hasFlag, leadingOptions, type Options, valuesOf } from "./options.ts";
import {
  matches,
  nearestPackage,
  type Package,
  scriptHop,
  scriptNames,
  scriptText,
  scriptWithHooks,
  workspacePackages,
} from "./packages.ts";

const FOLDER_FLAGS = "--prefix -C --dir --cwd";
const FILTER_FLAGS = "--workspace --filter -F --include";
const ALL_FLAGS = "--workspaces -ws --ws -r --recursive";
const VALUED = `${FOLDER_FLAGS} ${FILTER_FLAGS} --exclude --loglevel --reporter --workspace-concurrency --package -j --jobs`;
const NPM_VALUED = `${FOLDER_FLAGS} --workspace -w --loglevel --script-shell --package --registry --userconfig`;

const RUN_VERB = /^(?:run|run-script|rum|urn)$/;
const EXEC_VERB = /^(?:exec|x|dlx)$/;
const TEST_ALIAS = /^(?:t|tst|it|cit|install-test)$/;
const NPM_SCRIPT_VERB = /^(?:test|start|stop|restart)$/;
const OWN_VERB =
  /^(?:add|audit|bin|cache|config|constraints|create|dedupe|fetch|i|import|info|init|install|licenses|link|list|ls|npm|outdated|pack|patch|pm|prune|publish|rebuild|remove|rm|root|store|unlink|up|update|upgrade|version|view|why|workspaces)$/;
const BUN_VERB = /^(?:test|build)$/;
const SOURCE_FILE = /\.[cm]?[jt]sx?$/;
/** Names that, with neither a script nor an installed program to go by, are taken for a program. */
const WELL_KNOWN_PROGRAM =
  /^(?:jest|vitest|mocha|ava|tap|playwright|cypress|eslint|biome|oxlint|prettier|tsc|vue-tsc|tsx|node|turbo|nx|lerna|knip)$/;

export const packageManagers: Follower = {
  programs: /^(?:npm|pnpm|yarn|yarnpkg|bun)$/,
  follow(invocation, files): Hop[] {
    const { program } = invocation;
    const { verb, options } = program === "npm" ? readNpm(invocation.args) : readOthers(invocation.args);
    const folder = folderFrom(options, FOLDER_FLAGS, invocation.folder);
    const [name, ...args] = options.operands;
    if (folder === null || name === undefined || verb === "own") return [CALL];
    if (program === "bun" && verb === "bare" && BUN_VERB.test(name)) return [CALL];

    const members = selectedMembers(program, options, folder, files);
    if (verb === "exec") {
      const words = [programOfPackage(name), ...args];
      const folders = members?.map((member) => member.folder) ?? [folder];
      return folders.map((home) => ({ kind: "program", words, folder: home, lookup: "launcher" }));
    }
    const owners = members ?? [nearestPackage(hasFlag(options, "--workspace-root -w -T") ? "." : folder, files)];
    const run = hasFlag(options, "--ignore-scripts") ? scriptHop : scriptWithHooks;
    const canStartProgram = program !== "npm" && (verb === "bare" || program !== "pnpm");
    return owners.flatMap((owner) => {
      const isProgram = canStartProgram && scriptText(owner, name) === null;
      const hops = isProgram ? programHops({ ...invocation, args: options.operands, folder }, owner, files) : null;
      return hops ?? selectedScripts(owner, name).flatMap((script) => run(owner, script, args));
    });
  },
};

/** A command line whose operands start at the script's or program's name. "bare" has no verb, as in `yarn lint`. */
interface Request {
  verb: "run" | "exec" | "bare" | "own";
  options: Options;
}

function readNpm(args: string[]): Request {
  const { flags, operands } = allOptions(
    args.map((arg) => (arg === "-ws" ? "--workspaces" : arg)),
    NPM_VALUED,
  );
  const [verb = "", ...rest] = operands;
  const named = flags.map(([flag, value]): [string, string] => [flag === "-w" ? "--workspace" : flag, value]);
  const request = (kind: Request["verb"], words: string[]): Request => ({
    verb: kind,
    options: { flags: named, operands: words },
  });
  if (RUN_VERB.test(verb)) return request("run", rest);
  if (EXEC_VERB.test(verb)) return request("exec", rest);
  if (TEST_ALIAS.test(verb)) return request("run", ["test", ...rest]);
  return request(NPM_SCRIPT_VERB.test(verb) ? "run" : "own", operands);
}

/** Unlike npm, the others hand everything after the script's name to the script. */
function readOthers(args: string[], earlier: Options["flags"] = []): Request {
  const options = leadingOptions(args, VALUED);
  const flags = [...earlier, ...options.flags];
  const [verb = "", second = "", ...rest] = options.operands;
  if (verb === "workspace") return readOthers(rest, [...flags, ["--workspace", second]]);
  if (verb === "workspaces" && second === "foreach") return readOthers(rest, [...flags, ["--workspaces", ""]]);
  if (verb === "workspaces" && second === "run") return readOthers([second, ...rest], [...flags, ["--workspaces", ""]]);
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
function selectedMembers(program: string, options: Options, folder: string, files: Files): Package[] | null {
  const filters = [...valuesOf(options, FILTER_FLAGS), ...valuesOf(options, "--exclude").map((name) => `!${name}`)];
  if (filters.length === 0 && !hasFlag(options, ALL_FLAGS)) return null;
  const members = workspacePackages(folder, filters, files);
  // Outside a workspace, `pnpm -r` runs in the one package there is.
  if (members.length === 0 && program === "pnpm" && filters.length === 0) return null;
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
  const isFile = SOURCE_FILE.test(name) || findFile(files, invocation.folder, [name]) !== null;
  if (invocation.program === "bun" && isFile) return followJavaScript(invocation, files);
  const isInstalled = isInstalledPackageProgram(name, owner.folder, files);
  if (!isInstalled && !WELL_KNOWN_PROGRAM.test(name)) return null;
  const start: Hop = { kind: "program", words: invocation.args, folder: owner.folder, lookup: "launcher" };
  return [...scriptHop(owner, name, []), start];
}
