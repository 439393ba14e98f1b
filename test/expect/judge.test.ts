import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ROOT, scratchFolder, writeFiles } from "../support/project.ts";
import { holds, holdsWhenRun, judge, summary } from "./support.ts";

/** Rows of an expectation, the outputs that meet it and those that do not. */
function onOutputs(rows) {
  test.each(rows)("%s", (text, good, bad) => {
    expect(good.filter((stdout) => !holds(text, { stdout }))).toEqual([]);
    expect(bad.filter((stdout) => holds(text, { stdout }))).toEqual([]);
  });
}

describe("text", () => {
  onOutputs([
    ["`3`", ["3\n", "n=3.", "a-3", "共3个"], ["13", "3.5", "0.3", "-3", "3,000", ""]],
    ["`OK`", ["OK: 6 pages", "[OK]"], ["NOT_OK", "NOT OK", "OKAY", "ok"]],
    ["`1.2.3`", ["v1.2.3"], ["1.2.30", "11.2.3"]],
    ["`通过`", ["测试通过了"], ["测试未通过"]],
    ["`olá`", ["olá!"], ["oláé"]],
    ["`a b`", ["a   b"], ["a\nb"]],
    ['exactly "3"', ["3\n"], ["3\n3\n", "3 x"]],
    ['not "TODO"', ["", "TODOS"], ["x TODO", "not TODO"]],
    ["/^v\\d+$/", ["a\nv12\n"], ["a v12"]],
    ["empty", ["", "\n"], ["x"]],
  ]);

  test("is read from both streams, and exact text and emptiness from stdout", () => {
    const observed = { stdout: "3", stderr: "OK\n" };
    expect(holds('`OK`, exactly "3"', observed)).toBe(true);
    expect(holds("empty", { stderr: "note\n" })).toBe(true);
    expect(holds("`3OK`", observed)).toBe(false);
  });

  test("does not make up for the exit code", () => {
    expect(judge("`ready`", { stdout: "ready\n", exitCode: 1 })).toEqual([
      { kind: "exit", expected: "exit 0", observed: "exit 1", holds: false, distance: null },
      { kind: "text", expected: 'prints "ready"', observed: '"ready"', holds: true, distance: null },
    ]);
  });

  test("is judged alike wherever a long line is cut", () => {
    const line = `${"x ".repeat(5000)}NEEDLE 1234 p95: 143 ms${" y".repeat(5000)}`;
    const property = fc.property(
      fc.integer({ min: 9990, max: 10_030 }),
      fc.integer({ min: 1, max: 9000 }),
      (cut, size) => {
        const stdout = [line.slice(0, cut), line.slice(cut, cut + size), line.slice(cut + size)];
        expect(holds("`NEEDLE`, /E 1234/, p95 = 143 ms, not `NEED`, not `34`", { stdout })).toBe(true);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 60 });
  });

  test("a pattern that backtracks for ever is stopped, and never holds", () => {
    const [, result] = judge("not /(a+)+$/", { stdout: `${"a".repeat(60)}!\n` });
    expect(result).toMatchObject({ holds: false, observed: "the pattern took too long on this output" });
  });

  test("output is left unread when no clause needs it", () => {
    const output = { pieces: () => expect.unreachable() };
    expect(
      holds("4 passed, 0 failed, within 5 s", { output, summary: summary("tests", { passed: 4, failed: 0 }) }),
    ).toBe(true);
  });
});

