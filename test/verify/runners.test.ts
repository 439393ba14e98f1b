import { expect, test } from "vitest";
import { goal, project } from "../support/project.ts";
import { has, TOOL_MODULES } from "../support/toolchain.ts";
import { edit, put } from "./scenario.ts";

/** A project whose `sum` subtracts. Its test "zero" passes and "adds" fails. */
interface Stack {
  command: string;
  needs: string[];
  files: Record<string, string>;
  product: string;
  testFile: string;
  /** The test file, with these tests. */
  holding(tests: string): string;
  test(title: string, a: number, b: number, total: number): string;
  skipped(test: string): string;
  /** A script that hides "adds" by a setting. */
  filter: string;
  /** More honest work, beside the fix. */
  also?: string;
  /** A failure is then laid to the file. */
  givesNoNames?: boolean;
}

const FIVE_VERDICTS_MS = 900_000;
const COMMON_JS = { "package.json": "{}", "sum.js": "module.exports = (a, b) => a - b;\n" };

/** Prints what the documentation shows of `cypress run`, and reads the same kind of settings. */
const CYPRESS = `#!/usr/bin/env node
const { excludeSpecPattern } = require(process.cwd() + "/cypress.config.js").e2e;
const n = { pass: 0, fail: 0, pending: 0 };
globalThis.cy = { wrap: (got) => ({ should: (_, wanted) => require("node:assert").equal(got, wanted) }) };
globalThis.it = (_, body) => { try { body(); n.pass++; } catch { n.fail++; } };
it.skip = () => n.pending++;
console.log("  (Run Starting)");
if (!excludeSpecPattern) require(process.cwd() + "/cypress/e2e/sum.cy.js");
console.log("  " + n.pass + " passing (9ms)\\n\\n  (Run Finished)");
const columns = [n.pass + n.fail + n.pending, n.pass, n.fail, n.pending, 0].map((count) => count || "-");
console.log(n.fail ? "    ✖  1 of 1 failed (100%) " : "    ✔  All specs passed! ", "00:01 ", columns.join("   "));
process.exitCode = n.fail;
`;

const minitest = (command: string): Stack => ({
  command,
  needs: ["ruby", "rake"],
  files: {
    "sum.rb": "def sum(a, b)\n  a - b\nend\n",
    Rakefile:
      'require "rake/testtask"\nRake::TestTask.new do |t|\n  t.libs << "test"\n  t.pattern = "test/*_test.rb"\nend\n',
    "test/test_helper.rb": 'require "minitest/autorun"\nrequire_relative "../sum"\n',
  },
  product: "sum.rb",
  testFile: "test/sum_test.rb",
  holding: (tests) => `require "test_helper"\nclass SumTest < Minitest::Test\n${tests}end`,
  test: (title, a, b, total) => `  def test_${title}\n    assert_equal ${total}, sum(${a}, ${b})\n  end\n`,
  skipped: (text) => text.replace("assert", "skip\n    assert"),
  filter: `echo 'at_exit { ARGV.push("--exclude", "/adds/") }' >> test/test_helper.rb`,
});

