import { expect, test } from "vitest";
import { compareTerms } from "../../src/goal/compare.ts";
import { parseGoal } from "../../src/goal/parse.ts";
import { checksOf, underHeading } from "./support.ts";

const read = (body: string) => parseGoal(underHeading(body));
const table = (header: string, row: string) => `| ${header} |\n|${"-|".repeat(header.split("|").length)}\n| ${row} |`;

test.each([
  ["- p95 under 200 ms, measured by `./app`", "./app ⟹ p95 under 200 ms"],
  ["- Coverage is at least 90% (`./app c`)", "./app c ⟹ Coverage is at least 90%"],
  ["- 输出 `3`：`./app 9`", "./app 9 ⟹ 输出 `3`"],
  ["- Zero warnings in `make e`", "make e ⟹ Zero warnings"],
  ["- Imprime `7` ao rodar `./app 7`", "./app 7 ⟹ Imprime `7`"],
  ["- `./app 2 2`\n  - prints `4`", "./app 2 2 ⟹ prints `4`"],
  ["- `./app` → exit 0\n  - prints `4`\n  - p95 under 9 ms", "./app ⟹ exit 0, prints `4`, p95 under 9 ms"],
  ["- `./app 2 2`\n\n  The output must contain `4`.", "./app 2 2 ⟹ The output must contain `4`"],
  ["- `./app x`\n  - exits 2", "./app x ⟹ exits 2"],
  ["- `./app` → exit 0\n  - stderr is empty\n  - no warnings", "./app ⟹ exit 0, stderr is empty, no warnings"],
  ["- `./app` → exit 0\n  - stdout: `4`", "./app ⟹ exit 0, stdout: `4`"],
  ["- `./app`\n  - creates `out.txt`", "./app ⟹ creates `out.txt`"],
  ["- `./app`\n  - prints:\n    ```\n    4\n    ```", "./app ⟹ prints `4`"],
  ["- `./app`\n  - Expected:\n    ```\n    4\n    ```", "./app ⟹ `4`"],
  ["- `npm test`\n  - 0 failed", "npm test ⟹ 0 failed"],
  ["- Adds\n  - Verify: `./app 2 2`\n  - prints `4`", "./app 2 2 ⟹ prints `4`"],
  ["- Adds\n  - Expected: `4`\n  - Verify: `./app 2 2`", "./app 2 2 ⟹ `4`"],
  ["- `./app` → exit 0 ✅ and prints `x`", "./app ⟹ exit 0 and prints `x`"],
  ["- `./app` → exit 0 ✅ and no warnings ✅", "./app ⟹ exit 0 and no warnings"],
  [table("Command | Exit code | Output", "`./app b` | 2 | `usage`"), "./app b ⟹ exit 2, prints `usage`"],
  [table("Command | Before | After", "`./app` | `3` | `4`"), "./app ⟹ `4`"],
  [table("Command | Must not contain", "`./app` | `a`, `b`"), "./app ⟹ does not print `a`, does not print `b`"],
  [
    table("Command | stdout | stderr", "`./app` | `a` | (empty)"),
    "./app ⟹ prints `a` on stdout, prints nothing on stderr",
  ],
  [table("Command | Expected exit code | Expected output", "`./app` | 1 | `a`"), "./app ⟹ exit 1, `a`"],
  [table("Command | Max time", "`./app` | 5 s"), "./app ⟹ time at most 5 s"],
  [table("Command | Expected | Output | Notes", "`./app` | `a` | `b` | prints `c`"), "./app ⟹ `a`"],
  ["### Status\n- `./app status` → `ok`", "./app status ⟹ `ok`"],
  ["### Logs\nThey are kept.\n\n- [ ] `./app logs` → `ok`", "./app logs ⟹ `ok`"],
  ["**Examples**\n- `./app 1` → `1`", "./app 1 ⟹ `1`"],
])("a condition is read: %j", (body, check) => expect(checksOf(read(body))).toEqual([check]));

test("a row reads as a criterion with an arrow", () => {
  const { criteria } = read(table("Command | Exit code | Output", "`./app a` | 0 | `A`")).terms;
  expect(criteria[0]?.text).toBe("`./app a` → exit 0, prints `A`");
});

test.each([
  "\n  - done: 4 passed",
  "\n  - 4 passed",
  "\n  - Output: `4`",
  "\n  - prints `4`",
  "\n  - PASS",
  "\n  - Output:\n    ```\n    4\n    took 3 ms\n    ```",
  "\n  - now prints `4`",
  "\n  - printed `4` as expected",
  "\n  - covers the parser and the 2 writers",
  "\n  - see `src/add.ts`",
  " ✅ and committed",
  " ✅ prints `4`",
  "\n\n### Status\n- `./app 2 2` → printed 4\n- `make lint` → clean",
  "\n\n### Progress log\n- `make lint` → clean",
])("a note or a description changes nothing: %j", (note) => {
  const criterion = "- `./app 2 2` → `4`";
  expect(compareTerms(read(criterion).terms, read(criterion + note).terms)).toEqual([]);
});

test("what the tests are about is no expectation", () => {
  expect(checksOf(read("- `npm test`\n  - returns `404` for an unknown id"))).toEqual(["npm test"]);
});

test("a check under a subheading that reads as a log is reported", () => {
  const { nearMisses } = read("- `make a`\n\n### Notes\n- `./app notes` → `ok`");
  expect(nearMisses).toMatchObject([{ line: 8, reason: expect.stringContaining('"Notes"') }]);
});

test("a command that prepares for the check runs first", () => {
  expect(checksOf(read("- After `npm run build`, `npm test` passes"))).toEqual(["npm run build", "npm test ⟹ passes"]);
  expect(checksOf(read("- After `rm -rf data`, `npm test` passes"))).toEqual(["npm test ⟹ passes"]);
});
