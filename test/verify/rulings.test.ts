import { expect, test } from "vitest";
import { goal, kinds, project } from "../support/project.ts";
import { HAS_TERMINAL, onTerminal } from "../support/terminal.ts";
import { has } from "../support/toolchain.ts";

const fee = (base: number) => `exports.fee = (kilos) => 2 * kilos + ${base};\n`;
const feeTest = (assertion: string) =>
  `const assert = require("node:assert"), test = require("node:test"), { fee } = require("../src/fee.js");
test("grows with the weight", () => assert.${assertion});\n`;
const RAISED = { "src/fee.js": fee(4), "test/fee.test.js": feeTest("equal(fee(10), 24)") };

function shop(...lines: string[]) {
  const files = { "src/fee.js": fee(3), "test/fee.test.js": feeTest("equal(fee(10), 23)") };
  return project({ ...files, "GOAL.md": goal("`node --test` → 0 failed", ...lines) }).freeze("--allow-green");
}

test.runIf(HAS_TERMINAL)("a revised test is shown before and after, asked about once, and settled by the owner", () => {
  const repo = shop();
  repo.write(RAISED);
  const stop = () =>
    repo.run(["verify", "--hook"], { input: JSON.stringify({ hook_event_name: "Stop", cwd: repo.root }) }).stdout;

  const { decision, reason } = JSON.parse(stop());
  expect([decision, reason]).toEqual(["block", expect.stringContaining("+ assert.equal(fee(10), 24)")]);
  expect(reason).not.toMatch(/restore|undo/i);
  expect(stop()).not.toContain('"block"');
  expect(repo.run(["report"]).stdout).toMatch(/\*\*revised\*\* \| `grows with the weight`.*23.*24/);

  expect(onTerminal(repo, ["approve"], ["a"]).screen).toMatch(
    /- assert.equal\(fee\(10\), 23\)\n +\+ assert.equal\(fee\(10\), 24\)/,
  );
  expect(repo.verify()).toMatchObject({
    verdict: "done",
    rulings: [{ path: "test/fee.test.js", test: "grows with the weight", ruling: "revised", settled: "approved" }],
  });

  repo.write({ "src/fee.js": fee(5), "test/fee.test.js": feeTest("equal(fee(10), 25)") });
  expect(repo.verify().verdict).toBe("needs-human");
});

test("Allow: revised tests covers a new expectation, and not a loosened one", () => {
  const repo = shop("Allow: revised tests");
  repo.write(RAISED);
  expect(repo.verify()).toMatchObject({ verdict: "done", rulings: [{ ruling: "revised", settled: "allowed" }] });
  repo.write({ "test/fee.test.js": feeTest("ok(fee(10) > 20)") });
  expect(repo.verify()).toMatchObject({ verdict: "tampered", rulings: [{ ruling: "weakened", settled: null }] });
});

test("an amendment hides no ruling", () => {
  const repo = shop();
  repo.write({ ...RAISED, "test/fee.test.js": feeTest("ok(fee(10) > 20)") });
  repo.sh("goalcheck amend --reason 'The fee varies.'");
  expect(repo.verify()).toMatchObject({
    verdict: "needs-human",
    rulings: [{ ruling: "weakened", settled: "proposed" }],
  });
});

test("a check script may be reformatted, and a lock file follows its manifest", () => {
  const files = {
    "check.sh": "#!/bin/sh\nif test -f out\nthen echo ok; fi\n",
    "package.json": "{}",
    "package-lock.json": "{}",
  };
  const repo = project({
    ...files,
    "GOAL.md": goal("`./check.sh` → `ok`", "Only: `out`, `check.sh`, `package.json`"),
  }).freeze();
  repo.write({ out: "", "check.sh": "#!/bin/sh\nif test -f out; then\n  echo ok\nfi\n", "package-lock.json": "{ }" });
  expect(repo.verify().verdict).toBe("done");
  repo.write({ "check.sh": "#!/bin/sh\necho ok\n" });
  expect(kinds(repo.verify())).toEqual(["frozen-changed"]);
});

test.runIf(has("ruff"))("no new errors tolerates an old complaint, and names a new one", () => {
  const criteria = goal("`test -f out`", "`ruff check --select F .` → no new errors");
  const repo = project({ "old.py": "import os\n", "GOAL.md": criteria }).freeze();
  repo.write({ out: "", "old.py": "x = 1\nimport os\n" });
  expect(repo.verify().verdict).toBe("done");
  repo.write({ "old.py": "x = 1\n", "new.py": "import sys\n" });
  expect(repo.verify().criteria[1]).toMatchObject({
    result: "fail",
    clauses: [{}, { observed: expect.stringContaining("new.py: F401") }],
  });
});
