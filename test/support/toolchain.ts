import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";

/** Where .ci/install puts the runners and linters that tests start. */
const TOOLS =
  process.env.GOALCHECK_TOOLS ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "goalcheck-tools");

/** Holds jest, mocha, tape, eslint, husky and lefthook. */
export const TOOL_MODULES = join(TOOLS, "node/node_modules");

/** Holds pytest-xdist and coverage, for PYTHONPATH. */
export const PYTEST_PLUGINS = join(TOOLS, "pytest-plugins");

const folders = [join(TOOLS, "bin"), join(TOOL_MODULES, ".bin"), ...(process.env.PATH ?? "").split(delimiter)];

// Importing this file is enough for a test's commands to find the tools.
process.env.PATH = [...new Set(folders.filter(existsSync))].join(delimiter);

/**
 * Whether programs on PATH, or absolute paths, are there: `test.runIf(has("go"))`.
 * Under GOALCHECK_REQUIRE_TOOLS=1 a missing one is an error, so that CI never skips.
 */
export function has(...tools: string[]): boolean {
  const missing = tools.filter((tool) =>
    tool.startsWith("/") ? !existsSync(tool) : !folders.some((folder) => existsSync(join(folder, tool))),
  );
  if (missing.length > 0 && process.env.GOALCHECK_REQUIRE_TOOLS === "1") {
    throw new Error(`Missing: ${missing.join(", ")}. Run .ci/install.`);
  }
  return missing.length === 0;
}
