/** What JavaScript's tools have in common. */

import type { Runner } from "../types.ts";

export const SCRIPT_EXTENSIONS = "{js,jsx,mjs,cjs,ts,tsx,mts,cts}";
export const CONFIG_EXTENSIONS = "{js,mjs,cjs,ts,mts,cts}";

export const SCRIPT_FILES = ["js", "jsx", "mjs", "cjs", "ts", "tsx", "mts", "cts", "vue", "svelte", "astro"].map(
  (extension) => `**/*.${extension}`,
);

/** They choose the shell of a package script, and what Node loads before it. */
export const PACKAGE_MANAGER_FILES = ["**/.npmrc", "**/.yarnrc", "**/.yarnrc.yml"];
export const SNAPSHOTS = "**/__snapshots__/**";

/** Settings that name a module for a JavaScript runner to load. */
export const RUNNER_KEYS =
  `setupFiles setupFilesAfterEnv globalSetup globalTeardown runner environment reporter reporters
  snapshotSerializers projects extends plugins tsconfig configFile`.split(/\s+/);

export function emptySpecs(path: string, head = ""): NonNullable<Runner["emptyTests"]> {
  return (titles) => ({ path, text: `${head}\n${titles.map((title) => `it("${title}", () => {});\n`).join("")}` });
}
