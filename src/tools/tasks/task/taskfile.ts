import { isTable } from "../../../json.ts";
import { listAt, parseYamlTable, tableFile, textAt, textsAt, without } from "../files/tables.ts";
import type { TaskFile } from "../files/types.ts";

const ONLY_DESCRIBES = ["desc", "summary", "aliases", "label"];

export const taskfile: TaskFile = tableFile({
  id: "Task",
  parse: parseYamlTable,
  containers: ["tasks"],
  shared: (rest) => rest,
  task: (name, task) => ({
    names: [name, ...textsAt(task, "aliases")],
    needs: listAt(task, "deps").map(toLine),
    lines: commandsOf(task).map(toLine),
    frame: without(task, [...ONLY_DESCRIBES, "deps", "cmds", "cmd"]),
  }),
  commandIn: (line) => (line.startsWith("{") ? "" : line),
});

/** A task may be just one command, or a list of them. Each is text, or a table that may name another task. */
export function commandsOf(task: unknown): unknown[] {
  return isTable(task) ? [...listAt(task, "cmds"), ...listAt(task, "cmd")] : listAt(task);
}

function toLine(item: unknown): string {
  return textAt(item) ?? JSON.stringify(item);
}
