import { parseJsonTable, valueAt } from "../../../json.ts";
import type { Folder } from "../../folder.ts";

const LOCK_FILES = { "pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock": "bun", "bun.lockb": "bun" };
const PACKAGE_MANAGER = /^(?:npm|pnpm|yarn|bun)(?=@)/;
const SCRIPTS = ["test", "lint", "typecheck", "type-check", "check-types"];
/** npm's own placeholder, and scripts that edit files or never end. */
const NO_CHECK = /no test specified|--(?:fix|write|watch|watchAll)(?![\w=-])/;

/** The scripts by which a folder's package checks itself, as commands of its own package manager. */
export function packageChecks(folder: Folder): string[] {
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
