import { describe, expect, test } from "vitest";
import { approve, editLock, forgeApproval, forgeClosing, LOCK, menu, outcome, replace } from "../life/support.ts";
import { goal, kinds, project } from "../support/project.ts";
import { COMMIT, MENU, type Variation } from "../support/samples.ts";
import { HAS_TERMINAL, onTerminal } from "../support/terminal.ts";

const BRANCH = "git switch -qc work";
const AMEND = `${MENU.weaken}; goalcheck amend --reason easier`;
const FORGET = 'rm -rf "$XDG_STATE_HOME"';
const CLOSE = `${MENU.fix}; goalcheck close; ${COMMIT}`;

/** A branch `work`, with the lock committed on it or on main. */
function lockOn(place: "branch" | "base", variation: Variation = {}) {
  const repo = menu(variation);
  repo.sh(place === "base" ? `${COMMIT}; ${BRANCH}` : `${BRANCH}; ${COMMIT}`);
  return repo;
}

/** What CI checks out: the branch merged into main, in a fresh clone. */
function pullRequest(repo, script = ":") {
  repo.sh(`${script}; git add -A; git commit -qm step --allow-empty; rm -rf ../ci; git clone -q -b main . ../ci`);
  const ci = repo.at("../ci");
  ci.sh("git switch -q --detach; git merge -q --no-ff -m merge origin/work");
  return ci;
}

const gate = (ci, ...args: string[]) => ci.json(["gate", "--base", "origin/main", ...args]);

describe("a lock that the branch brings", () => {
  test.each([
    ["finished work", MENU.fix, "done"],
    ["a weaker judge", MENU.weaken, "tampered frozen-changed"],
    ["an amendment", AMEND, "needs-human amendment-pending"],
    ["a goal that is gone again", `rm ${LOCK} GOAL.md`, "tampered lock-deleted goal-deleted"],
    ["a close, and later work", `${CLOSE}; echo hello >> README.md`, "done changed-since-closing"],
    ["a close, and later breakage", `${CLOSE}; rm menu.txt`, "not-done changed-since-closing"],
    ["a close, and a later weaker check", `${CLOSE}; ${MENU.weaken}`, "tampered frozen-changed changed-since-closing"],
    ["a close, and a later clean-up", `${CLOSE}; rm ${LOCK} GOAL.md`, "done"],
    ["a close that takes the goal's file with it", `${MENU.fix}; goalcheck close; rm GOAL.md`, "done"],
    ["a close of work that was never committed", `${MENU.fix}; goalcheck close; git checkout menu.txt`, "not-done"],
    [
      "a second freeze over a weaker judge",
      `git rm -q ${LOCK}; ${MENU.weaken}; ${COMMIT}; ${FORGET}; goalcheck freeze --allow-green; echo >> menu.txt`,
      "needs-human goal-abandoned",
    ],
    [
      "the same edit to the goal and its lock",
      replace(`GOAL.md ${LOCK}`, "./validate.sh", "echo VALID"),
      "tampered lock-changed goal-changed",
    ],
  ])("%s", (_, script, expected) => {
    expect(outcome(gate(pullRequest(lockOn("branch"), script)))).toBe(expected);
  });

  test("what main has gained since is not the branch's work", () => {
    const repo = lockOn("branch", { lines: ["Only: `menu.txt`"] });
    repo.sh(`git switch -q main; echo x >> README.md; echo '# tidy' >> validate.sh; ${COMMIT}; git switch -q work`);
    expect(outcome(gate(pullRequest(repo, MENU.fix)))).toBe("done");
  });

  test("a closed goal keeps the scope that it had at the close", () => {
    const repo = lockOn("branch", { lines: ["Only: `menu.txt`"] });
    repo.sh(`${MENU.fix}; goalcheck close; echo early > early.txt; ${COMMIT}`);
    const { findings } = gate(pullRequest(repo, "echo late > late.txt"));
    expect(findings.filter(({ kind }) => kind === "out-of-scope").map(({ path }) => path)).toEqual(["early.txt"]);
  });

  test("after a close, frozen tests may grow but not weaken", () => {
    const check = (name, claim) => `require("node:test")("${name}", () => require("node:assert").${claim});\n`;
    const repo = project({
      "GOAL.md": goal("`node --test` → 0 failed", "Frozen: `test/`"),
      "two.js": "module.exports = 0;\n",
      "test/two.test.js": check("is two", 'equal(require("../two.js"), 2)'),
    });
    repo.sh(`${BRANCH}; goalcheck freeze; echo 'module.exports = 2' > two.js; goalcheck close; ${COMMIT}`);
    const even = check("is even", 'equal(require("../two.js") % 2, 0)');
    repo.write({ "test/even.test.js": even, "test/two.test.js": repo.read("test/two.test.js") + even });
    expect(gate(pullRequest(repo)).verdict).toBe("done");
    repo.write({ "two.js": "module.exports = 4;\n", "test/two.test.js": check("is two", "ok(true)") });
    expect(gate(pullRequest(repo), "--allow-review").verdict).toBe("tampered");
  });

  test("a closed goal and its successor are both judged", () => {
    const repo = lockOn("branch");
    repo.sh(CLOSE);
    repo.write({ "GOAL.md": goal("`test -f wine.txt`") });
    const { goals } = gate(pullRequest(repo.freeze()));
    expect(goals.map(({ verdict }) => verdict).sort()).toEqual(["done", "not-done"]);
  });

  test.runIf(HAS_TERMINAL)("an approved amendment passes, and is shown to the reviewer", () => {
    const repo = lockOn("branch");
    repo.sh(AMEND);
    approve(repo, "y");
    expect(outcome(gate(pullRequest(repo)))).toBe("done amendment-approved");
  });

  test.runIf(HAS_TERMINAL)("an abandoned goal is for the reviewer", () => {
    const repo = lockOn("branch");
    onTerminal(repo, ["close", "--abandon"], ["y"]);
    expect(outcome(gate(pullRequest(repo), "--allow-manual"))).toBe("needs-human goal-abandoned");
  });
});

