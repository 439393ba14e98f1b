import { posix } from "node:path";
import { type Files, readText } from "../repo/files.ts";
import { escapeGlob } from "../repo/patterns.ts";
import { parseJsonTable, valueAt } from "../shell/json.ts";
import { MAKEFILES } from "../shell/paths.ts";

/** One folder of a project. */
interface Folder {
  has(...names: string[]): boolean;
  /** Empty for a file that is absent. */
  text(name: string): string;
  glob(...patterns: string[]): string[];
  /** The folder or one above it has the file, as a workspace has its lock file. */
  inherits(name: string): boolean;
}

const LOCK_FILES = { "pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock": "bun", "bun.lockb": "bun" };
const PACKAGE_MANAGER = /^(?:npm|pnpm|yarn|bun)(?=@)/;
const SCRIPTS = ["test", "lint", "typecheck", "type-check", "check-types"];
/** npm's own placeholder, and scripts that edit files or never end. */
const NO_CHECK = /no test specified|--(?:fix|write|watch|watchAll)(?![\w=-])/;
const PYTHON_SETTINGS = ["pyproject.toml", "setup.cfg", "tox.ini", "requirements.txt", "requirements-dev.txt"];
const MAKE_CHECKS = [["test", "check"], ["lint"]];

const ECOSYSTEMS = [packageScripts, python, cargo, go];

/** The commands by which a folder's project checks itself. */
export function detectChecks(files: Files, path: string): string[] {
  const folder = folderAt(files, path);
  const checks = ECOSYSTEMS.flatMap((detect) => detect(folder));
  const targets = makeTargets(folder);
  // A makefile's test target wraps the same tools, with the options that the project wants.
  return targets.some((target) => target !== "make lint") ? targets : [...checks, ...targets];
}

function folderAt(files: Files, path: string): Folder {
  const has = (name: string): boolean => files.kind(posix.join(path, name)) !== null;
  return {
    has: (...names) => names.some(has),
    text: (name) => readText(files, posix.join(path, name)) ?? "",
    glob: (...patterns) =>
      files
        .glob(patterns.map((pattern) => posix.join(escapeGlob(path), pattern)))
        .map((file) => posix.relative(path, file)),
    inherits: (name) => has(name) || (path !== "." && folderAt(files, posix.dirname(path)).inherits(name)),
  };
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

function python(folder: Folder): string[] {
  const settings = PYTHON_SETTINGS.map(folder.text).join("\n");
  const tests = folder.glob("{test_*,*_test}.py", "{src,test,tests}/**/{test_*,*_test}.py");
  const namesPytest = folder.has("pytest.ini", "conftest.py") || settings.includes("pytest");
  const isUnittest =
    !namesPytest && tests.length > 0 && tests.slice(0, 20).every((test) => folder.text(test).includes("TestCase"));
  const start = posix.dirname(tests[0] ?? ".");
  const unittest =
    start === "." || folder.has(`${start}/__init__.py`) ? "unittest" : `unittest discover -s ${start.split("/")[0]}`;
  const launcher = pythonLauncher(folder);
  return [
    isUnittest ? `${launcher} ${unittest}` : (namesPytest || tests.length > 0) && `${launcher} pytest -q`,
    (folder.has("ruff.toml", ".ruff.toml") || settings.includes("[tool.ruff")) && `${launcher} ruff check .`,
    (folder.has("mypy.ini") || settings.includes("[tool.mypy")) && `${launcher} mypy .`,
  ].filter((command) => command !== false);
}

function pythonLauncher(folder: Folder): string {
  if (folder.inherits("uv.lock")) return "uv run python -m";
  if (folder.has("poetry.lock")) return "poetry run python -m";
  return folder.has(".venv/bin/python") ? ".venv/bin/python -m" : "python3 -m";
}

function cargo(folder: Folder): string[] {
  if (!folder.has("Cargo.toml")) return [];
  return [folder.text("Cargo.toml").includes("[workspace]") ? "cargo test --workspace" : "cargo test"];
}

function go(folder: Folder): string[] {
  return folder.has("go.mod") ? ["go test ./...", "go vet ./..."] : [];
}

function makeTargets(folder: Folder): string[] {
  const makefile = MAKEFILES.map(folder.text).find(Boolean) ?? "";
  const isTarget = (name: string): boolean => new RegExp(`^${name} {0,9}:(?!=)`, "m").test(makefile);
  return MAKE_CHECKS.flatMap((names) => names.find(isTarget) ?? []).map((name) => `make ${name}`);
}
