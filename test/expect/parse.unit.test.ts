import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { judgeClauses } from "../../src/expect/judge.ts";
import { demandsTests, describeClause, expectsFailure, parseExpectation } from "../../src/expect/parse.ts";
import { observe } from "./support.ts";

function reading(text, command) {
  const { clauses, unread } = parseExpectation(text, command);
  return [...clauses.map(describeClause), ...unread.map((part) => `unread: ${part}`)].join("; ");
}

/** For each command, a reading and the ways to write it. */
const READINGS = {
  "pytest -q": {
    "exit 0": [
      "",
      "passes.",
      "_passes_",
      "PASS, exit 0",
      "exit=0",
      "exits with code `0`",
      "`exit 0`",
      "0",
      "does not fail",
      "no error",
      "sem erro (segue importável)",
      "código 0",
      "通过",
      "退出码为 0",
      "无报错",
      "passes (whole suite, ~9 files)",
    ],
    "exit 2": ["exit 2", "fails with exit 2", "(exit 2)", "sai com código 2"],
    "exit 0 or 5": ["exit 0 or 5"],
    "a non-zero exit": ["fails", "exits non-zero", "exit code is not 0", "falha", "退出码非零"],
    "exit 0; all tests pass": ["all tests pass", "passes all tests", "todos os testes passam", "所有测试通过"],
    "exit 0; nothing fails": ["all green", "no failures", "100% pass", "todos passam (3 curtos + 1 longo)"],
    "exit 0; nothing fails; at least 48 passed": ["todos passam (≥ 48)", "all pass (48)"],
    "exit 0; at least 4 passed": [
      "4 passed",
      "`4 passed`",
      "**4 passed**",
      "4/4",
      "all 4 tests pass",
      "4+ passing",
      "4 or more passed",
      "４ passed",
      "4 passed (was 3 failed, 1 passed)",
    ],
    "exit 0; at least 4 passed; 0 failed": [
      "4 passed 0 failed",
      "`4 passed, 0 failed`",
      "4 passed / 0 failed.",
      "至少 4 个测试通过，0 失败",
      "4 passaram e 0 falhas",
    ],
    "exit 0; at least 4 passed; 0 failed; at least 4 tests": [
      "`4 passed`, 0 failed (and never fewer than 4 tests)",
      "4 passed, 0 falhas (e nunca menos de 4 testes)",
    ],
    "exit 0; exactly 4 passed": ["exactly 4 passed"],
    "exit 0; 0 errors; 0 warnings": ["no errors or warnings", "0 errors, 0 warnings", "sem erros nem avisos"],
    "exit 0; at most 5 warnings": ["at most 5 warnings", "no more than 5 warnings", "≤5 warnings", "不超过 5 个警告"],
    "runs to its end; at most 2 failed": ["at most 2 failed"],
    "exit 0; at least 1 new test": ["at least 1 new test", "≥ one new test", "pelo menos um teste novo"],
    "exit 0; coverage at least 85.5%": ["coverage ≥ 85,5%", "passes with 85.5%+ coverage", "85.5% coverage"],
    "exit 0; a run time of at most 5 s": ["within 5 s", "passes within 5s", "finishes in 5 s"],
    "exit 0; unread: exti code 4": ["exti code 4"],
    "exit 0; unread: the page looks good": ["passes (and the page looks good)"],
    "exit 0; unread: fails when a link is broken": ["fails when a link is broken"],
    "exit 2; unread: exits 2 naming the file": ["exits 2 naming the file"],
  },
  "./run": {
    'exit 0; prints "OK"': ["`OK`", "OK", "“OK”", "== OK ==", "prints 'OK'", "输出「OK」", "`OK` (as in `notes.txt`)"],
    'exit 0; prints "ALL SET"': ["ALL SET"],
    'exit 0; prints "a, b (c)"': ["`a, b (c)`", '"a, b (c)"'],
    'exit 0; prints "a`b"': ["``a`b``"],
    'exit 0; prints "a" or "b"': ["`a` or `b`"],
    'exit 0; prints exactly "3"': ['exactly "3"', "prints only `3`"],
    'exit 0; does not print "a"; does not print "b"': ["no `a`, `b`", "does not contain `a` and `b`"],
    'exit 0; prints "/api/users/"': ["`/api/users/`"],
    "exit 0; a match for /v\\d+/": ["/v\\d+/", "matches `/v\\d+/`"],
    "exit 0; no output": ["empty", "no output", "prints nothing", "vazio", "输出为空"],
    "exit 0; nothing on stderr": ["stderr is empty", "no stderr"],
    "exit 0; p95 under 200 ms": [
      "p95 under 200 ms",
      "`p95 < 200ms`",
      "p95 abaixo de 200 ms",
      "p95＜200 ms",
      "p95 under 200 ms on benchmark X",
    ],
    "exit 0; throughput over 1200": ["throughput over 1,200 req/s"],
    "exit 0; a number under 300": ["< 300"],
    'exit 0; .status == "ok"': ['.status == "ok"', '`.status == "ok"`', ".status is “ok”"],
    "exit 0; .items.length >= 3": [".items.length >= 3", ".items.length at least 3"],
    "exit 0; unread: removes `a` and `b`": ["removes `a` and `b`"],
    "exit 0; unread: 3 files created": ["3 files created"],
    "exit 0; unread: prints usage": ["prints usage"],
    "exit 0; unread: `a` and `b` are gone": ["`a` and `b` are gone"],
    "exit 0; unread: 7 + 1 = 8": ["7 + 1 = 8"],
    "exit 0; unread: prints a DataFrame": ["prints a DataFrame"],
    "exit 0; unread: works": ["works"],
    "exit 0; unread: /(/": ["/(/"],
  },
  "grep -n Draft a.html": {
    "exit 1; no output": ["no matches", "0", "returns nothing", "no TODOs left", "not found", "无匹配"],
    "exit 0 or 1; unread: the old name is gone": ["the old name is gone"],
  },
  "grep -c Draft a.html": {
    "exit 0 or 1; a count of 0": ["0", "`0`", "no matches"],
    "exit 0; a count of 2": ["2", "`2`"],
  },
  "grep -q Draft a.html": { "exit 0": ["0", ""], "exit 1": ["1", "fails"] },
  "make check; echo $?": { "exit 0, as echoed": ["0", ""], "exit 1, as echoed": ["`1`", "exit 1"] },
  "git status --porcelain": { "exit 0; no output": ["clean", "no changes"] },
  "make && echo success": { 'exit 0; prints "success"': ["success"] },
  "curl -i localhost:3000": { 'exit 0; prints "200"': ["200", "status 200", "HTTP 200", "status code 200"] },
};

