import { posix } from "node:path";
import { type Table, valueAt } from "../../../json.ts";
import type { Files } from "../../../repo/files.ts";
import { isWithin } from "../../../repo/patterns.ts";
import { leadingOptions, type Options, valuesOf } from "../../../shell/options.ts";
import { loneCallOf } from "../../../shell/parse.ts";
import { findFile, foldersUp, resolvePath } from "../../../shell/paths.ts";
import { findTaskFile, taskStep, taskText } from "../files/steps.ts";
import { parseYamlTable, tableAt, textAt, textsAt } from "../files/tables.ts";
import { CALL, type Hop, type Invocation } from "../types.ts";
import { composeFile, dockerfile, mountsOf, startOf } from "./files.ts";

export const COMPOSE_NAMES = ["compose.yaml", "compose.yml", "docker-compose.yml", "docker-compose.yaml"];
const COMPOSE_VALUED = "-f --file -p --project-name --profile --env-file --project-directory --progress --ansi";
const RUN_VALUED =
  "-e --env -w --workdir -u --user -v --volume -p --publish -l --label --name --entrypoint --index --pull";

/** The arguments of Compose itself, up to its verb. Null for a call of Docker that is not about Compose. */
export function composeOptions(program: string, args: string[]): Options | null {
  if (program.endsWith("-compose")) return leadingOptions(args, COMPOSE_VALUED);
  return args[0] === "compose" ? leadingOptions(args.slice(1), COMPOSE_VALUED) : null;
}

/** Follows `run` and `exec` into the service's container, as if that held the project's own files. */
export function followCompose({ program, args, folder }: Invocation, files: Files): Hop[] {
  const outer = composeOptions(program, args);
  const [verb, ...rest] = outer?.operands ?? [];
  if (!outer || (verb !== "run" && verb !== "exec")) return [CALL];
  const options = leadingOptions(rest, RUN_VALUED);
  const [name = "", ...given] = options.operands;

  const { paths, rivals } = composeFiles(valuesOf(outer, "-f --file"), folder, files);
  const described = paths.map((path) => tableAt(parseYamlTable(taskText(files, path)), "services", name));
  const service: Table = Object.assign({}, ...described);
  const home = posix.dirname(paths[0] ?? posix.join(folder, "compose.yaml"));
  const context = resolvePath(home, textAt(service, "build") ?? textAt(service, "build", "context") ?? ".") ?? home;
  const isBuilt = verb === "run" && "build" in service;
  const recipe = isBuilt ? findFile(files, context, [textAt(service, "build", "dockerfile") ?? "Dockerfile"]) : null;
  const image = startOf(recipe ? taskText(files, recipe) : "");

  const entrypoint = wordsOf(valuesOf(options, "--entrypoint")[0] ?? service.entrypoint) ?? image.entrypoint;
  const command = given.length > 0 ? given : (wordsOf(service.command) ?? image.command);
  const place = folderOf(service, valuesOf(options, "-w --workdir")[0], home) ?? context;
  // An entry point either is the program, or ends by starting the command.
  const starts = verb === "run" && entrypoint.length > 0 ? [[...entrypoint, ...command], command] : [command];
  return [
    CALL,
    ...(Object.keys(service).length > 0 ? paths.map((path) => taskStep(composeFile, path, name, rivals)) : []),
    ...(recipe ? [taskStep(dockerfile, recipe, name)] : []),
    ...starts.map((words): Hop => ({ kind: "program", words, folder: place, lookup: "launcher" })),
  ];
}

/** Unless files are named, Compose also reads an override beside its file, whether or not there is one yet. */
function composeFiles(named: string[], folder: string, files: Files): { paths: string[]; rivals: string[] } {
  if (named.length > 0) return { paths: named.flatMap((path) => resolvePath(folder, path) ?? []), rivals: [] };
  const found = findTaskFile(files, foldersUp(folder), COMPOSE_NAMES);
  if (!found) return { paths: [], rivals: [] };
  const overrides = COMPOSE_NAMES.map((name) =>
    posix.join(posix.dirname(found.path), name.replace(".y", ".override.y")),
  );
  return { paths: [found.path, ...overrides], rivals: found.rivals };
}

function wordsOf(value: unknown): string[] | null {
  if (value === undefined) return null;
  return typeof value === "string" ? loneCallOf(value.replaceAll("$$", "$")) : textsAt(value);
}

/** The folder of the project that is mounted where the command runs. */
function folderOf(service: Table, asked: string | undefined, home: string): string | null {
  const inside = asked ?? textAt(valueAt(service, ["working_dir"]));
  const mount = inside === undefined ? undefined : mountsOf(service).findLast(({ target }) => isWithin(inside, target));
  return mount ? resolvePath(home, posix.join(mount.source, posix.relative(mount.target, inside ?? ""))) : null;
}
