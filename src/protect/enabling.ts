import { posix } from "node:path";
import { isTable, type Table, valueAt } from "../json.ts";
import { globMatcher } from "../repo/patterns.ts";
import { isParsed, withAddedProperties } from "../source/index.ts";
import type { Keep } from "../tools/enabling.ts";
import { RUNNERS } from "../tools/index.ts";
import { formatOf } from "./mixed/index.ts";

/**
 * The frozen settings file with those of the worker's changes that only let new code load: a newer `lib`, an alias, a
 * global. Each tool's file says which those are. With none, the result is `frozen` itself.
 *
 * For settings in JavaScript, `loadParsers` must have been given the path.
 * A file that is new has no such version, since its mere presence can put other settings out of force.
 */
export function withEnablingSettings(path: string, frozen: string, current: string): string {
  const name = posix.basename(path);
  const declared = RUNNERS.flatMap(({ enabling }) => enabling ?? []);
  const settings = declared.flatMap(({ places = {}, settings = {} }) =>
    Object.entries(places)
      .flatMap(([file, tables]) => (globMatcher([file])(name) ? tables : []))
      .flatMap((table) =>
        Object.entries(settings).map(([key, keep]) => ({ keys: [...table, ...key.split(".")], keep })),
      ),
  );
  if (settings.length > 0) return inTables(path, frozen, current, settings);

  const properties = declared.find(({ script }) => script && globMatcher([script.file])(name))?.script?.properties;
  if (!properties || !isParsed(path)) return frozen;
  return withAddedProperties(
    path,
    frozen,
    current,
    Object.keys(properties),
    (name, { key, value, frozenKeys }) => properties[name]?.(key, value, frozenKeys) ?? false,
  );
}

function inTables(path: string, frozen: string, current: string, settings: { keys: string[]; keep: Keep }[]): string {
  const codec = formatOf(path)?.codec;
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