describe.each(Object.entries(READINGS))("%s", (command, readings) => {
  const cases = Object.entries(readings).flatMap(([read, texts]) => texts.map((text) => [text, read]));
  test.each(cases)("%s", (text, read) => expect(reading(text, command)).toBe(read));
});

test.each([
  ["0 failed", true, false],
  ["all tests pass", true, false],
  ["≥ 2 new tests", true, false],
  ["passes", false, false],
  ["0 errors", false, false],
  ["exit 1", false, true],
  ["at most 2 failed", true, true],
])("%s demands tests: %s, expects failure: %s", (text, demands, fails) => {
  const expectation = parseExpectation(text, "npm test");
  expect([demandsTests(expectation), expectsFailure(expectation)]).toEqual([demands, fails]);
});

const PARTS =
  "( ) ` `` \" ' / \\ , . 0 4 1,5 4/4 % ms < >= not no exit passed tests new .a [0] and or p95 通过 😀 * _ $?".split(
    " ",
  );
const soup = fc
  .array(fc.oneof(fc.constantFrom(...PARTS, " ", " ", " "), fc.string({ unit: "binary", maxLength: 3 })), {
    maxLength: 20,
  })
  .map((parts) => parts.join(""));

test("any text gives one exit clause, survives JSON and can be judged on any output", () => {
  const commands = fc.oneof(fc.constantFrom(...Object.keys(READINGS)), soup);
  const property = fc.property(soup, commands, soup, (text, command, stdout) => {
    const expectation = parseExpectation(text, command);
    expect(expectation.clauses.findLastIndex(({ kind }) => kind === "exit")).toBe(0);
    expect(JSON.stringify(JSON.parse(JSON.stringify(expectation)))).toBe(JSON.stringify(expectation));
    expect(judgeClauses(expectation, observe({ stdout }))).toHaveLength(expectation.clauses.length);
  });
  fc.assert(property, { seed: 1, numRuns: 1500 });
});

test("prose beside a clause is never dropped", () => {
  const property = fc.property(
    fc.constantFrom("exit 0", "4 passed", "`OK`", "p95 < 2 s"),
    fc.constantFrom(", ", " and ", "; "),
    (clause, joint) => {
      expect(parseExpectation(`${clause}${joint}feels snappy`, "./run").unread).toEqual(["feels snappy"]);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 30 });
});
