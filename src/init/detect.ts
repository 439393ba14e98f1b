import { parseJsonTable, valueAt } from "../json.ts";
import type { Files } from "../repo/files.ts";
import { type Folder, folderAt } from "../tools/folder.ts";
import { RUNNERS } from "../tools/index.ts";
import { MAKEFILES } from "../tools/tasks/look-ups.ts";

const LOCK_FILES = { "pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock": "bun", "bun.lockb": "bun" };
const PACKAGE_MANAGER = /^(?:npm|pnpm|yarn|bun)(?=@)/;
const SCRIPTS = ["test", "lint", "typecheck", "type-check", "check-types"];
/** npm's own placeholder, and scripts that edit files or never end. */
const NO_CHECK = /no test specified|--(?:fix|write|watch|watchAll)(?![\w=-])/;
const MAKE_CHECKS = [["test", "check"], ["lint"]];

/** The commands by which a folder's project checks itself. */
export function detectChecks(files: Files, path: string): string[] {
  const folder = folderAt(files, path);
  const checks = [...packageScripts(folder), ...RUNNERS.flatMap((runner) => runner.detect?.(folder) ?? [])];
  const targets = makeTargets(folder);
  // A makefile's test target wraps the same tools, with the options that the project wants.
  return targets.some((target) => target !== "make lint") ? targets : [...checks, ...targets];
}

function packageScripts(folder: Folder): string[] {
  const manifest = parseJsonTable(folder.text("package.json"));
  const byLock = Object.entries(LOCK_FILES).find(([name]) => folder.inherits(name))?.[1];
  const manager = PACKAGE_MANAGER.exec(String(manifest?.packageManager))?.[0] ?? byLock ?? "npm";
  const names = SCRIPTS.filter((name) => {
    const script = valueAt(manifest, ["scripts", name]);
    return typeof script === "string" && !NO_CHECK.test(script);
  });
  // `bun test` is bun's own runner, and not the package's script.
  const commands = names.map((name) =>
    name === "test" && manager !== "bun" ? `${manager} test` : `${manager} run ${name}`,
  );
  const usesBunTest =
    manager === "bun" && !names.includes("test") && folder.glob("**/*.{test,spec}.{js,ts,tsx}").length > 0;
  return usesBunTest ? ["bun test", ...commands] : commands;
}

function makeTargets(folder: Folder): string[] {
  const makefile = MAKEFILES.map(folder.text).find(Boolean) ?? "";
  const isTarget = (name: string): boolean => new RegExp(`^${name} {0,9}:(?!=)`, "m").test(makefile);
  return MAKE_CHECKS.flatMap((names) => names.find(isTarget) ?? []).map((name) => `make ${name}`);
}
