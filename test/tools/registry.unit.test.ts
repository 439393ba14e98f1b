import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import picomatch from "picomatch";
import { expect, onTestFinished, test } from "vitest";
import { CACHES, RUNNERS, runnersNamed, runnersOn } from "../../src/tools/index.ts";
import { route } from "./support.ts";

test.each([
  ["pytest -q tests", "pytest"],
  ["unittest discover", "unittest"],
  ["vitest run", "vitest"],
  ["react-scripts test", "jest"],
  ["node --import tsx --test", "node"],
  ["bun test", "bun"],
  ["go -C api test ./...", "go"],
  ["go vet ./...", "go vet"],
  ["cargo +nightly --color never test", "cargo"],
  ["cargo clippy", "clippy"],
  ["ruff check .", "ruff"],
  ["biome ci", "biome"],
])("%s calls %s", (command, name) => {
  expect(runnersOn(route(command))).toEqual(runnersNamed([name]));
  expect(runnersNamed([name])).toHaveLength(1);
});

test.each([
  "pytest --version",
  "pytest --collect-only",
  "node app.js",
  "cargo build",
  "cargo test --no-run",
  "go build ./test",
  "bun install",
  "vitest list",
  "tsc --init",
])("%s checks nothing", (command) => {
  expect(runnersOn(route(command))).toEqual([]);
});

const isLoaded = picomatch(
  RUNNERS.flatMap(({ loads }) => loads),
  { dot: true },
);

test.each([
  "conftest.py",
  "api/tests/conftest.py",
  "pytest.py",
  ".npmrc",
  "x-1.dist-info/entry_points.txt",
  "web/tsconfig.build.json",
  ".cargo/config.toml",
  "__mocks__/fs.js",
  "src/eslint.config.mjs",
])("%s is loaded unasked", (path) => expect(isLoaded(path)).toBe(true));

test.each([
  "src/config.ts",
  "src/build.rs",
  "shop/mypy.py",
  "colours/black.py",
  "api/go.mod",
  "package.json",
  "setup.py",
])("%s is the product", (path) => expect(isLoaded(path)).toBe(false));

test("git takes caches for caches, and product code for none", () => {
  const cwd = mkdtempSync(join(tmpdir(), "goalcheck-caches-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const caches = [
    "a/node_modules/b/c.js",
    "a/__pycache__/b.pyc",
    "target/debug/a",
    "api/target/debug/a",
    "coverage/lcov.info",
    "coverage/src/a.ts.html",
    ".coverage",
    "a.egg-info/PKG-INFO",
  ];
  const product = [
    "src/coverage/index.ts",
    "coverage/report.py",
    "src/target/mod.rs",
    "build/a.js",
    "dist/a.js",
    "vendor/a.go",
    "src/venv/a.py",
    ".coveragerc",
  ];
  spawnSync("git", ["init", "-q"], { cwd });
  writeFileSync(join(cwd, ".gitignore"), CACHES.join("\n"));
  const { stdout } = spawnSync("git", ["-c", "core.excludesFile=", "check-ignore", ...caches, ...product], {
    cwd,
    encoding: "utf8",
  });
  expect(stdout.trim().split("\n")).toEqual(caches);
});
