import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { goal, project } from "../support/project.ts";
import { CART, LEAP } from "../support/samples.ts";
import { has } from "../support/toolchain.ts";
import { cartTests } from "../verify/scenario.ts";
import { BLOCKS, says, stop } from "./support.ts";

/** It notes each of its runs, writes a report that is never the same, and wants "1" from four places. */
const WATCHFUL = cartTests(`import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import one from "one";
appendFileSync(process.env.TMPDIR + "/runs", "x");
writeFileSync("local/report", String(Math.random()));
test("surroundings", () => {
  const read = (path) => readFileSync(path, "utf8");
  assert.deepEqual([one, read("local/data"), read("local/link"), process.env.ONE ?? "1"], ["1", "1", "1", "1"]);
});`);

function cart(...lines: string[]) {
  const repo = project({
    ...CART.files,
    "GOAL.md": goal(...(lines.length > 0 ? lines : [`[ ] ${CART.criterion}`])),
    ".gitignore": "local/\nnode_modules/\ndist/\n",
    "build.sh": "#!/bin/sh\nmkdir -p dist; cp src/cart.js dist/\n",
    "local/data": "1",
    "../outside": "1",
    "node_modules/one/index.js": 'module.exports = "1";',
    "test/watchful.test.js": WATCHFUL,
  });
  repo.sh("ln -s ../../outside local/link");
  return counted(repo.freeze());
}

function counted(repo) {
  const log = join(repo.home, "tmp/runs");
  writeFileSync(log, "");
  return { ...repo, runs: () => readFileSync(log, "utf8").length };
}

function verified(...lines: string[]) {
  const repo = cart(...lines);
  repo.sh(CART.fix);
  expect(repo.verify().verdict).toBe("done");
  return repo;
}

test("from a verify to the commit of the close, only the verify runs tests or experiments", () => {
  const repo = cart();
  repo.sh(`${CART.fix}; goalcheck install git; perl -pi -e 's/2, 3/1, 4/' test/cart.test.js`);
  expect(repo.verify().criteria[0].reusedFrom).toBeUndefined();
  const runs = repo.runs();

  expect(stop(repo, { env: { CLAUDE_PROJECT_DIR: repo.root } })).toEqual(says("proven done"));
  repo.sh("perl -pi -e 's/\\[ \\]/[x]/' GOAL.md; git add -A; git commit -qm work");
  expect(repo.run(["close"]).stdout).toContain("reused");
  repo.sh("git add -A");
  expect(repo.json(["gate"]).criteria[0].reusedFrom).toMatch(/^\d{4}-/);
  repo.sh("git commit -qm close");
  expect(repo.runs()).toBe(runs);
});

test.each([
  [
    "an ignored file, whose size and time stay",
    "cp -p local/data ../was; printf 2 > local/data; touch -r ../was local/data",
  ],
  ["a package", "perl -pi -e 's/1/2/' node_modules/one/index.js"],
  ["what a link leads to", "printf 2 > ../outside"],
  ["a variable", "true", { ONE: "2" }],
])("a test that %s turns red is run, and is not taken for flaky", (_, change, env = {}) => {
  const repo = verified();
  repo.sh(change);
  expect(stop(repo, { env })).toMatchObject(BLOCKS);
});

test("a red run is reused until a verify runs it again", () => {
  const repo = cart();
  expect(stop(repo).reason).not.toContain("reused");
  expect(stop(repo).reason).toContain("`goalcheck verify` runs it again");
  expect(repo.runs()).toBe(1);
  repo.verify();
  stop(repo, { args: ["--fresh"] });
  repo.run(["gate", "--base", "HEAD"]);
  expect(repo.runs()).toBe(4);
});

test.each([
  ["it is chained with another command", ["`node --test && cat ../outside` → 0 failed"]],
  ["a set-up does more than build", [CART.criterion, "Setup: `cat ../outside`"]],
])("a run is not reused when %s", (_, lines) => {
  const repo = verified(...lines);
  stop(repo);
  expect(repo.runs()).toBe(2);
});

test("a build that writes the same files again is no change", () => {
  const repo = verified("`./build.sh` → exit 0", CART.criterion);
  const { verdict, criteria } = repo.json(["close"]);
  expect([verdict, ...criteria.map(({ reusedFrom }) => reusedFrom !== undefined)]).toEqual(["done", false, true]);
});

test("a commit that differs from the work tree is run", () => {
  const repo = verified();
  repo.sh("perl -pi -e 's/\\[ \\]/[x]/' GOAL.md; git add GOAL.md");
  expect(repo.json(["gate"]).verdict).toBe("not-done");
});

test("a run during which someone else wrote is not kept", () => {
  const repo = project({
    ...CART.files,
    "GOAL.md": goal(CART.criterion),
    ".gitignore": "local/\n",
    "local/data": "1",
    "test/slow.test.js": `import * as fs from "node:fs";
fs.appendFileSync(process.env.TMPDIR + "/runs", "x");
if (fs.existsSync("../meddle")) fs.renameSync("../meddle", "local/data");`,
  });
  const { runs } = counted(repo.freeze());
  repo.sh(`${CART.fix}; printf 2 > ../meddle; goalcheck verify`);
  stop(repo);
  expect(runs()).toBe(2);
});

test("damaged evidence is run again, and replaced", () => {
  const repo = verified();
  repo.sh('for log in "$XDG_STATE_HOME"/goalcheck/*/evidence/*/stdout.log; do : > "$log"; done');
  expect(stop(repo)).toEqual(says("proven done"));
  expect(repo.runs()).toBe(2);
  expect(readdirSync(repo.sh('echo "$XDG_STATE_HOME"/goalcheck/*/evidence'))).toHaveLength(1);
});

describe.runIf(has("pytest"))("Python", () => {
  test("a package outside the project counts", () => {
    const repo = project({
      ...LEAP.files,
      "GOAL.md": goal(LEAP.criterion),
      "../library/one.py": "ONE = 1\n",
      "tests/test_one.py": `import os, one

def test_one():
    with open(os.environ["TMPDIR"] + "/runs", "a") as log: log.write("x")
    assert one.ONE == 1
`,
    });
    repo.env.PYTHONPATH = join(repo.home, "library");
    const { runs } = counted(repo.freeze());
    repo.sh(`${LEAP.fix}; goalcheck verify; perl -pi -e 's/^- /- [x] /' GOAL.md; git add -A`);
    expect([repo.json(["gate"]).verdict, runs()]).toEqual(["done", 1]);
    repo.write({ "../library/one.py": "ONE = 2\n" });
    expect(stop(repo)).toMatchObject(BLOCKS);
  });
});

test("after the hook's own done, an ignored file that turns a test red still sends the agent back", () => {
  const repo = verified();
  stop(repo);
  const runs = repo.runs();
  expect([stop(repo), repo.runs()]).toEqual([{}, runs]);
  repo.write({ "local/data": "2" });
  expect(stop(repo)).toMatchObject(BLOCKS);
});
