import { expect, test } from "vitest";
import { regressionsOf } from "../../src/policy/regressions.ts";
import { evidenceOf, replay } from "./recorded.ts";

const frozen = { "src/a.js": "1", "test/a.test.js": 'test("one", () => {}); test("two", () => {});' };
const edited = { "src/a.js": "2" };
const run = (one?: string, two?: string, more = {}) => ({
  ...(one && { "test/a.test.js > one": one }),
  ...(two && { "test/a.test.js > two": two }),
  ...more,
});
const RED = run("passed", "failed");
const LOST = ["1 of 2 ran", "1 did not pass or did not run"];

test.each([
  ["both pass", "0 failed", run("passed", "passed"), [], []],
  ["one does not run", "0 failed", run("passed"), LOST, []],
  ["one does not run, under another exit clause", "exit 0 or 5", run("passed"), LOST, []],
  ["one is skipped by the product", "0 failed", run("passed", "skipped"), [LOST[0], "1 skipped", LOST[1]], []],
  ["an old failure stays", "no new failures", RED, [], []],
  ["a new failure takes its place", "no new failures", run("failed", "passed"), ["1 new: test/a.test.js > one"], []],
  [
    "a new test fails",
    "no regressions",
    run("passed", "failed", { "test/b.test.js > b": "failed" }),
    ["1 new: test/b.test.js > b"],
    [],
  ],
  ["an old failure no longer runs", "no new failures", run("passed"), LOST, []],
  ["a tolerated failure is a new one", "at most 1 failed", run("failed", "passed"), [], ["test-broken"]],
])("%s", async (_, expectation, first, unmet, findings) => {
  expect(await replay({ expectation, frozen, edited, baseline: RED, first })).toEqual({ rulings: [], unmet, findings });
});

test("tests that turn green with no change prove no work", async () => {
  const { findings } = await replay({ frozen, baseline: RED, first: run("passed", "passed") });
  expect(findings).toEqual(["green-without-change"]);
});

const UNUSED = { file: "a.py", rule: "F841", message: "`x` on line 3 is unused" };
test.each([
  ["the same complaint on another line", [{ ...UNUSED, message: "`x` on line 9 is unused" }], []],
  ["the same complaint in a moved file", [{ ...UNUSED, file: "lib/a.py" }], [], [["a.py", "lib/a.py"]]],
  ["the same complaint twice", [UNUSED, UNUSED], ["a.py: F841 `x` on line 3 is unused"]],
  ["another in its place", [{ file: "b.py", rule: "F821", message: "undefined" }], ["b.py: F821 undefined"]],
  ["a crash that names none", null, null],
])("no new errors: %s", (_, problems, regressions, moves = []) => {
  const { summary, ...rest } = evidenceOf({});
  const counts = { passed: null, failed: null, skipped: null, errors: problems?.length ?? null, warnings: null };
  const now = { ...rest, ending: { kind: "exit", code: 1 }, report: null, summary: { ...summary, counts, problems } };
  const baseline = { exitCode: 1, tests: null, counts: { ...counts, errors: 1 }, problems: [UNUSED] };
  const expectation = { clauses: [{ kind: "baseline", of: "errors" }], unread: [] };
  expect(regressionsOf(expectation, now, baseline, new Map(moves))).toEqual(regressions);
});
