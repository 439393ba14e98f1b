import { posix } from "node:path";
import { isTable, type Table, valueAt } from "../json.ts";
import { globMatcher, type Matcher } from "../repo/patterns.ts";
import { isParsed, withAddedProperties } from "../source/index.ts";
import type { Accepts, Enabling } from "../tools/enabling.ts";
import { RUNNERS } from "../tools/index.ts";
import { formatOf } from "./mixed/index.ts";

/** The files that were guarded at the freeze, with their text as it was then. */
export interface FrozenFiles {
  paths: string[];
  textOf(path: string): string | null;
}

const NO_OTHERS: FrozenFiles = { paths: [], textOf: () => null };

/**
 * The frozen settings file with those of the worker's changes that only let new code load: a newer `lib`, an alias, a
 * global. Each tool's file says which those are. With none, the result is `frozen` itself, which is null for a new file.
 * For settings in JavaScript, `loadParsers` must have been given the path.
 */
export function withEnablingSettings(
  path: string,
  frozen: string | null,
  current: string,
  others = NO_OTHERS,
): string | null {
  // Settings in a new place would put the tool's old ones out of force, by being there.
  const tools = RUNNERS.flatMap(({ enabling }) => enabling ?? [])
    .filter((tool) => isScriptOf(tool, path) || tablesOf(tool, path).length > 0)
    .filter(
      (tool) =>
        holdsSettings(tool, path, () => frozen) ||
        !others.paths.some((other) => holdsSettings(tool, other, others.textOf)),
    );
  const script = tools.find((tool) => isScriptOf(tool, path))?.script;
  const start = frozen ?? (script ? emptyScriptLike(current) : (formatOf(path)?.empty ?? ""));
  const result = script ? inScript(path, start, current, script.properties) : inTables(path, start, current, tools);
  return result === start ? frozen : result;
}

const matchers = new Map<string, Matcher>();

function isNamed(path: string, glob: string): boolean {
  const matches = matchers.get(glob) ?? globMatcher([glob]);
  matchers.set(glob, matches);
  return matches(posix.basename(path));
}

function isScriptOf({ script }: Enabling, path: string): boolean {
  return script !== undefined && isNamed(path, script.file) && isParsed(path);
}

/** The key paths at which a file of this name may hold the tool's settings. */
function tablesOf({ places = {} }: Enabling, path: string): string[][] {
  return Object.entries(places).flatMap(([file, tables]) => (isNamed(path, file) ? tables : []));
}

function holdsSettings(tool: Enabling, path: string, textOf: FrozenFiles["textOf"]): boolean {
  if (isScriptOf(tool, path)) return textOf(path) !== null;
  return tablesOf(tool, path).some((keys) => {
    const text = textOf(path);
    return text !== null && valueAt(formatOf(path)?.codec?.read(text), keys) !== undefined;
  });
}

function emptyScriptLike(current: string): string {
  return current.includes("module.exports") ? "module.exports = {};\n" : "export default {};\n";
}

function inScript(path: string, frozen: string, current: string, properties: Record<string, Accepts>): string {
  return withAddedProperties(
    path,
    frozen,
    current,
    Object.keys(properties),
    (name, { key, value, frozenKeys }) => properties[name]?.(key, value, frozenKeys) ?? false,
  );
}

function inTables(path: string, frozen: string, current: string, tools: Enabling[]): string {
  const settings = tools.flatMap((tool) =>
    tablesOf(tool, path).flatMap((table) =>
      Object.entries(tool.settings ?? {}).map(([key, keep]) => ({ keys: [...table, ...key.split(".")], keep })),
    ),
  );
  const codec = settings.length > 0 ? formatOf(path)?.codec : undefined;
  const [before, after] = [codec?.read(frozen), codec?.read(current)];
  if (!codec || !before || !after) return frozen;
  const result = settings.reduce((table, { keys, keep }) => {
    const value = keep(valueAt(before, keys), valueAt(after, keys));
    return value === valueAt(before, keys) ? table : withValueAt(table, keys, value);
  }, before);
  return result === before ? frozen : codec.write(result);
}

function withValueAt(table: Table, [key = "", ...rest]: string[], value: unknown): Table {
  const inner = table[key];
  return { ...table, [key]: rest.length > 0 ? withValueAt(isTable(inner) ? inner : {}, rest, value) : value };
}