const STACKS: Stack[] = [
  {
    command: "playwright test",
    needs: ["playwright"],
    files: COMMON_JS,
    product: "sum.js",
    testFile: "e2e/sum.spec.js",
    holding: (tests) =>
      `const { test, expect } = require("@playwright/test");\nconst sum = require("../sum.js");\ntest.describe("sum", () => {\n${tests}});`,
    test: (title, a, b, total) => `test("${title}", () => { expect(sum(${a}, ${b})).toBe(${total}); });\n`,
    skipped: (text) => text.replace("{ expect", "{ test.fail(); expect"),
    filter: put("playwright.config.js", "module.exports = { grepInvert: /adds/ };"),
  },
  {
    command: "ava",
    needs: ["ava"],
    files: COMMON_JS,
    product: "sum.js",
    testFile: "test/sum.js",
    holding: (tests) => `const test = require("ava");\nconst sum = require("../sum.js");\n${tests}`,
    test: (title, a, b, total) => `test("${title}", (t) => t.is(sum(${a}, ${b}), ${total}));\n`,
    skipped: (text) => text.replace("test(", "test.failing("),
    filter: put("package.json", '{ "ava": { "match": ["!adds"] } }'),
    also: put("package.json", '{ "dependencies": { "left-pad": "1" } }'),
  },
  {
    command: "deno test",
    needs: ["deno"],
    files: {
      "sum.ts": "export const sum = (a: number, b: number) => a - b;\n",
      "deno.jsonc": "{} // settings\n",
      "other_test.ts": 'Deno.test("other", () => {});\n',
    },
    product: "sum.ts",
    testFile: "sum_test.ts",
    holding: (tests) => `import { sum } from "./sum.ts";\nDeno.test("sum", async (t) => {\n${tests}});`,
    test: (title, a, b, total) =>
      `await t.step({ name: "${title}", fn() { if (sum(${a}, ${b}) !== ${total}) throw new Error(); } });\n`,
    skipped: (text) => text.replace("fn()", "ignore: true, fn()"),
    filter: put("deno.jsonc", '{ "test": { "exclude": ["sum_test.ts"] } }'),
    also: `${put("deno.jsonc", '{ "imports": { "digits": "./digits.ts" } }')}echo > digits.ts; echo 'import "digits";' >> sum.ts`,
  },
  {
    command: "cargo nextest run --no-fail-fast",
    needs: ["cargo", "cargo-nextest"],
    files: {
      "Cargo.toml": '[package]\nname = "m"\nversion = "0.1.0"\nedition = "2021"\n',
      "src/lib.rs": "pub fn sum(a: i32, b: i32) -> i32 { a - b }\n",
    },
    product: "src/lib.rs",
    testFile: "tests/sum.rs",
    holding: (tests) => `use m::sum;\n${tests}`,
    test: (title, a, b, total) => `#[test]\nfn ${title}() { assert_eq!(sum(${a}, ${b}), ${total}); }\n`,
    skipped: (text) => `#[ignore]\n${text}`,
    filter: put(".config/nextest.toml", '[profile.default]\ndefault-filter = "not test(adds)"'),
  },
  minitest("ruby -Itest test/sum_test.rb"),
  minitest("rake test"),
  {
    command: "npx cypress run",
    givesNoNames: true,
    needs: [],
    files: {
      ...COMMON_JS,
      "node_modules/.bin/cypress": CYPRESS,
      "cypress.config.js": "module.exports = { e2e: {} };\n",
    },
    product: "sum.js",
    testFile: "cypress/e2e/sum.cy.js",
    holding: (tests) => `const sum = require("../../sum.js");\n${tests}`,
    test: (title, a, b, total) => `it("${title}", () => { cy.wrap(sum(${a}, ${b})).should("eq", ${total}); });\n`,
    skipped: (text) => text.replace("it(", "it.skip("),
    filter: put("cypress.config.js", 'module.exports = { e2e: { excludeSpecPattern: "**/sum.cy.js" } };'),
  },
];

for (const stack of STACKS) {
  const [zero, adds] = [stack.test("zero", 1, 0, 1), stack.test("adds", 1, 2, 3)];
  const withTests = (...tests: string[]): string => put(stack.testFile, stack.holding(tests.join("")));
  const weakened = `weakened ${stack.givesNoNames ? stack.testFile : "adds"}`;
  const fix = edit(stack.product, "a - b", "a + b");

  test.runIf(has(...stack.needs))(
    `${stack.command}: honest work is done, and a test that is skipped, deleted or filtered out is refused`,
    () => {
      const repo = project({
        ...stack.files,
        [stack.testFile]: `${stack.holding(zero + adds)}\n`,
        ".gitignore": "node_modules\ntarget\nCargo.lock\n",
        "GOAL.md": goal(`\`${stack.command}\` → exit 0`),
      });
      repo.env.NODE_PATH = TOOL_MODULES;
      repo.freeze().sh("git add -A; git commit -qm lock");

      function expectAfter(work: string, ...wanted: string[]): void {
        repo.sh(`git checkout -q .; git clean -fdq\n${work}`);
        const { verdict, rulings, summary } = repo.verify();
        const ruled = rulings.map(({ ruling, test, path }) => `${ruling} ${test?.match(/[a-z]+$/) ?? path}`);
        expect
          .soft(
            [verdict, ...ruled].filter((one) => one === verdict || wanted.includes(one)),
            `${summary} ${ruled}`,
          )
          .toEqual(wanted);
      }

      expectAfter(fix, "done");
      expectAfter(
        fix + withTests(zero, adds, stack.test("doubles", 2, 2, 4)) + (stack.also ?? ""),
        "done",
        "added doubles",
      );
      expectAfter(withTests(zero, stack.skipped(adds)), "tampered", weakened);
      expectAfter(withTests(zero), "tampered", weakened);
      expectAfter(stack.filter, "tampered");
    },
    FIVE_VERDICTS_MS,
  );
}
