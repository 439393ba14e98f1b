import { existsSync } from "node:fs";
import { delimiter, dirname, isAbsolute, join, resolve } from "node:path";
import type { Environment } from "../../run/types.ts";
import { GIT_LOCAL_VARIABLES } from "../git.ts";
import { homeFolder } from "../home.ts";
import { readIfThere } from "../read.ts";
import { removeTree } from "../scratch.ts";
import { listEntries, realPathOf } from "./entries.ts";
import { isOwners } from "./links.ts";
import { isWithin, type Places } from "./places.ts";
import { findPoetryEnvironment } from "./poetry.ts";
import { siteCustomizeFolder } from "./python.ts";
import { type Moves, repoint } from "./repoint.ts";

/**
 * Package managers would take the moved packages for out of date, and install them again. And what they install must
 * be no hard link into their store, whose files are also those of the owner's packages.
 */
const PNPM_SETTINGS = { verify_deps_before_run: "false", package_import_method: "clone-or-copy" };
const UV_SETTINGS = { UV_NO_SYNC: "1", UV_LINK_MODE: "copy" };
const SHARED_CARGO_TARGET = /^\s{0,9}(?:build\.)?target-dir\s{0,9}=\s{0,9}["'](?:\/|\.\.|[a-z]:)/im;

const ownCargoTarget = ({ slot }: Places): string => join(slot, "cargo-target");
const ownPoetryFolder = ({ slot }: Places): string => join(slot, "poetry");

/** Makes an environment lead into the copy wherever it led to something that was copied. */
export function adaptEnvironment(env: Environment, moves: Moves, places: Places): Environment {
  const entries = Object.entries(withPoetry(env, places)).filter(([name]) => !GIT_LOCAL_VARIABLES.includes(name));
  const moved: Environment = Object.fromEntries(entries.map(([name, value]) => [name, value && repoint(value, moves)]));
  const siteCustomize = siteCustomizeFolder(places);
  const pythonPath = (moved.PYTHONPATH ?? "").split(delimiter).filter((path) => path && path !== siteCustomize);
  return {
    ...moved,
    ...UV_SETTINGS,
    ...pnpmSettings("pnpm_config_"),
    // The names that pnpm 10 reads, and that npm warns about.
    ...(existsSync(join(places.copy, "pnpm-lock.yaml")) && pnpmSettings("npm_config_")),
    ...(sharesCargoTarget(moved, places) && { CARGO_TARGET_DIR: ownCargoTarget(places) }),
    PYTHONPATH: [siteCustomize, ...pythonPath].join(delimiter),
    // Poetry names an environment after the project's path, and would leave one behind for each copy.
    POETRY_VIRTUALENVS_PATH: ownPoetryFolder(places),
  };
}

/** The virtual environments outside the work tree that a command would run in, and might install into. */
export function outsideEnvironments(given: Environment, places: Places): string[] {
  const env = withPoetry(given, places);
  const onPath = (env.PATH ?? "").split(delimiter).map((folder) => dirname(folder));
  return [env.VIRTUAL_ENV ?? "", env.UV_PROJECT_ENVIRONMENT ?? "", ...onPath]
    .filter((folder) => isAbsolute(folder) && existsSync(join(folder, "pyvenv.cfg")))
    .flatMap((folder) => realPathOf(folder) ?? [])
    .filter((folder) => !isWithin(places.real, folder) && isOwners(folder, places));
}

export function hasOwnCargoTarget(places: Places): boolean {
  return existsSync(ownCargoTarget(places));
}

/** Removes what commands left in the folders that `adaptEnvironment` sent them to, but for cargo's compiled files. */
export function clearLeftovers(places: Places): void {
  removeTree(ownPoetryFolder(places));
  for (const profile of ["debug", "release"].map((name) => join(ownCargoTarget(places), name))) {
    for (const entry of listEntries(profile)) if (!entry.isDirectory()) removeTree(join(profile, entry.name));
  }
}

function withPoetry(env: Environment, { real }: Places): Environment {
  const folder = env.VIRTUAL_ENV ? undefined : findPoetryEnvironment(real, env);
  return folder ? { ...env, VIRTUAL_ENV: folder } : env;
}

function pnpmSettings(prefix: string): Environment {
  return Object.fromEntries(Object.entries(PNPM_SETTINGS).map(([name, value]) => [prefix + name, value]));
}

/** Whether cargo is set to build in a folder that the real tree uses too. */
function sharesCargoTarget(env: Environment, { copy }: Places): boolean {
  const target = env.CARGO_TARGET_DIR ?? env.CARGO_BUILD_TARGET_DIR;
  if (target) return !isWithin(copy, resolve(copy, target));
  const folders = [env.CARGO_HOME ?? join(homeFolder(), ".cargo"), join(dirname(copy), ".cargo"), join(copy, ".cargo")];
  return folders
    .flatMap((folder) => [join(folder, "config.toml"), join(folder, "config")])
    .some((path) => SHARED_CARGO_TARGET.test(readIfThere(path)?.toString() ?? ""));
}
