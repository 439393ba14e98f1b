/** What Deno's commands have in common. */

import { parseJsonTable, valueAt } from "../../../json.ts";
import type { Folder } from "../../folder.ts";
import type { Runner } from "../../types.ts";

const SETTINGS = ["deno.json", "deno.jsonc"];

/** The given sections, and the one that hides files from every command. */
export function inDenoJson(...keys: string[]): Runner["mixed"] {
  return SETTINGS.map((file) => ({ file, keys: [...keys, "exclude", "workspace"].map((key) => [key]) }));
}

export function usesDeno(folder: Folder): boolean {
  return folder.has(...SETTINGS, "deno.lock");
}

export function hasSetting(folder: Folder, ...keys: string[]): boolean {
  return SETTINGS.some((name) => valueAt(parseJsonTable(folder.text(name)), keys) !== undefined);
}
