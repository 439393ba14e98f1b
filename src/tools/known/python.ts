/** What Python's tools have in common. */

import type { Folder } from "../folder.ts";
import { inOneLine } from "../problems/shapes.ts";
import { pythonCandidates } from "../tasks/look-ups.ts";
import type { Runner } from "../types.ts";

export const PYTHON_FILES = ["**/*.py", "**/*.pyi"];
export const UNFORMATTED_PYTHON = { files: PYTHON_FILES, marker: /^#\s*(fmt:\s*(?:off|skip))\s*$/ };
export const wouldReformat = inOneLine(/^[Ww]ould reformat:? (.{1,300})$/, "is not formatted");

const NO_MODULE = /^\S{0,300}python[\w.]{0,10}: No module named (\w{1,100})$/m;
const OTHER_TOOLS = ["isort", "coverage", "tox", "nox", "bandit", "pip"];
const SETTINGS = ["pyproject.toml", "setup.cfg", "tox.ini", "requirements.txt", "requirements-dev.txt"];

/**
 * What Python runs at start-up, and what takes the place of a tool under `python -m`. By default only at the root:
 * deeper down, mypy.py or black.py is as a rule product code.
 */
export function pythonLoads(module: string, folder = ""): string[] {
  return [`${folder}${module}.py`, `${folder}${module}/__main__.py`, "**/sitecustomize.py", "**/usercustomize.py"];
}

export function inPyproject(...tools: string[]): Runner["mixed"][number] {
  return { file: "pyproject.toml", keys: tools.map((tool) => ["tool", tool]) };
}

/** A name without a slash may be a module's. */
export function moduleCandidates(name: string): string[] | null {
  return name.includes("/") ? null : [name, ...pythonCandidates(name, "__init__")];
}

export function settingsMention(folder: Folder, text: string): boolean {
  return SETTINGS.some((name) => folder.text(name).includes(text));
}

export function pythonTestsIn(folder: Folder): string[] {
  return folder.glob("{test_*,*_test}.py", "{src,test,tests}/**/{test_*,*_test}.py");
}

/** Whether a project's tests are all `TestCase` classes, with no sign of pytest. */
export function usesOnlyUnittest(folder: Folder): boolean {
  const tests = namesPytest(folder) ? [] : pythonTestsIn(folder).slice(0, 20);
  return tests.length > 0 && tests.every((test) => folder.text(test).includes("TestCase"));
}

export function namesPytest(folder: Folder): boolean {
  return folder.has("pytest.ini", "conftest.py") || settingsMention(folder, "pytest");
}

/** The command that runs a module in the project's own environment. */
export function asModule(folder: Folder, command: string): string {
  if (folder.inherits("uv.lock") && folder.isInstalled("uv")) return `uv run python -m ${command}`;
  if (folder.has("poetry.lock") && folder.isInstalled("poetry")) return `poetry run python -m ${command}`;
  return `${folder.has(".venv/bin/python") ? ".venv/bin/python" : "python3"} -m ${command}`;
}

/** The same for a tool that is often installed by itself, as no module of any environment. */
export function asProgram(folder: Folder, program: string, args: string): string {
  const command = asModule(folder, `${program} ${args}`);
  return command.startsWith("python3 ") && folder.isInstalled(program) ? `${program} ${args}` : command;
}

/** The same for tests. With no environment of its own, a package under `src/` is not installed, or is an older copy. */
export function asTestModule(folder: Folder, command: string): string {
  const plain = asModule(folder, command);
  const isInSrc = folder.glob("src/*/__init__.py").length > 0 && !folder.has("src/__init__.py");
  const isFound = !plain.startsWith("python3 ") || settingsMention(folder, "pythonpath");
  return isInSrc && !isFound ? `PYTHONPATH=src:$PYTHONPATH ${plain}` : plain;
}

export function emptyTestCase(titles: string[]): { path: string; text: string } {
  const methods = titles.map((title) => `    def test_${title}(self):\n        pass\n`);
  return { path: "test_work.py", text: `import unittest\n\n\nclass TestWork(unittest.TestCase):\n${methods.join("")}` };
}

/** The tool that `python -m` did not find. Any other module may be the product, which is yet to be written. */
export function missingModule(errors: string, runners: Runner[]): string | undefined {
  const name = NO_MODULE.exec(errors)?.[1];
  const isTool = runners.some((runner) => runner.name === name && runner.loads.some((glob) => /\.pyi?$/.test(glob)));
  return isTool || OTHER_TOOLS.includes(name ?? "") ? name : undefined;
}
