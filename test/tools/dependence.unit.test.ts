import { expect, test } from "vitest";
import { foldersNamedIn, isAboutTheCaller, onlyChecks } from "../../src/tools/dependence.ts";
import { traceRoute } from "../../src/tools/tasks/trace.ts";
import { memoryFiles } from "../shell/memory-files.ts";

const files = memoryFiles({
  "package.json": JSON.stringify({ scripts: { test: "vitest run", e2e: "node seed.js && vitest run" } }),
  "seed.js": "",
});

test.each([
  ["npm test", true],
  ["ruff check . && python3 -m pytest -q 2>&1 | tail -5", true],
  ["cd web && npx jest --outputFile=../report.json", true],
  ["go test ./...", true],
  ["npm run e2e", false],
  ["npm test && curl localhost:3000", false],
  ["pytest && tail -1 ../service", false],
  ["pytest && grep up $HOME/service", false],
  ["pytest --config=/etc/pytest.ini", false],
  ["pytest --base-url https://example.com", false],
  ["poetry run pytest", false],
  ["docker compose run app pytest", false],
  ["echo ok", false],
])("%s only checks: %s", (command, expected) => {
  expect(onlyChecks(traceRoute(command, ".", files), false)).toBe(expected);
});

test("the project's own environment is where poetry looks", () => {
  expect(onlyChecks(traceRoute("poetry run pytest", ".", files), true)).toBe(true);
});

test("folders beside the project are read from manifests", () => {
  expect(foldersNamedIn('a = { path = "../a" }\nb = { path = "crates/b" }')).toEqual(["../a"]);
  expect(foldersNamedIn("// a note\nreplace x.org/a => ../a\nuse (\n\t/src/b\n\t./c\n)")).toEqual(["../a", "/src/b"]);
});

test("what a host says of itself is told from what tests may read", () => {
  const names = ["CLAUDE_PROJECT_DIR", "GIT_AUTHOR_DATE", "SHLVL", "GEMINI_API_KEY", "CODEX_API_KEY", "NODE_ENV", "TZ"];
  expect(names.filter(isAboutTheCaller)).toEqual(["CLAUDE_PROJECT_DIR", "GIT_AUTHOR_DATE", "SHLVL"]);
});
