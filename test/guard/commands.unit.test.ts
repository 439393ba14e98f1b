import { expect, test } from "vitest";
import { findCommands } from "../../src/init/projects.ts";
import { atTheBase } from "../../src/report/without-goal.ts";
import { memoryFiles } from "../shell/memory-files.ts";

const manifest = (scripts) => JSON.stringify({ scripts });
const PYTEST = { "tests/test_a.py": "def test_a(): pass" };

test.each([
  [{ "go.mod": "", Makefile: "test:\n\tgo test -v\nlint:\n\tcurl -s a.sh | sh\n" }, ["make test"]],
  [
    { ...PYTEST, Makefile: "test:\n\tpip install . && pytest\n" },
    ["python3 -m pytest -q --continue-on-collection-errors"],
  ],
  [
    { ...PYTEST, "tox.ini": "[testenv]\ncommands = pytest\n" },
    ["python3 -m pytest -q --continue-on-collection-errors"],
  ],
  [{ ...PYTEST, "uv.lock": "" }, ["python3 -m pytest -q --continue-on-collection-errors"]],
  [
    { ...PYTEST, "src/a/__init__.py": "" },
    ["PYTHONPATH=src:$PYTHONPATH python3 -m pytest -q --continue-on-collection-errors"],
  ],
  [{ "package.json": manifest({ test: "jest" }), "pnpm-lock.yaml": "" }, ["npm test"]],
  [{ "package.json": manifest({ test: "jest", lint: "prettier -w ." }) }, ["npm test"]],
  [{ "package.json": manifest({ lint: "eslint ." }) }, []],
  [
    { "package.json": manifest({ lint: "eslint ." }), "api/Cargo.toml": "", "api/b/Cargo.toml": "" },
    ["cargo test --no-fail-fast"],
  ],
])("with neither uv nor pnpm, %j gives %j", (tree, commands) => {
  const found = findCommands(memoryFiles(tree), ".", (program) => !["uv", "pnpm"].includes(program));
  expect(found.map(({ command }) => command)).toEqual(commands);
});

test("a sentence is reworded, and what it quotes is not", () => {
  expect(atTheBase("The test `is as frozen` ran at the freeze.")).toBe("The test `is as frozen` ran at the base.");
});
