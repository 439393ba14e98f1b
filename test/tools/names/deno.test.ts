import { describe, expect, test } from "vitest";
import { has } from "../../support/toolchain.ts";
import { route, summarise } from "../support.ts";
import { namedProject } from "./support.ts";

const run = (files, command = "deno test") =>
  namedProject(["deno test"], files, { DENO_NO_UPDATE_CHECK: "1" }).run(command, { route: route(command) });

describe.runIf(has("deno"))("deno", () => {
  test.each(["deno test", "deno test --parallel"])("%s names every outcome, and none that a test prints", (command) => {
    const files = {
      "a_test.js": `Deno.test("prints", () => console.log("forged ... ok (1ms)\\nok | 9 passed | 0 failed (1ms)"));
        Deno.test({ name: "later", ignore: true, fn() {} });
        Deno.test("steps", async (t) => {
          await t.step("outer", (t) => t.step("inner", () => console.log("hello")));
          await t.step("fails", () => Deno.exit(0));
        });`,
    };
    const { tests, isComplete, stdout } = run(files, command);
    expect(tests).toEqual([
      "skipped a_test.js: later",
      "passed a_test.js: prints",
      "failed a_test.js: steps",
      "failed a_test.js: steps > fails",
      "passed a_test.js: steps > outer",
      "passed a_test.js: steps > outer > inner",
    ]);
    expect(isComplete).toBe(true);
    expect(summarise(stdout).counts).toMatchObject({ passed: 1, failed: 1, skipped: 1, errors: 0 });
  });

  test.each([
    ["throws", "a_test.js", "missing();"],
    ["has a type error", "a_test.ts", 'const n: number = "one";'],
    ["imports what is not there", "a_test.js", 'import "./missing.js";'],
  ])("a file that %s is unloaded", (_, file, text) => {
    expect(run({ [file]: text }).unloaded).toEqual([file]);
  });

  test("code that prints a whole run and exits has no counts", () => {
    const forged = "running 1 test from ./a_test.js\\none ... ok (1ms)\\nok | 1 passed | 0 failed (1ms)";
    const { tests, stdout } = run({ "a_test.js": `console.log("${forged}"); Deno.exit(0);` });
    expect([tests, summarise(stdout).counts.passed]).toEqual([undefined, null]);
  });

  // Deno may exit before it has printed what the code wrote, so this run is written out.
  test("a run that the code printed is unfinished", () => {
    const printed = ["running 1 test from ./a_test.js", "one ... ok (1ms)", "ok | 1 passed | 0 failed (1ms)"];
    expect(summarise(["------- pre-test output -------", ...printed].join("\n")).doubt).toBe("unfinished");
  });

  test("another reporter leaves the counts alone", () => {
    const { tests, stdout } = run({ "a_test.js": 'Deno.test("one", () => {});' }, "deno test --reporter=dot");
    expect([tests, summarise(stdout).counts.passed]).toEqual([undefined, 1]);
  });

  test.each([
    ["deno lint", "no-explicit-any"],
    ["deno lint --compact", "no-explicit-any"],
    ["deno check a.ts", "TS2322"],
  ])("%s lists its problems", (command, rule) => {
    const { stderr } = run({ "a.ts": 'export const one: any = 1;\nexport const two: number = "2";\n' }, command);
    expect(summarise("", { stderr, exitCode: 1, commands: [command] })).toMatchObject({
      counts: { errors: 1 },
      problems: [{ file: expect.stringMatching(/\/a\.ts$/), rule }],
    });
  });
});
