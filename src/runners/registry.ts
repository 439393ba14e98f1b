import type { Route } from "../route/types.ts";
import { bats } from "./tools/bats.ts";
import { biome } from "./tools/biome.ts";
import { bun } from "./tools/bun.ts";
import { cargo } from "./tools/cargo.ts";
import { CHECKERS } from "./tools/checkers.ts";
import { ctest } from "./tools/ctest.ts";
import { eslint } from "./tools/eslint.ts";
import { go } from "./tools/go.ts";
import { jest } from "./tools/jest.ts";
import { mocha } from "./tools/mocha.ts";
import { mypy } from "./tools/mypy.ts";
import { node } from "./tools/node.ts";
import { phpunit } from "./tools/phpunit.ts";
import { pytest } from "./tools/pytest.ts";
import { rspec } from "./tools/rspec.ts";
import { ruff } from "./tools/ruff.ts";
import { tap } from "./tools/tap.ts";
import { tsc } from "./tools/tsc.ts";
import { unittest } from "./tools/unittest.ts";
import { vitest } from "./tools/vitest.ts";
import type { Runner } from "./types.ts";

export const RUNNERS: Runner[] = [
  pytest,
  unittest,
  vitest,
  jest,
  mocha,
  node,
  bun,
  go,
  cargo,
  rspec,
  phpunit,
  ctest,
  tap,
  bats,
  eslint,
  tsc,
  ruff,
  mypy,
  biome,
  ...CHECKERS,
];

/** Installed dependencies, coverage output and litter: the work of no one runner. */
const COMMON_CACHES = [
  "node_modules/",
  ".pnpm-store/",
  ".turbo/",
  "**/.nx/cache/",
  "**/.nx/workspace-data/",
  ".venv/",
  "/venv/",
  ".tox/",
  ".nox/",
  "*.egg-info/",
  ".coverage",
  ".coverage.*",
  "coverage.xml",
  "htmlcov/",
  ".nyc_output/",
  "lcov.info",
  "lcov-report/",
  // A folder named coverage can hold product code, so only what the reporters write there is named.
  "**/coverage/tmp/",
  "**/coverage/.tmp/",
  "/coverage/**/*.html",
  "**/coverage/coverage-*.json",
  "**/coverage/clover.xml",
  "**/coverage/cobertura-coverage.xml",
  "**/coverage/.*.json",
  ...[
    "base.css",
    "prettify.css",
    "prettify.js",
    "sorter.js",
    "block-navigation.js",
    "favicon.png",
    "sort-arrow-sprite.png",
  ].map((file) => `**/coverage/${file}`),
  "npm-debug.log*",
  ".DS_Store",
  "Thumbs.db",
];

/** Gitignore patterns for what tools leave in a tree. None of them names a place where product code is kept. */
export const CACHES: string[] = [...new Set([...COMMON_CACHES, ...RUNNERS.flatMap(({ caches }) => caches)])];

export function runnersOn(route: Route): Runner[] {
  return RUNNERS.filter((runner) => route.calls.some(runner.isCalledBy));
}

export function runnersNamed(names: string[]): Runner[] {
  return RUNNERS.filter(({ name }) => names.includes(name));
}
