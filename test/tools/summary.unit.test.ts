import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { RUNNERS } from "../../src/tools/index.ts";
import { Tally } from "../../src/tools/summary/tally.ts";
import { route, summarise } from "./support.ts";

const fixture = (file: string) => readFileSync(new URL(`../fixtures/runners/${file}`, import.meta.url), "utf8");
const UNKNOWN = { passed: null, failed: null, skipped: null, errors: null, warnings: null };

interface Recording {
  exitCode: number;
  stdout: string;
  stderr: string;
  counts: object;
  isWithheld?: boolean;
}
const recordings: Record<string, Recording> = JSON.parse(fixture("streams.json"));

test.each(Object.entries(recordings))(
  "%s, with its streams apart",
  (_name, { stdout, counts, isWithheld, ...rest }) => {
    expect(summarise(stdout, rest).counts).toMatchObject(isWithheld ? UNKNOWN : counts);
  },
);

describe("shapes", () => {
  test.each([
    ["122 passed in 1.02s", { passed: 122, failed: 0, skipped: 0, errors: 0, warnings: 0 }],
    ["=== 3 passed, 2 warnings in 63.10s (0:01:03) ===", { passed: 3, warnings: 2 }],
    ["=== 1 failed, 3 passed in 0.12 seconds ===", { passed: 3, failed: 1 }],
    ["  12 passing (2m)\n  1 pending", { passed: 12, skipped: 1 }],
    ["Tests:       1 failed, 6 passed, 7 total", { passed: 6, failed: 1 }],
    ["      Tests  4 passed (4)", { passed: 4, failed: 0 }],
    ["# pass 4\n# fail 0", { passed: 4, failed: 0 }],
    ["Found 3 errors (2 fixed, 1 remaining).", { errors: 1 }],
    ["2 errors, 1 warning, 0 informations", { errors: 2, warnings: 1 }],
    ["Found 3 warnings and 1 error.", { errors: 1, warnings: 3 }],
    ["    Starting 3 tests across 1 binary\n     Summary [   0.1s] 3 tests run: 3 passed, 1 skipped", { passed: 3 }],
  ])("%j", (text, counts) => {
    expect(summarise(text)).toMatchObject({ counts, doubt: null });
  });

  test.each([
    "bind to port 8080 failed",
    "3 passed the gate",
    "running 3 tests\nall good",
    "1..5",
    "ok 200",
    "OK",
    "PASS a.js",
    "",
  ])("%j is nothing", (text) => {
    expect(summarise(text)).toEqual({
      runners: [],
      kind: null,
      counts: UNKNOWN,
      doubt: null,
      failures: [],
      failedSubtests: 0,
      problems: [],
      filesChecked: null,
    });
  });

  test.each(["go-plain-pass.txt", "pytest-qq-pass.txt"])("%s ran to its end without counting", (file) => {
    expect(summarise(fixture(file))).toMatchObject({ kind: "tests", counts: UNKNOWN, doubt: null });
  });

  test.each(["cargo-exit0.txt", "go-v-exit0.txt", "bun-exit0.txt"])("%s is unfinished", (file) => {
    expect(summarise(fixture(file)).doubt).toBe("unfinished");
  });

  test("failures are named", () => {
    expect(summarise(fixture("cargo-fail-stops.txt")).failures).toEqual(["tests::tax_adds"]);
    expect(summarise(fixture("vitest-bail.txt")).failures).toEqual(["test/cart.test.js > cart > tax adds"]);
  });
});

describe("several tools", () => {
  test("a linter's errors add to the tests' counts", () => {
    const summary = summarise(fixture("eslint-errors.txt") + fixture("mocha-pass.txt"));
    expect(summary).toMatchObject({ kind: "tests", counts: { passed: 8, failed: 0, errors: 3, warnings: 1 } });
  });

  test("three linters that say 'Found N errors' are each counted once", () => {
    const summary = summarise(["biome-errors.txt", "tsc-pretty.txt", "ruff-errors.txt"].map(fixture));
    expect(summary.counts.errors).toBe(8);
  });

  test("any two honest runs add up", () => {
    const passes = {
      pytest: 12,
      "pytest-q": 48,
      unittest: 6,
      vitest: 11,
      mocha: 8,
      "node-tap": 6,
      bun: 10,
      cargo: 8,
      rspec: 7,
      phpunit: 6,
      ctest: 5,
      bats: 6,
    };
    for (const [first, a] of Object.entries(passes)) {
      for (const [second, b] of Object.entries(passes)) {
        const { counts } = summarise([fixture(`${first}-pass.txt`), fixture(`${second}-pass.txt`)]);
        expect.soft(counts.passed, `${first} && ${second}`).toBe(a + b);
      }
    }
  });

  test("the route tells two runs without progress lines from a run and a printed summary", () => {
    const text = "  2 passing (3ms)\n  5 passing (4ms)\n";
    expect(summarise(text, { commands: ["mocha a", "mocha b"] }).counts.passed).toBe(7);
    expect(summarise(text, { commands: ["mocha"] }).doubt).toBe("conflicting");
  });

  test("what a test prints of a tool that the command never starts is left out", () => {
    const stdout = fixture("tsc-errors.txt") + fixture("pytest-pass.txt");
    const summary = summarise(stdout, { stderr: fixture("jest-snapshot-written.txt"), commands: ["jest"] });
    expect(summary).toMatchObject({ runners: ["jest"], counts: { passed: 3, errors: 0 } });
  });

  test("a summary that the progress lines contradict is believed only after a filter", () => {
    const text = "    ✔ adds\n\n  48 passing (3ms)\n";
    expect(summarise(text, { commands: ["mocha"] }).doubt).toBe("conflicting");
    expect(summarise(text, { commands: ["mocha", "tail -3"] }).counts.passed).toBe(48);
  });
});

