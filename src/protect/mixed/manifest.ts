import { isTable, parseJsonTable, type Table } from "../../json.ts";
import type { Format } from "./format.ts";
import { json } from "./tables.ts";

/** A package.json. Its list of workspaces may grow, since the work may need a new package, but not shrink. */
export const manifest: Format = {
  ...json,
  name: /^package\.json$/,
  restore(frozen, current, section, path): string | null {
    const keys = section.keys.filter(([key]) => key !== "workspaces");
    const restored = json.restore(frozen, current, { ...section, keys }, path);
    const table = restored === null ? null : parseJsonTable(restored);
    if (!table || keys.length === section.keys.length) return restored;

    const [olds, owns] = [workspacesOf(parseJsonTable(frozen)), workspacesOf(table)];
    const kept = owns.filter((pattern) => !isExclusion(pattern) || olds.includes(pattern));
    const dropped = olds.filter((pattern) => !isExclusion(pattern) && !owns.includes(pattern));
    if (dropped.length === 0 && kept.length === owns.length) return restored;
    return `${JSON.stringify({ ...table, workspaces: [...dropped, ...kept] }, null, 2)}\n`;
  },
};

function workspacesOf(table: Table | null): string[] {
  const list = isTable(table?.workspaces) ? table.workspaces.packages : table?.workspaces;
  return Array.isArray(list) ? list.filter((pattern) => typeof pattern === "string") : [];
}

function isExclusion(pattern: string): boolean {
  return pattern.startsWith("!");
}
