import { execFile } from "node:child_process";
import { basename, delimiter, dirname, isAbsolute, join, resolve, sep } from "node:path";
import { realPathOf } from "../../repo/copy/entries.ts";
import { readIfThere, readStart } from "../../repo/read.ts";
import { parseShell } from "../../shell/parse.ts";
import { allCommands, argvOf } from "../../shell/syntax.ts";
import type { Route } from "../../shell/types.ts";
import { foldersNamedIn, type Interpreter, interpretersOn, MANIFESTS_WITH_PATHS } from "../../tools/dependence.ts";
import { findProgram } from "../programs.ts";
import type { Environment } from "../types.ts";
import { IMPORT_PATHS } from "./import-paths.ts";
import { editablePaths } from "./python-imports.ts";

const ANSWER_WITHIN_MS = 10_000;

export interface Start {
  command: string;
  route: Route;
  cwd: string;
  env: Environment;
  /** The virtual environments that lie in the project. */
  environments: string[];
}

/** The programs and folders, in the project or not, from which a command takes code. Null when that cannot be told. */
export async function installedPlaces(start: Start): Promise<string[] | null> {
  const { route, cwd, env, environments } = start;
  const programs = programsOf(start);
  const interpreters = interpretersOn(route);
  const answers = await Promise.all(
    interpreters.flatMap((one) => inUse(one, programs, start).map((file) => ask(file, one.question, start))),
  );
  if (answers.includes(null)) return null;
  const above = foldersUpFrom(cwd);
  return [
    process.execPath,
    ...programs.flatMap(withItsPackages),
    ...answers.flatMap((answer) => answer ?? []),
    ...(interpreters.length > 0 ? editablePaths(env, cwd, environments) : []),
    ...IMPORT_PATHS.flatMap((name) => env[name]?.split(delimiter) ?? []).map((path) => resolve(cwd, path)),
    ...above.map((folder) => join(folder, "node_modules")),
    ...above.flatMap(foldersOfManifests),
  ];
}

function programsOf({ command, route, cwd, env }: Start): string[] {
  const written = allCommands(parseShell(command).pipelines).flatMap((each) => argvOf(each)[0] ?? []);
  const names = new Set([...route.programs, ...route.calls.map(({ program }) => program)]);
  return [
    ...written.filter((name) => name.includes("/")).map((path) => resolve(cwd, path)),
    ...[...names].flatMap((name) => findProgram(name, env.PATH, cwd) ?? []),
  ];
}

/** A program that was installed among packages loads those beside it. */
function withItsPackages(program: string): string[] {
  const packages = `${sep}node_modules${sep}`;
  return [program, realPathOf(program) ?? program].map((path) =>
    path.includes(packages) ? path.slice(0, path.indexOf(packages) + packages.length) : path,
  );
}

/** The interpreters that the programs are or name in their first line, and those of the project's environments. */
function inUse({ program, names }: Interpreter, programs: string[], { cwd, env, environments }: Start): string[] {
  const named = programs.flatMap((file) => [file, firstLineProgram(file)]).filter((file) => names.test(basename(file)));
  const local = environments.flatMap((folder) => findProgram(program, join(folder, "bin"), cwd) ?? []);
  const usual = named.length > 0 ? [] : [findProgram(program, env.PATH, cwd) ?? []].flat();
  return [...new Set([...named, ...local, ...usual])];
}

function firstLineProgram(file: string): string {
  return /^#! ?(\S+)/.exec(readStart(file, 256))?.[1] ?? "";
}

function ask(file: string, question: string[], { cwd, env }: Start): Promise<string[] | null> {
  return new Promise((answer) => {
    execFile(file, question, { cwd, env, timeout: ANSWER_WITHIN_MS }, (error, stdout) =>
      answer(error ? null : stdout.split(/\r?\n/).filter(isAbsolute)),
    );
  });
}

function foldersUpFrom(folder: string): string[] {
  return folder === dirname(folder) ? [folder] : [folder, ...foldersUpFrom(dirname(folder))];
}

function foldersOfManifests(folder: string): string[] {
  const texts = MANIFESTS_WITH_PATHS.map((name) => readIfThere(join(folder, name))?.toString() ?? "");
  return texts.flatMap(foldersNamedIn).map((path) => resolve(folder, path));
}
