import { describe, expect, test } from "vitest";
import { has, TOOL_MODULES } from "../../support/toolchain.ts";
import { summarise } from "../support.ts";
import { namedProject } from "./support.ts";

const HEADER = 'const test = require("ava");\n';
const withFiles = (files) => namedProject(["ava"], { "package.json": "{}", ...files }, { NODE_PATH: TOOL_MODULES });

describe.runIf(has("ava"))("ava", () => {
  test("names every outcome, and the file that does not load", () => {
    const { tests, unloaded, isComplete, stdout } = withFiles({
      "test/a.js": `${HEADER}
        test("sees no hook", (t) => t.is(process.env.GOALCHECK_NAMES, undefined));
        test("fails", (t) => t.is(1, 2));
        test.skip("skipped", (t) => t.pass());
        test.failing("known", (t) => t.fail());
        test.todo("later");`,
      "test/b.js": `${HEADER}require("../missing.js");`,
    }).run("ava");
    expect(tests).toEqual([
      "failed test/a.js: fails",
      "skipped test/a.js: known",
      "skipped test/a.js: later",
      "passed test/a.js: sees no hook",
      "skipped test/a.js: skipped",
    ]);
    expect([unloaded, isComplete]).toEqual([["test/b.js"], true]);
    expect(summarise(stdout).counts).toMatchObject({ passed: 1, failed: 1, skipped: 3, errors: 1 });
  });

  test("keeps the command's own reporter", () => {
    const run = withFiles({ "test.js": `${HEADER}test("one", (t) => t.pass());` }).runUnaltered("ava --tap");
    expect([run.status, run.tests, run.isComplete]).toEqual([0, ["passed test.js: one"], true]);
  });
});