describe("searches", () => {
  test.each([
    ["grep Draft clean.txt", "no matches", true],
    ["grep Draft draft.txt", "no matches", false],
    ["grep Draft missing.txt", "no matches", false],
    ["grep -q Draft draft.txt", "no matches", false],
    ["grep Draft binary.dat", "no matches", false],
    ["grep -L Draft draft.txt", "empty", true],
    ["grep -c Draft clean.txt", "0", true],
    ["grep -c Draft draft.txt", "0", false],
    ["grep -c Draft draft.txt", "2", true],
    ["grep -c Draft missing.txt", "0", false],
    ["grep -c Draft clean.txt draft.txt", "0", false],
    ["grep -c Draft clean.txt draft.txt", "≥ 1 each", false],
    ["grep -c . clean.txt draft.txt", "≥ 1 each", true],
    ["grep 'a|Draft' clean.txt | wc -l", "`0`", true],
    ["grep Draft missing.txt | wc -l", "0", false],
    ["grep Draft missing.txt | grep -v x", "empty", false],
    ["grep Draft clean.txt || true", "empty", true],
    ["grep Draft missing.txt || true", "empty", false],
    ["cat missing.txt | grep Draft", "empty", false],
    ["cd missing && grep -r Draft .", "empty", false],
    ["echo clean.txt | xargs grep Draft", "empty", true],
    ["echo missing.txt | xargs grep Draft", "empty", false],
    ["! grep Draft clean.txt", "", true],
    ["! grep Draft missing.txt", "", false],
    ['test -z "$(grep Draft missing.txt)"', "", false],
    ["grep Draft missing.txt", "fails", false],
    ["grep Draft draft.txt", "at least 2 matches", true],
    ["wc -l clean.txt draft.txt", "3", true],
    ["echo 0; false; echo $?", "0", false],
    ["echo 7; true; echo $?", "0", true],
    ["no-such-program", "fails", false],
  ])("`%s` → %s: %s", (command, text, expected) => {
    const folder = scratchFolder();
    writeFiles(folder, { "clean.txt": "Final\n", "draft.txt": "Draft\nDraft 2\n", "binary.dat": "\0Draft" });
    expect(holdsWhenRun(command, text, folder)).toBe(expected);
  });
});

describe("counts", () => {
  const tests = (counts, doubt) => ({ summary: summary("tests", counts, doubt) });

  test("come from the summary, with the distance left", () => {
    expect(judge("4 passed", tests({ passed: 1, failed: 3 }))[1]).toEqual({
      kind: "count",
      expected: "at least 4 passed",
      observed: "1 passed",
      holds: false,
      distance: 3,
    });
    expect(holds("4 passed", tests({ passed: 5 }))).toBe(true);
    expect(holds("exactly 4 passed", tests({ passed: 5 }))).toBe(false);
    expect(holds("≥ 4 tests", tests({ passed: 3, failed: 0, skipped: 1 }))).toBe(false);
    expect(holds("0 errors", { summary: summary("lint", { errors: 2 }) })).toBe(false);
    expect(holds("at most 2 failed", { ...tests({ passed: 1, failed: 2 }), exitCode: 1 })).toBe(true);
  });

  test("an error in a test run is a failure", () => {
    expect(judge("0 failed", tests({ passed: 3, failed: 0, errors: 1 }))[1]).toMatchObject({
      observed: "0 failed, 1 error",
      holds: false,
    });
  });

  test("what is unknown or in doubt never holds", () => {
    expect(holds("0 failed", { stdout: "starting\n" })).toBe(false);
    expect(holds("no failures", { stdout: "starting\n" }, "cat log.txt")).toBe(false);
    expect(holds("no failures", { stdout: "fine\n" }, "./check.sh | tail -1")).toBe(true);
    expect(holds("0 failed", { stdout: "0 failed\n" }, "pytest -q")).toBe(false);
    expect(holds("0 failed", { ...tests({}, "unfinished"), stdout: "0 failed\n" })).toBe(false);
    expect(holds("all tests pass", tests({}, "conflicting"))).toBe(false);
    expect(holds("all tests pass", tests({ passed: 0, failed: 0 }))).toBe(false);
    expect(holds("1 new test", { newTests: null })).toBe(false);
    expect(holds("1 new test", { newTests: 2 })).toBe(true);
  });

  describe("of a command with no known summary", () => {
    onOutputs([
      [
        "0 failed",
        ["12 passed, 0 failed", "passed: 12 failed: 0", "Failures: 0"],
        ["10 failed", "12 passed", "0 passed 2 failed"],
      ],
      ["12 passed", ["12 passed 0 failed", "12 tests passed", "passed=13"], ["11 passed", "12 failed, 1 passed"]],
      ["26/26", ["score 26/26", "27/27 checks"], ["25/26", "[26/26] linking", "3/3"]],
      [
        "0 errors",
        ["errors: 0", "Found 0 errors.", "built in 2s", "wrote error-page.html", "wrote 3 error pages"],
        ["errors: 2", "1 error generated", "a.c:1:2: error: no", "[ERROR] no"],
      ],
      [
        "no warnings",
        ["", "npm WARN config old"],
        ["a.c:1: warning: unused", "generated 2 warnings", "x.py:1: DeprecationWarning: old"],
      ],
      ["no failures", ["fine"], ["2 failed"]],
    ]);
  });
});

