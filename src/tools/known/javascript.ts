/** What JavaScript's tools have in common. */

import { parseJsonTable, valueAt } from "../../json.ts";
import type { Folder } from "../folder.ts";
import type { Runner } from "../types.ts";

export const SCRIPT_EXTENSIONS = "{js,jsx,mjs,cjs,ts,tsx,mts,cts}";
export const CONFIG_EXTENSIONS = "{js,mjs,cjs,ts,mts,cts}";

export const SCRIPT_FILES = ["js", "jsx", "mjs", "cjs", "ts", "tsx", "mts", "cts", "vue", "svelte", "astro"].map(
  (extension) => `**/*.${extension}`,
);

/** They choose the shell of a package script, and what Node loads before it. */
export const PACKAGE_MANAGER_FILES = ["**/.npmrc", "**/.yarnrc", "**/.yarnrc.yml"];
export const COVERAGE_FILES = ["**/.{nyc,c8}rc", "**/.{nyc,c8}rc.*"];
export const SNAPSHOTS = "**/__snapshots__/**";

/** Settings that name a module for a JavaScript runner to load. */
export const RUNNER_KEYS =
  `setupFiles setupFilesAfterEnv globalSetup globalTeardown runner environment reporter reporters
  snapshotSerializers projects extends plugins tsconfig configFile`.split(/\s+/);

export function emptySpecs(path: string, head = ""): NonNullable<Runner["emptyTests"]> {
  return (titles) => ({ path, text: `${head}\n${titles.map((title) => `it("${title}", () => {});\n`).join("")}` });
}

export function dependsOn(folder: Folder, name: string): boolean {
  const manifest = parseJsonTable(folder.text("package.json"));
  return ["dependencies", "devDependencies"].some((list) => valueAt(manifest, [list, name]) !== undefined);
}

/** The runner's own command, for a package with no `test` script. One that has a script says there what its tests are. */
export function unlessScripted(folder: Folder, command: string): string[] {
  const script = valueAt(parseJsonTable(folder.text("package.json")), ["scripts", "test"]);
  return typeof script === "string" && !script.includes("no test specified") ? [] : [command];
}
