import { mkdtempSync, realpathSync } from "node:fs";
import { delimiter, isAbsolute, join, relative } from "node:path";
import { CannotJudge } from "../../policy/findings.ts";
import { sha256 } from "../../repo/digest.ts";
import { inOtherCheckouts } from "../../run/environment/checkouts.ts";
import { IMPORT_PATHS } from "../../run/environment/import-paths.ts";
import { differsHere, linkedPackages } from "../../run/environment/node-links.ts";
import { editablePaths, withMovedImports } from "../../run/environment/python-imports.ts";
import {
  environmentInUse,
  environmentsIn,
  frozenEnvironment,
  isInTree,
  withEnvironment,
} from "../../run/environment/virtual.ts";
import { ownEnvironment } from "../../run/programs.ts";
import type { Environment, Execution } from "../../run/types.ts";
import { isInspection } from "../../shell/inspection.ts";
import type { Route } from "../../shell/types.ts";
import { pythonEnvironments } from "../../state/history.ts";
import { callsNodeTool } from "../../tools/index.ts";
import type { Session } from "../session.ts";

const RUNS_JAVASCRIPT = /^(?:node|np[mx]|pnp[mx]|yarn|bunx?|deno|tsx|ts-node|turbo|nx)$/;
const LACKS_MODULE = /No module named|ModuleNotFoundError|ImportError/;

/** The environment that a goal's commands start from. */
export interface Surroundings {
  /** For a command that runs under `root`: the work tree, or a copy of it. */
  environmentFor(route: Route, folder: string, root: string): Promise<Environment>;
  /** What is amiss with the environment, where that may be why a command has failed. */
  explain(execution: Execution): string[];
}

/** Which Python environment is active is a fact of this machine, so it goes to the state folder and not to the lock. */
export function rememberEnvironment({ repository: { root }, store }: Session, folder: string): void {
  const active = environmentInUse(process.env, root);
  const frozen = pythonEnvironments.read(store, keyOf(folder));
  const place = active && isInTree(root, active) ? relative(root, active) : active;
  if (place !== null || Object.keys(frozen).length > 0)
    pythonEnvironments.write(store, keyOf(folder), { ...frozen, [root]: place });
}

function keyOf(folder: string): string {
  return sha256(folder).slice(0, 16);
}

function environmentOfFreeze({ repository, store }: Session, goalFolder: string): string | null {
  return frozenEnvironment(pythonEnvironments.read(store, keyOf(goalFolder)), repository.root);
}

/** The caller's variables, with the Python environment of the freeze. */
export function startingEnvironment(session: Session, goalFolder: string): Environment {
  return withEnvironment(ownEnvironment(), environmentOfFreeze(session, goalFolder), session.repository.root);
}

export function surroundingsOf(session: Session, goalFolder: string, scratch: string): Surroundings {
  const { repository } = session;
  const env = startingEnvironment(session, goalFolder);
  const local = (): string[] => environmentsIn([join(repository.root, goalFolder), repository.root]);
  const searched = IMPORT_PATHS.flatMap((name) => env[name]?.split(delimiter) ?? []).filter(isAbsolute);
  let foreign: Promise<Map<string, string>> | undefined;
  const checkedFolders = new Set<string>();

  /** Node follows a link to wherever it leads, and cannot be told otherwise. */
  async function refuseForeignPackages(folder: string): Promise<void> {
    if (checkedFolders.has(folder)) return;
    const links = linkedPackages(join(repository.root, folder));
    for (const [link, checkout] of await inOtherCheckouts(links, repository)) {
      if (await differsHere(link, checkout, repository.root))
        throw new CannotJudge({ kind: "other-checkout", link: relative(repository.root, link), checkout });
    }
    checkedFolders.add(folder);
  }

  return {
    async environmentFor(route: Route, folder: string, root: string): Promise<Environment> {
      if (isInspection(route)) return env;
      const programs = [...route.programs, ...route.calls.map(({ program }) => program)];
      if (
        programs.some((program) => RUNS_JAVASCRIPT.test(program)) ||
        callsNodeTool(route) ||
        route.scripts.some((path) => /\.[cm]?[jt]s$/.test(path))
      )
        await refuseForeignPackages(folder);
      foreign ??= inOtherCheckouts([...searched, ...editablePaths(env, repository.root, local())], repository);
      return ledInto(root, env, await foreign, { own: repository.root, scratch });
    },
    explain({ ending, tail }: Execution): string[] {
      if (ending.kind !== "missing-program" && !LACKS_MODULE.test(tail)) return [];
      const inUse = environmentInUse(env, repository.root);
      const wanted = environmentOfFreeze(session, goalFolder) ?? local()[0];
      if (wanted === undefined || (inUse && realpathSync(inUse) === realpathSync(wanted))) return [];
      const name = isInTree(repository.root, wanted) ? relative(repository.root, wanted) : wanted;
      return [
        `The virtual environment ${name} is not active. If the command needs it, start goalcheck or the agent in it.`,
      ];
    },
  };
}

/** Turns each import path that leads into another checkout to the same place under `root`. */
function ledInto(
  root: string,
  env: Environment,
  foreign: Map<string, string>,
  { own, scratch }: { own: string; scratch: string },
): Environment {
  if (foreign.size === 0) return env;
  function move(path: string): string {
    const checkout = foreign.get(path);
    return checkout ? join(root, relative(checkout, realpathSync(path))) : path;
  }
  const moved = IMPORT_PATHS.flatMap((name) =>
    env[name] ? [[name, env[name].split(delimiter).map(move).join(delimiter)]] : [],
  );
  const moves = Object.fromEntries([...foreign.values(), own, root].map((source) => [source, root]));
  return withMovedImports({ ...env, ...Object.fromEntries(moved) }, moves, mkdtempSync(join(scratch, "imports-")));
}
