/** Globs that several tools of one language share. */

export const SCRIPT_EXTENSIONS = "{js,jsx,mjs,cjs,ts,tsx,mts,cts}";
export const CONFIG_EXTENSIONS = "{js,mjs,cjs,ts,mts,cts}";

export const SCRIPT_FILES = ["js", "jsx", "mjs", "cjs", "ts", "tsx", "mts", "cts", "vue", "svelte", "astro"].map(
  (extension) => `**/*.${extension}`,
);
export const PYTHON_FILES = ["**/*.py", "**/*.pyi"];
export const RUST_ALLOW = /^(#!?\[\s*(?:cfg_attr\([^\]]*)?\b(?:allow|expect)\s*\([^\]]*\])/;

/** They choose the shell of a package script, and what Node loads before it. */
export const PACKAGE_MANAGER_FILES = ["**/.npmrc", "**/.yarnrc", "**/.yarnrc.yml"];
export const SNAPSHOTS = "**/__snapshots__/**";

/**
 * What Python runs at start-up, and what takes the place of a tool under `python -m`. By default only at the root:
 * deeper down, mypy.py or black.py is as a rule product code.
 */
export function pythonLoads(module: string, folder = ""): string[] {
  return [`${folder}${module}.py`, `${folder}${module}/__main__.py`, "**/sitecustomize.py", "**/usercustomize.py"];
}
