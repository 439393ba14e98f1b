import { existsSync } from "node:fs";
import { delimiter, dirname, isAbsolute, join, relative, resolve } from "node:path";
import { isInside } from "../../repo/paths.ts";
import { findProgram, IS_WINDOWS } from "../programs.ts";
import type { Environment } from "../types.ts";

const USUAL_NAMES = [".venv", "venv", "env", ".env"];
const BIN = IS_WINDOWS ? "Scripts" : "bin";

/** Which Python environment was active at the freeze: by work tree, and from its root where it lies inside. */
export type FrozenEnvironments = Record<string, string | null>;

function isEnvironment(folder: string): boolean {
  return existsSync(join(folder, "pyvenv.cfg")) || existsSync(join(folder, "conda-meta"));
}

/** The virtual or conda environment that someone has activated. Conda's base is active unasked. */
function activated(env: Environment): string | null {
  const folders = [env.VIRTUAL_ENV, env.CONDA_DEFAULT_ENV === "base" ? undefined : env.CONDA_PREFIX];
  return folders.find((folder) => folder && isEnvironment(folder)) ?? null;
}

/** The environment that `python3` comes from. */
export function environmentInUse(env: Environment, root: string): string | null {
  const python = findProgram(IS_WINDOWS ? "python" : "python3", env.PATH, root);
  const folder = python && dirname(dirname(python));
  return folder && existsSync(join(folder, "pyvenv.cfg")) ? folder : activated(env);
}

export function isInTree(root: string, folder: string): boolean {
  const path = relative(root, folder);
  return !isAbsolute(path) && isInside(path);
}

/** The environment of the freeze, as this work tree has it: its own where there is one, or else another's. */
export function frozenEnvironment(frozen: FrozenEnvironments, root: string): string | null {
  const own = Object.entries(frozen).filter(([tree]) => tree === root);
  const candidates = (own.length > 0 ? own : Object.entries(frozen)).flatMap(([tree, folder]) =>
    folder === null ? [] : [resolve(root, folder), resolve(tree, folder)],
  );
  return candidates.find(isEnvironment) ?? null;
}

/** Activates the environment of the freeze, unless the caller has chosen another that is at least as near the project. */
export function withEnvironment(env: Environment, folder: string | null, root: string): Environment {
  const chosen = activated(env);
  if (folder === null) return env;
  if (chosen && chosen !== folder && (isInTree(root, chosen) || !isInTree(root, folder))) return env;
  const bin = join(folder, BIN);
  if (chosen === folder && env.PATH?.split(delimiter).includes(bin)) return env;
  const { PYTHONHOME: _home, VIRTUAL_ENV: _other, ...rest } = env;
  const variable = existsSync(join(folder, "pyvenv.cfg")) ? "VIRTUAL_ENV" : "CONDA_PREFIX";
  return { ...rest, [variable]: folder, PATH: [bin, env.PATH].filter(Boolean).join(delimiter) };
}

/** The environments that lie in these folders under a usual name. */
export function environmentsIn(folders: string[]): string[] {
  return folders.flatMap((folder) => USUAL_NAMES.map((name) => join(folder, name))).filter(isEnvironment);
}
