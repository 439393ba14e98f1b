import { isDeepStrictEqual } from "node:util";
import { stringify } from "smol-toml";
import { isTable, parseJsonTable, parseTomlTable, type Table, valueAt } from "../../json.ts";
import { type Format, matchesKey } from "./format.ts";

export const json = tableFormat(/\.jsonc?$/, "{}", parseJsonTable, (table) => `${JSON.stringify(table, null, 2)}\n`);

export const toml = tableFormat(/\.toml$/, "", parseTomlTable, (table) => stringify(table, { numbersAsFloat: true }));

function tableFormat(
  name: RegExp,
  empty: string,
  read: (text: string) => Table | null,
  write: (table: Table) => string,
): Format {
  return {
    name,
    empty,
    codec: { read, write },
    restore(frozenText, currentText, { keys }): string | null {
      const frozen = read(frozenText);
      const current = read(currentText);
      if (!frozen || !current) return null;
      const restored = keys.reduce<unknown>((table, path) => restoreAt(frozen, table, path), current);
      return restored === current ? currentText : write(isTable(restored) ? restored : {});
    },
  };
}

/** Gives `current` itself when nothing differs at the path, and undefined for a value that should be absent. */
function restoreAt(frozen: unknown, current: unknown, [pattern, ...rest]: string[]): unknown {
  if (pattern === undefined) return isDeepStrictEqual(frozen, current) ? current : frozen;
  const entries = new Map(entriesOf(current));
  const keys = new Set([...entries, ...entriesOf(frozen)].map(([key]) => key));
  let hasChanged = false;
  for (const key of keys) {
    if (!matchesKey(pattern, key)) continue;
    const value = restoreAt(valueAt(frozen, [key]), entries.get(key), rest);
    hasChanged ||= !Object.is(value, entries.get(key));
    if (value === undefined) entries.delete(key);
    else entries.set(key, value);
  }
  if (!hasChanged) return current;
  return entries.size === 0 && frozen === undefined ? undefined : Object.fromEntries(entries);
}

function entriesOf(value: unknown): [string, unknown][] {
  return isTable(value) ? Object.entries(value) : [];
}
