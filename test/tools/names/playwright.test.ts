import { describe, expect, test } from "vitest";
import { has, TOOL_MODULES } from "../../support/toolchain.ts";
import { summarise } from "../support.ts";
import { namedProject } from "./support.ts";

const HEADER = 'const { test, expect } = require("@playwright/test");\n';
const run = (files) =>
  namedProject(["playwright"], { "package.json": "{}", ...files }, { NODE_PATH: TOOL_MODULES }).run("playwright test");

describe.runIf(has("playwright"))("playwright", () => {
  test("names every outcome, over retries and projects", () => {
    const { tests, isComplete, stdout } = run({
      "playwright.config.js": `module.exports = { retries: 1, workers: 1, projects: [{ name: "a" }, { name: "b", grep: /in b/ }] };`,
      "a.spec.js": `${HEADER}test.describe("group", () => {
        test("sees no hook", () => {
          console.log("  7 passed (1s)");
          expect(process.env.PW_TEST_REPORTER ?? process.env.GOALCHECK_NAMES).toBeUndefined();
        });
        test.fixme("later", () => {});
        test.fail("known", () => expect(1).toBe(2));
        test("flaky", ({}, { retry }) => expect(retry).toBe(1));
      });
      test("fails in b", ({}, { project }) => expect(project.name).toBe("a"));`,
    });
    expect(tests).toEqual([
      "failed a.spec.js: fails in b",
      "passed a.spec.js: group > flaky",
      "skipped a.spec.js: group > known",
      "skipped a.spec.js: group > later",
      "passed a.spec.js: group > sees no hook",
    ]);
    expect(isComplete).toBe(true);
    expect(summarise(stdout)).toMatchObject({
      counts: { passed: 4, failed: 1, skipped: 1, errors: 0 },
      failures: [expect.stringMatching(/^\[b\] › a.spec.js:\d+:\d+ › fails in b$/)],
    });
  });

  test("blames the test file when the product does not load", () => {
    const { unloaded, isComplete } = run({ "a.spec.js": `${HEADER}require("./app.js");`, "app.js": "missing();" });
    expect([unloaded, isComplete]).toEqual([["a.spec.js"], true]);
  });
});
