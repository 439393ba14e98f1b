import { describe, expect, test } from "vitest";
import { joinShards } from "../../src/policy/shards/join.ts";
import { shardCommand } from "../../src/tools/shards.ts";
import { memoryFiles } from "../shell/memory-files.ts";

describe("the command for a shard", () => {
  const scripts = {
    test: "vitest run",
    both: "tsc && jest",
    covered: "jest --coverage",
    unit: "jest",
    preunit: "node seed.js",
  };
  const files = memoryFiles({
    "package.json": { scripts },
    "web/package.json": { scripts: { test: "jest" }, jest: { collectCoverage: true } },
    Makefile: "test:\n\tnpx jest\n",
  });
  const FLAGS = "--shard=2/3 --passWithNoTests";

  test.each([
    ["npx jest --ci", `npx jest --ci ${FLAGS}`],
    ["npm test", `npm test -- ${FLAGS}`],
    ["npm test -- src", `npm test -- src ${FLAGS}`],
    ["pnpm test", `pnpm test ${FLAGS}`],
    ["cd e2e && npx playwright test", "cd e2e && npx playwright test --shard=2/3 --pass-with-no-tests"],
    ["npm run both", null],
    ["npm run unit", null],
    ["npm run covered", null],
    ["cd web && npm test", null],
    ["npm test | tail", null],
    ["npm test # all", null],
    ["npx jest --shard=1/2", null],
    ["make test", null],
    ["node --test", null],
  ])("%s → %s", (command, expected) => {
    expect(shardCommand(command, ".", files, { index: 2, count: 3 })).toBe(expected);
  });
});

describe("joining shards", () => {
  function shard(statuses: Record<string, string>, more = {}) {
    const count = (wanted: string) => Object.values(statuses).filter((status) => status === wanted).length;
    const counts = { passed: count("passed"), failed: count("failed"), skipped: 0, errors: 0, warnings: null };
    const tests = Object.entries(statuses).map(([name, status]) => ({ file: "a.js", name, status }));
    return {
      ending: { kind: "exit", code: counts.failed > 0 ? 1 : 0 },
      durationMs: 1,
      tail: Object.keys(statuses).join(),
      summary: { runners: [], kind: "tests", counts, doubt: null, failures: [], failedSubtests: 0, filesChecked: null },
      report: { tests, unloaded: [], isComplete: true },
      stdout: "",
      stderr: "",
      ...more,
    } as Parameters<typeof joinShards>[0][number];
  }
  const baselineOf = (passed: number) =>
    ({ counts: { passed }, tests: { "a.js": { login: "passed", a: "passed" } } }) as never;

  test("counts add up, and a failure gives the ending and the output", () => {
    const joined = joinShards([shard({ a: "passed" }), shard({}), shard({ b: "failed" })], undefined);
    expect(joined).toMatchObject({ ending: { code: 1 }, tail: "b", summary: { counts: { passed: 1, failed: 1 } } });
  });

  test("a shard that was cut short fails the whole", () => {
    const cut = shard({}, { ending: { kind: "timeout", limitMs: 1 }, report: null });
    expect(joinShards([shard({ a: "passed" }), cut], undefined)?.ending.kind).toBe("timeout");
  });

  test("a test that ran in two shards counts once", () => {
    const shards = [shard({ login: "passed", a: "passed" }), shard({ login: "passed" })];
    expect(joinShards(shards, baselineOf(2))?.summary.counts.passed).toBe(2);
    expect(joinShards(shards, baselineOf(4))).toBeNull();
  });

  test("no pass comes of empty shards, or of one without names", () => {
    expect(joinShards([shard({}), shard({})], undefined)).toBeNull();
    expect(joinShards([shard({ a: "passed" }), shard({ b: "passed" }, { report: null })], undefined)).toBeNull();
  });
});