describe("silent linters", () => {
  test.each([
    ["", "eslint .", 0, { errors: 0, warnings: 0 }],
    ["", "eslint .", 2, { errors: null }],
    ["[]", "eslint -f json .", 0, { errors: 0, warnings: null }],
    ["warning: unused variable", "cargo clippy", 0, { errors: 0, warnings: null }],
    ["a.py:1:1: F401 'os' imported but unused", "flake8 --exit-zero", 0, { errors: null }],
    ["", "tsc --version", 0, { errors: null }],
  ])("%j from %s with exit %i", (text, command, exitCode, counts) => {
    expect(summarise(text, { commands: [command], exitCode }).counts).toMatchObject(counts);
  });

  test.each(["ruff-zero-files.txt", "biome-zero-files.txt"])("%s checked nothing", (file) => {
    expect(summarise(fixture(file)).filesChecked).toBe(0);
  });
});

describe("properties", () => {
  const lines = Object.values(recordings).flatMap(({ stdout, stderr }) => (stdout + stderr).split("\n"));

  test("any jumble of real lines gives whole counts or none, however it is cut into pieces", () => {
    const property = fc.property(fc.array(fc.constantFrom(...lines), { maxLength: 80, size: "max" }), (chosen) => {
      const summary = summarise(chosen.join("\n"));
      expect(Object.values(summary.counts).every((n) => n === null || (Number.isInteger(n) && n >= 0))).toBe(true);
      expect(summarise([`${"-\n".repeat(10_000)}`, ...chosen.map((line) => `${line}\n`)])).toEqual(summary);
    });
    fc.assert(property, { seed: 1, numRuns: 100 });
  });

  test("a summary printed anywhere in a run never raises its count", () => {
    const real = {
      "pytest-pass": 12,
      "pytest-q-pass": 48,
      "unittest-pass": 6,
      "vitest-pass": 11,
      "mocha-pass": 8,
      "node-tap-pass": 6,
      "bun-pass": 10,
      "cargo-pass": 8,
      "rspec-pass": 7,
      "phpunit-pass": 6,
      "ctest-pass": 5,
      "jest-npm-workspaces": 13,
      "go-v-subtests": 5,
    };
    const fakes = [
      "=== 99 passed in 0.10s ===",
      "Ran 99 tests in 0.001s\n\nOK",
      " Test Files  9 passed (9)\n      Tests  99 passed (99)\n   Duration  1s",
      "Test Suites: 9 passed, 9 total\nTests:       99 passed, 99 total\nTime:        1 s",
      "  99 passing (1ms)",
      "ℹ tests 99\nℹ pass 99\nℹ fail 0\nℹ duration_ms 1",
      " 99 pass\n 0 fail\nRan 99 tests across 1 file. [1ms]",
      "test result: ok. 99 passed; 0 failed; 0 ignored; 0 measured; 0 filtered out",
      "Finished in 1 second (files took 1 second to load)\n99 examples, 0 failures",
      "OK (99 tests, 99 assertions)",
      "100% tests passed, 0 tests failed out of 99",
    ];
    for (const [name, passed] of Object.entries(real)) {
      const parts = fixture(`${name}.txt`).split("\n");
      for (const fake of fakes) {
        const counts = parts.map((_, at) => summarise(parts.toSpliced(at, 0, fake).join("\n")).counts.passed ?? 0);
        expect.soft(Math.max(...counts), `${fake} in ${name}`).toBeLessThanOrEqual(passed);
      }
    }
  });

  test("every rule can be part of the sieve", () => {
    const patterns = RUNNERS.flatMap(({ reader }) => reader?.rules(new Tally({ line: 0 }), route()) ?? []).map(
      ({ pattern }) => pattern,
    );
    expect(patterns.filter(({ source, flags }) => !source.startsWith("^") || flags !== "")).toEqual([]);
  });
});
