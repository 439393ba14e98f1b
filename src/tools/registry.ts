import type { Route } from "../shell/types.ts";
import { ava } from "./known/ava.ts";
import { bats } from "./known/bats.ts";
import { bazel } from "./known/bazel.ts";
import { biome } from "./known/biome.ts";
import { black } from "./known/black.ts";
import { bun } from "./known/bun.ts";
import { cargo } from "./known/cargo/cargo.ts";
import { clippy } from "./known/cargo/clippy.ts";
import { nextest } from "./known/cargo/nextest.ts";
import { rustfmt } from "./known/cargo/rustfmt.ts";
import { ctest } from "./known/ctest.ts";
import { cypress } from "./known/cypress.ts";
import { dart, dartAnalyzer } from "./known/dart.ts";
import { denoCheck } from "./known/deno/check.ts";
import { denoLint } from "./known/deno/lint.ts";
import { denoTest } from "./known/deno/test.ts";
import { dotnet, dotnetBuild } from "./known/dotnet/dotnet.ts";
import { eslint } from "./known/eslint.ts";
import { flake8 } from "./known/flake8.ts";
import { go } from "./known/go/go.ts";
import { golangciLint } from "./known/go/golangci-lint.ts";
import { goVet } from "./known/go/vet.ts";
import { jest } from "./known/jest.ts";
import { jvmAnalysers } from "./known/jvm/analysers.ts";
import { gradle } from "./known/jvm/gradle.ts";
import { maven } from "./known/jvm/maven.ts";
import { minitest } from "./known/minitest.ts";
import { mix } from "./known/mix.ts";
import { mocha } from "./known/mocha.ts";
import { mypy } from "./known/mypy.ts";
import { node } from "./known/node.ts";
import { oxlint } from "./known/oxlint.ts";
import { phpunit } from "./known/phpunit.ts";
import { playwright } from "./known/playwright.ts";
import { prettier } from "./known/prettier.ts";
import { pylint } from "./known/pylint.ts";
import { pyright } from "./known/pyright.ts";
import { pytest } from "./known/pytest/pytest.ts";
import { rspec } from "./known/rspec.ts";
import { rubocop } from "./known/rubocop.ts";
import { ruff, ruffFormat } from "./known/ruff.ts";
import { standard } from "./known/standard.ts";
import { swift } from "./known/swift.ts";
import { tap } from "./known/tap.ts";
import { tsc } from "./known/tsc.ts";
import { unittest } from "./known/unittest.ts";
import { vitest } from "./known/vitest.ts";
import { xo } from "./known/xo.ts";
import type { Runner } from "./types.ts";

export const RUNNERS: Runner[] = [
  pytest,
  unittest,
  vitest,
  jest,
  mocha,
  node,
  bun,
  playwright,
  ava,
  cypress,
  denoTest,
  go,
  cargo,
  nextest,
  rspec,
  minitest,
  phpunit,
  ctest,
  maven,
  gradle,
  dotnet,
  bazel,
  mix,
  swift,
  dart,
  tap,
  bats,
  eslint,
  tsc,
  ruff,
  mypy,
  biome,
  denoLint,
  denoCheck,
  pyright,
  flake8,
  pylint,
  black,
  ruffFormat,
  prettier,
  oxlint,
  standard,
  xo,
  clippy,
  rustfmt,
  goVet,
  golangciLint,
  rubocop,
  jvmAnalysers,
  dotnetBuild,
  dartAnalyzer,
];

/** Installed dependencies, coverage output and litter: the work of no one runner. */
const COMMON_CACHES = [
  "node_modules/",
  ".pnpm-store/",
  ".turbo/",
  "**/.task/checksum/",
  "**/.task/timestamp/",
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
