import { expect, test } from "vitest";
import { menu } from "../life/support.ts";
import { kinds } from "../support/project.ts";
import { CART, COMMIT, frozenSample, MENU, NPM_CART, sampleProject } from "../support/samples.ts";
import { BLOCKS, says, stop } from "./support.ts";

const ASKS = { decision: "block", reason: expect.stringContaining("goalcheck start GOAL.md") };
const JUDGES = { decision: "block", reason: expect.stringContaining("Keep working") };
const START = { payload: { hook_event_name: "SessionStart", source: "startup" } };
const gate = (repo, options = {}) => repo.json(["gate", "--base", "origin/main"], options);

/** A fresh clone of a project whose main line has the lock, on a new branch. */
function cloneOf(repo, branch = "work") {
  repo.sh(`${COMMIT}; git clone -q . ../clone; cd ../clone; git switch -qc ${branch}`);
  return repo.at("../clone");
}

test("an agent that has changed something is asked once, and start takes the goal up", () => {
  const clone = cloneOf(menu());
  expect(stop(clone)).toEqual({});
  clone.sh("touch notes.txt");
  expect([stop(clone), stop(clone), stop(clone)]).toEqual([ASKS, says("NOT judged"), {}]);
  expect(kinds(gate(clone))).toEqual(["goal-passed-over"]);
  expect(clone.sh("goalcheck status")).toContain("goalcheck start GOAL.md");
  expect(clone.sh("goalcheck start")).toContain("validate.sh");
  expect(stop(clone)).toEqual(JUDGES);
});

test("a goal that was finished and never closed troubles nobody", () => {
  const repo = menu();
  repo.sh(MENU.fix);
  const clone = cloneOf(repo);
  clone.sh(`${MENU.weaken}; git show origin/main~1:menu.txt > menu.txt`);
  expect(stop(clone)).toEqual({});
  expect(gate(clone)).toMatchObject({ verdict: null, findings: [] });
});

test("a change to a red test makes the goal apply, and a new test beside it does not", () => {
  const clone = cloneOf(frozenSample(CART));
  clone.sh(`echo 'test("more", () => assert.ok(total));' >> test/cart.test.js`);
  expect(stop(clone)).toEqual(ASKS);
  clone.sh(CART.weaken);
  expect(stop(clone)).toEqual(JUDGES);
});

test("so does a change to the package script of a red check, and not one to the rest of its file", () => {
  const clone = cloneOf(frozenSample(NPM_CART));
  clone.sh("npm pkg set version=2.0.0");
  expect(gate(clone).verdict).toBe(null);
  clone.sh("npm pkg set scripts.test=true");
  expect(gate(clone).verdict).toBe("tampered");
});

test("Branch: names the branch, also where CI has detached HEAD", () => {
  const clone = cloneOf(menu({ lines: ["Branch: `menu/*`"] }), "menu/dessert");
  expect(stop(clone)).toEqual(JUDGES);
  clone.sh("git switch -q --detach");
  const verdictOn = (GITHUB_HEAD_REF) => gate(clone, { env: { GITHUB_HEAD_REF } }).verdict;
  expect(["menu/dessert", "typo"].map(verdictOn)).toEqual(["not-done", null]);
});

test("GOALCHECK_GOAL names the goal, and a slip in it is told", () => {
  const clone = cloneOf(menu());
  expect(stop(clone, { env: { GOALCHECK_GOAL: "GOAL.md" } })).toMatchObject(BLOCKS);
  const env = { GOALCHECK_GOAL: "GAOL.md" };
  expect(stop(clone, { env })).toEqual(says("GAOL.md"));
  expect(gate(clone, { env }).verdict).toBe("error");
});

test("a session starts with its goal, and is not asked about work that was there before it", () => {
  const repo = menu({ lines: ["Only: `menu.txt`"] });
  const context = (place) => stop(place, START).hookSpecificOutput.additionalContext;
  expect(context(repo)).toMatch(/validate\.sh.*only menu\.txt.*goalcheck block/s);
  expect(repo.json(["status"]).goals[0].cycles).toEqual([]);

  const clone = cloneOf(repo);
  clone.sh("touch notes.txt");
  expect(context(clone)).toContain("goalcheck start GOAL.md");
  expect(stop(clone)).toEqual({});
  clone.sh("touch more.txt");
  expect(stop(clone)).toEqual(ASKS);
});

test("freeze and status flag a time-out that is shorter than the checks", () => {
  const hook = { type: "command", command: "goalcheck verify --hook", timeout: 1 };
  const files = { ".gemini/settings.json": JSON.stringify({ hooks: { AfterAgent: [{ hooks: [hook] }] } }) };
  const repo = sampleProject(MENU, { files });
  expect(kinds(repo.json(["freeze"]))).toContain("short-deadline");
  expect(repo.json(["status"]).hooks[0].problem).toContain("deadline is 1ms");
});