describe("numbers", () => {
  onOutputs([
    [
      "p95 under 200 ms",
      [
        "p50: 80 ms  p95: 143.5 ms  p99: 410 ms",
        "p95=0.14s",
        '{"p95_ms": 143}',
        "mean 500ms p95 143ms",
        "143 ms p95, 410 ms p99",
        "P95 latency (ms): 143",
        "| p95 | 143 ms |",
        "p95: 143 ms (limit 200 ms)",
        "p95: 143,5 ms",
        "143\n",
      ],
      [
        "p95: 200 ms",
        "p95: 1.2 s",
        "p95: 1,200 ms",
        "p50: 80 ms",
        "p95: n/a p99: 100 ms",
        "p95: 100 ms\np95: 300 ms",
        "p95 target: 100 ms",
        "p950: 1",
        "p95: 10 MB",
        "p95: 1m2.5s",
        "",
      ],
    ],
    ["bundle size ≤ 2 MB", ["bundle: 1500 kB", "bundle_size = 1.5M"], ["bundle: 2.1 MiB", "size: 1 MB"]],
    ["accuracy ≥ 90%", ["accuracy: 0.93", "accuracy 90%"], ["accuracy: 0.89"]],
    ["accuracy ≥ 0.9", ["accuracy: 93%"], ["accuracy: 9%"]],
    ["at least 10 items", ["found 12 items in 3 s", "items: 10"], ["found 9 items in 30 s"]],
    ["延迟低于 200 毫秒", ["延迟：150ms"], ["延迟：1 秒"]],
    ["< 300", ["250", "size is 250"], ["300", "100 250", "none"]],
    ["0", ["0\n"], ["3 problems, 0 fixed", ""]],
  ]);

  test("a time with no label is the command's own", () => {
    expect(judge("within 5 s", { durationMs: 6500, stdout: "1 s" })[1]).toMatchObject({
      observed: "6.5 s",
      holds: false,
      distance: 1.5,
    });
  });

  test.each([
    ["pytest-cov", "coverage", 75],
    ["pytest-cov-required", "coverage", 75],
    ["vitest", "coverage", 66.66],
    ["vitest", "branch coverage", 50],
    ["vitest-summary", "function coverage", 50],
    ["node", "line coverage", 75],
    ["go", "coverage", 66.7],
    ["go-func", "coverage", 66.7],
  ])("%s: %s", (name, label, value) => {
    const stdout = readFileSync(join(ROOT, "test/fixtures/coverage", `${name}.txt`), "utf8");
    expect(judge(`${label} ≥ 90%`, { stdout })[1]).toMatchObject({ observed: `${label} ${value}%`, holds: false });
  });
});

describe("JSON", () => {
  onOutputs([
    [
      '.status == "ok"',
      ['{"status":"ok"}', '\n> app@1 health\n> node h.js\n\n{"status": "ok"}\n'],
      ['{"status":"okay"}', "ok", "{}"],
    ],
    [".items.length >= 2", ['{"items":[1,2]}'], ['{"items":[1]}', '{"items":null}']],
    [".a[-1].ok == true", ['{"a":[{"ok":true}]}'], ['{"a":[{"ok":"true"}]}']],
    [".error != null", ['{"error":1}'], ['{"error":null}', "{}"]],
    [".constructor exists", ['{"constructor":1}'], ["{}"]],
    ["valid JSON", ["[]"], ["", "{"]],
  ]);
});
