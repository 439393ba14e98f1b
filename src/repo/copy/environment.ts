import { existsSync, readFileSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, delimiter, dirname, isAbsolute, join } from "node:path";
import type { Environment } from "../../run/types.ts";
import { GIT_LOCAL_VARIABLES } from "../git.ts";
import { ifReachable } from "./entries.ts";
import { mirror, virtualEnvironment } from "./mirror.ts";
import { isWithin, movesOf, type Places, repoint } from "./places.ts";
import { findPoetryEnvironment } from "./poetry.ts";
import { installSiteCustomize } from "./python.ts";

/** Package managers would find the mirrored dependencies out of date, and install them again. */
const NO_SYNC = { UV_NO_SYNC: "1", pnpm_config_verify_deps_before_run: "false" };
/** The name that pnpm 10 reads, and that npm warns about. */
const NO_SYNC_PNPM_10 = { npm_config_verify_deps_before_run: "false" };
const SHARED_CARGO_TARGET = /^\s{0,9}(?:build\.)?target-dir\s{0,9}=\s{0,9}["'](?:\/|\.\.|[a-z]:)/im;

/** Returns a function that makes an environment lead into the copy wherever it led into the real tree. */
export function createAdapter(places: Places): (env: Environment) => Environment {
  const moves = movesOf(places);
  let siteCustomize: string | undefined;

  /** Its launchers and editable installs have to change too, and nothing may be installed into the owner's. */
  function mirrorOutsideEnvironment(folder: string): void {
    if (moves.has(folder) || isWithin(places.real, folder) || isWithin(places.scratch, folder)) return;
    const target = join(places.scratch, "environments", String(moves.size), basename(folder));
    moves.set(folder, target).set(realpathSync(folder), target);
    mirror(folder, target, virtualEnvironment, places, moves);
  }

  return (given) => {
    const poetry = given.VIRTUAL_ENV ? undefined : findPoetryEnvironment(places.real, given);
    const env = poetry ? { ...given, VIRTUAL_ENV: poetry } : given;
    virtualEnvironmentsOf(env).forEach(mirrorOutsideEnvironment);
    // The shell may know the work tree by a path that has a link in it.
    if (env.PWD && isAbsolute(env.PWD)) learnAlias(env.PWD, places, moves);
    siteCustomize ??= installSiteCustomize(places);

    const entries = Object.entries(env).filter(([name]) => !GIT_LOCAL_VARIABLES.includes(name));
    const moved: Environment = Object.fromEntries(
      entries.map(([name, value]) => [name, value && repoint(value, moves)]),
    );
    const pythonPath = (moved.PYTHONPATH ?? "").split(delimiter).filter((path) => path && path !== siteCustomize);
    return {
      ...moved,
      ...NO_SYNC,
      ...(existsSync(join(places.copy, "pnpm-lock.yaml")) && NO_SYNC_PNPM_10),
      ...(sharesCargoTarget(moved, places) && { CARGO_TARGET_DIR: join(places.copy, "target") }),
      PYTHONPATH: [siteCustomize, ...pythonPath].join(delimiter),
      // Poetry names an environment after the project's path, and would leave one behind for each copy.
      POETRY_VIRTUALENVS_PATH: join(places.scratch, "environments"),
    };
  };
}

function virtualEnvironmentsOf(env: Environment): string[] {
  const onPath = (env.PATH ?? "").split(delimiter).map((folder) => dirname(folder));
  return [env.VIRTUAL_ENV ?? "", env.UV_PROJECT_ENVIRONMENT ?? "", ...onPath].filter(
    (folder) => isAbsolute(folder) && existsSync(join(folder, "pyvenv.cfg")),
  );
}

function learnAlias(folder: string, places: Places, moves: Map<string, string>): void {
  if (ifReachable(() => realpathSync(folder)) === places.real) moves.set(folder, places.copy);
  else if (folder !== dirname(folder)) learnAlias(dirname(folder), places, moves);
}

/** Whether cargo is set to build in a folder that the real tree uses too. */
function sharesCargoTarget(env: Environment, { copy }: Places): boolean {
  const target = env.CARGO_TARGET_DIR ?? env.CARGO_BUILD_TARGET_DIR;
  if (target) return isAbsolute(target) && !isWithin(copy, target);
  return [join(copy, ".cargo"), env.CARGO_HOME ?? join(homedir(), ".cargo")]
    .flatMap((folder) => [join(folder, "config.toml"), join(folder, "config")])
    .some((path) => SHARED_CARGO_TARGET.test(ifReachable(() => readFileSync(path, "utf8")) ?? ""));
}
