import { expect, test } from "vitest";
import { restoreSection } from "../../src/protect/mixed/index.ts";
import { profileFor } from "../../src/protect/profile.ts";
import { roleFinder } from "../../src/protect/roles.ts";
import { runnersOn } from "../../src/tools/index.ts";
import { traceRoute } from "../../src/tools/tasks/trace.ts";
import { memoryFiles } from "../shell/memory-files.ts";
import "../source/support.ts";

function profileOf(command: string, texts: Record<string, string> = {}) {
  const [files, paths] = [memoryFiles(texts), Object.keys(texts)];
  const route = traceRoute(command, ".", files);
  return profileFor({ route, runners: runnersOn(route), reported: [], paths, files });
}

function guarded(command: string, texts: Record<string, string>) {
  const findRole = roleFinder(profileOf(command, texts));
  return Object.keys(texts).filter((path) => findRole(path).role !== "product");
}

test.each([
  ["pytest", "tests/test_a.py", "test", "it is named like a test"],
  ["pytest", "tests/cases.json", "test-data", "it is in a test folder"],
  ["pytest", "pytest.ini", "setting", "a tool of the command loads it unasked"],
  ["pytest", "pyproject.toml", "setting", "the command reads a section of it"],
  ["cargo test", "src/lib.rs", "test", "it may hold tests beside the product's code"],
  ["ruff check .", ".gitignore", "setting", "the linter skips what git ignores"],
  ["./app", "expected.txt", "test-data", "it is named like an expected output"],
])("to `%s`, %s is a %s because %s", (command, path, role, why) => {
  expect(roleFinder(profileOf(command))(path)).toMatchObject({ role, why });
});

test.each(["include/expected.hpp", "expected.hxx", "include/tl/expected", "Expected.hs", "public/golden-gate.png"])(
  "%s is no expected output",
  (path) => expect(roleFinder(profileOf("./app"))(path).role).toBe("product"),
);

test.each([
  ["sbt test", "unknown-tests"],
  ["runtests", "unknown-tests"],
  ["fetch latest", "product"],
  ["app enter-contest", "product"],
])("`%s` is of the kind %s", (command, kind) => expect(profileOf(command).kind).toBe(kind));

test.each(["prettier -w .", "gofmt -w .", "ruff format", "ruff check --fix", "cargo fmt", "black .", "mix format"])(
  "`%s` rewrites sources",
  (command) => expect(profileOf(command).rewritesSources).toBe(true),
);

test.each(["wc -w a.md", "grep -w format a", "curl -w x a", "ruff format --check", "cargo fmt --check", "gofmt -l ."])(
  "`%s` rewrites nothing",
  (command) => expect(profileOf(command).rewritesSources).toBe(false),
);

const IN_SOURCE = {
  "src/a.ts": "export const a = 1;\nif (import.meta.vitest) { it('a', () => {}); }\n",
  "src/b.ts": "",
};

test("in-source tests are guarded where the settings run them", () => {
  const settings = { "vite.config.ts": "export default { test: { includeSource: ['src/*.ts'] } }" };
  expect(guarded("vitest run", { ...IN_SOURCE, ...settings })).toEqual(["src/a.ts", "vite.config.ts"]);
  expect(guarded("vitest run", IN_SOURCE)).toEqual([]);
});

test("a source with tests in it is not brought back once it has moved", () => {
  expect(restoreSection("src/a.ts", IN_SOURCE["src/a.ts"], null, { keys: [], targets: [] })).toBeNull();
});

test.each([
  ["a helper with tests of its own", "src/testUtils.js", { "src/testUtils.test.js": "require('./testUtils')" }],
  ["a helper that is published", "src/testUtils.js", { "package.json": '{"main":"./src/testUtils.js"}' }],
  ["a module of assertions that uses no tool of tests", "src/assert.js", {}],
  [
    "assertions that the product uses too",
    "src/assert.js",
    { "src/assert.js": 'require("node:assert")', "src/main.js": 'require("./assert")' },
  ],
  ["data with no telling name", "src/en.json", {}],
  ["a module named for its subject", "src/cases.js", {}],
])("%s is product code", (_, path, more) => {
  const texts = { [path]: "", "test/a.test.js": `require("../${path}")`, ...more };
  expect(guarded("node --test", texts)).not.toContain(path);
});

test.each([
  ["node --test", "lib/assertions.js", 'require("node:assert")', { "test/a.test.js": 'require("../lib/assertions")' }],
  [
    "pytest",
    "pkg/asserts.py",
    "def same(a, b):\n    assert a == b",
    { "tests/test_a.py": "from pkg.asserts import same" },
  ],
  ["go test ./...", "internal/check/equal.go", 'import "testing"', { "a_test.go": 'import "a/internal/check"' }],
])("%s guards the project's own assertions in %s", (command, path, text, tests) => {
  expect(guarded(command, { [path]: text, ...tests })).toContain(path);
});
