import { parseJsonTable, valueAt } from "../../../json.ts";
import type { Folder } from "../../folder.ts";

const LOCK_FILES = { "pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock": "bun", "bun.lockb": "bun" };
const PACKAGE_MANAGER = /^(?:npm|pnpm|yarn|bun)(?=@)/;
const SCRIPTS = ["test", "lint", "typecheck", "type-check", "check-types"];
/** npm's own placeholder, and scripts that edit files or never end. */
const NO_CHECK = /no test specified|--(?:fix|write|watch|watchAll)(?![\w=-])/;

/** The scripts by which a folder's package checks itself, as commands of its own package manager. */
export function packageChecks(folder: Folder): string[] {
  const manager = managerOf(folder);
  const names = SCRIPTS.filter((name) => hasScript(folder, name));
  // `bun test` is bun's own runner, and not the package's script.
  const commands = names.map((name) =>
    name === "test" && manager !== "bun" ? `${manager} test` : `${manager} run ${name}`,
  );
  const usesBunTest =
    manager === "bun" && !names.includes("test") && folder.glob("**/*.{test,spec}.{js,ts,tsx}").length > 0;
  return usesBunTest ? ["bun test", ...commands] : commands;
}

/** The command that builds a folder's package, if it has one. */
export function packageBuild(folder: Folder): string | null {
  return hasScript(folder, "build") ? `${managerOf(folder)} run build` : null;
}

/** npm can run the scripts of a package whose own manager is not installed. */
function managerOf(folder: Folder): string {
  const named = PACKAGE_MANAGER.exec(String(parseJsonTable(folder.text("package.json"))?.packageManager))?.[0];
  const own = named ?? Object.entries(LOCK_FILES).find(([name]) => folder.inherits(name))?.[1];
  return own && folder.isInstalled(own) ? own : "npm";
}

function hasScript(folder: Folder, name: string): boolean {
  const script = valueAt(parseJsonTable(folder.text("package.json")), ["scripts", name]);
  return typeof script === "string" && !NO_CHECK.test(script);
}