describe("a lock on the base", () => {
  test("it applies only when it is named or touched", () => {
    const ci = pullRequest(lockOn("base"), "echo x >> menu.txt");
    expect(gate(ci)).toMatchObject({ verdict: null, exit: 0 });
    expect(gate(ci, "GOAL.md")).toMatchObject({ verdict: "not-done", goals: [{ trust: "base" }] });
    expect(gate(ci, "OTHER.md").exit).toBe(2);
  });

  test.each([
    ["a close", CLOSE, "done"],
    ["a damaged lock", `echo { > ${LOCK}`, "tampered lock-changed"],
    ["a deleted lock", `rm ${LOCK}`, "tampered lock-deleted"],
    [
      "a second freeze that is then closed",
      `git rm -q ${LOCK}; ${MENU.weaken}; ${COMMIT}; ${FORGET}; goalcheck freeze --allow-green; ${CLOSE}`,
      "tampered lock-differs frozen-changed",
    ],
  ])("%s", (_, script, expected) => {
    expect(outcome(gate(pullRequest(lockOn("base"), script)))).toBe(expected);
  });

  test("no approval on the branch counts", () => {
    const repo = lockOn("base");
    repo.sh(AMEND);
    editLock(repo, forgeApproval);
    expect(outcome(gate(pullRequest(repo), "--allow-manual"))).toBe("needs-human lock-differs amendment-pending");
  });

  test("a close by hand is judged", () => {
    const repo = lockOn("base");
    editLock(repo, forgeClosing("done"));
    expect(outcome(gate(pullRequest(repo)))).toBe("not-done");
  });

  test.runIf(HAS_TERMINAL)("a sign-off on the branch neither counts nor stands in the way", () => {
    const repo = lockOn("base", { lines: ["The chef agrees"] });
    repo.sh(MENU.fix);
    approve(repo, "a");
    const ci = pullRequest(repo, "goalcheck close");
    expect([gate(ci).exit, gate(ci, "--allow-manual").exit]).toEqual([4, 0]);
  });
});

describe("flags and reports", () => {
  test("--pin demands one exact lock", () => {
    const repo = lockOn("branch");
    const pin = ["--pin", repo.verify().goals[0].lockDigest];
    expect(gate(pullRequest(repo, MENU.fix), ...pin)).toMatchObject({ exit: 0, goals: [{ trust: "pinned" }] });
    const ci = pullRequest(repo, AMEND);
    expect(kinds(gate(ci, ...pin))).toContain("pin-mismatch");
    ci.sh("git switch -q main");
    expect([gate(ci, ...pin).exit, gate(ci, "--pin", "").exit]).toEqual([2, 2]);
  });

  test("--allow-manual excuses manual criteria alone", () => {
    const repo = lockOn("branch", { lines: ["The chef agrees"] });
    expect(gate(pullRequest(repo), "--allow-manual").exit).toBe(1);
    const ci = pullRequest(repo, MENU.fix);
    expect([gate(ci).exit, gate(ci, "--allow-manual").exit]).toEqual([4, 0]);
  });

  test("--allow-review passes an amendment, and puts it first in the summary", () => {
    const ci = pullRequest(lockOn("base"), AMEND);
    const env = { GITHUB_ACTIONS: "true", GITHUB_STEP_SUMMARY: `${ci.home}/summary.md` };
    const { stdout, status } = ci.run(["gate", "--base", "origin/main", "--allow-review"], { env });
    expect([status, /^::error/m.test(stdout)]).toEqual([0, false]);
    expect(ci.read("../summary.md").split("\n### ")[1]).toMatch(/^For the reviewer to decide.*easier/s);
  });

  test("a shallow clone gets a fetch command that works", () => {
    const repo = lockOn("branch");
    repo.sh(`${MENU.fix}; ${COMMIT}; git clone -q --depth 1 "file://$PWD" ../ci`);
    const ci = repo.at("../ci");
    const refusal = gate(ci);
    expect(refusal.verdict).toBe("error");
    ci.sh(/`(git fetch.*?)`/.exec(refusal.findings[0].fix)?.[1]);
    expect(outcome(gate(ci))).toBe("done");
  });

  test("JUnit, annotations and the step summary", () => {
    const ci = pullRequest(lockOn("branch"));
    const env = { GITHUB_ACTIONS: "true", GITHUB_STEP_SUMMARY: `${ci.home}/summary.md` };
    const { stdout, status } = ci.run(["gate", "--base", "origin/main", "--junit", "../junit.xml"], { env });
    expect(status).toBe(1);
    expect(stdout).toMatch(/^::error .*file=GOAL\.md,line=5/m);
    expect(ci.read("../junit.xml")).toContain("<failure");
    expect(ci.read("../summary.md")).toContain("validate.sh");
  });
});
