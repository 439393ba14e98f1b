import { expect, test } from "vitest";
import { detectChecks } from "../../src/init/detect.ts";
import { diskFiles } from "../../src/repo/disk-files.ts";
import { scratchFolder, writeFiles } from "../support/project.ts";

const manifest = (scripts, rest = {}) => JSON.stringify({ scripts, ...rest });
const TEST = manifest({ test: "vitest" });

test.each([
  [
    { "package.json": manifest({ test: "jest", lint: "eslint .", typecheck: "tsc", dev: "vite" }) },
    ["npm test", "npm run lint", "npm run typecheck"],
  ],
  [{ "package.json": manifest({ test: 'echo "Error: no test specified" && exit 1', lint: "eslint --fix ." }) }, []],
  [{ "package.json": "{" }, []],
  [{ "package.json": TEST, "pnpm-lock.yaml": "" }, ["pnpm test"]],
  [{ "package.json": manifest({ test: "jest" }, { packageManager: "yarn@4.1.0" }) }, ["yarn test"]],
  [{ "package.json": TEST, "bun.lock": "" }, ["bun run test"]],
  [{ "package.json": "{}", "bun.lock": "", "a.test.ts": "" }, ["bun test"]],
  [{ "tests/test_a.py": "def test_a(): pass" }, ["python3 -m pytest -q"]],
  [{ "tests/test_a.py": "class A(unittest.TestCase): pass" }, ["python3 -m unittest discover -s tests"]],
  [
    { "pyproject.toml": "[tool.pytest.ini_options]\n[tool.ruff]", "uv.lock": "" },
    ["uv run python -m pytest -q", "uv run python -m ruff check ."],
  ],
  [{ "Cargo.toml": "[workspace]" }, ["cargo test --workspace"]],
  [{ "go.mod": "" }, ["go test ./...", "go vet ./..."]],
  [{ "go.mod": "", Makefile: "test: build\n\tgo test ./...\nlint:\n\tgo vet\n" }, ["make test", "make lint"]],
  [{ Makefile: "test := 1\n" }, []],
])("%j gives %j", (tree, commands) => {
  const folder = scratchFolder();
  writeFiles(folder, tree);
  expect(detectChecks(diskFiles(folder), ".")).toEqual(commands);
});
