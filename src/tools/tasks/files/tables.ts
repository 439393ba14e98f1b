/** Task files in JSON or YAML. */

import { parse } from "yaml";
import { isTable, type Table, valueAt } from "../../../json.ts";
import { type Entry, sharedEntry, type TaskFile } from "./types.ts";

interface Layout extends Omit<TaskFile, "read" | "write"> {
  parse(text: string): Table | null;
  /** The keys under which the tasks may stand. The first that is there counts. */
  containers: [string, ...string[]];
  /** What counts of the rest of the file. */
  shared(rest: Table): unknown;
  task(name: string, value: unknown): Pick<Entry, "names" | "needs" | "lines"> & { frame: unknown };
}

/** It is written back as JSON, which is YAML too. */
export function tableFile({ parse, containers, shared, task, ...rules }: Layout): TaskFile {
  return {
    ...rules,
    read(text) {
      const table = text.trim() === "" ? {} : parse(text);
      if (!table) return null;
      const container = containers.find((key) => key in table) ?? containers[0];
      const rest = without(table, [container]);
      const tasks = Object.entries(tableAt(table, container)).map(([name, value]) => {
        const entry = task(name, value);
        return { ...entry, frame: JSON.stringify(entry.frame), text: JSON.stringify([name, value]) };
      });
      return [sharedEntry(JSON.stringify(shared(rest)), JSON.stringify([container, rest])), ...tasks];
    },
    write(entries) {
      const [[container, rest], ...tasks] = entries.map(({ text }) => JSON.parse(text));
      const table = tasks.length > 0 ? { ...rest, [container]: Object.fromEntries(tasks) } : rest;
      return `${JSON.stringify(table, null, 2)}\n`;
    },
  };
}

export function parseYamlTable(text: string): Table | null {
  try {
    // The way through JSON refuses an anchor that holds itself.
    const value: unknown = JSON.parse(JSON.stringify(parse(text, { merge: true, logLevel: "error" })));
    return isTable(value) ? value : null;
  } catch {
    return null;
  }
}

/** Empty where there is no table. */
export function tableAt(value: unknown, ...keys: string[]): Table {
  const found = valueAt(value, keys);
  return isTable(found) ? found : {};
}

/** A single value counts as a list of one. */
export function listAt(value: unknown, ...keys: string[]): unknown[] {
  return [valueAt(value, keys) ?? []].flat();
}

export function textAt(value: unknown, ...keys: string[]): string | undefined {
  const found = valueAt(value, keys);
  return typeof found === "string" ? found : undefined;
}

export function textsAt(value: unknown, ...keys: string[]): string[] {
  return listAt(value, ...keys).filter((item) => typeof item === "string");
}

export function without(value: unknown, keys: string[]): Table {
  return Object.fromEntries(Object.entries(tableAt(value)).filter(([key]) => !keys.includes(key)));
}

export function only(value: unknown, keys: string[]): Table {
  return Object.fromEntries(keys.map((key) => [key, valueAt(value, [key])]));
}
