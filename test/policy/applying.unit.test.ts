import { describe, expect, test } from "vitest";
import { groundInTies, hasBranchChangedLock } from "../../src/policy/applying.ts";
import { budgetOf, countCycle, NEW_COURSE, spentCaps } from "../../src/policy/loop.ts";
import { hasAgentWorked, meet, NEW_MEETING } from "../../src/policy/passing-over.ts";
import { changesRedTest } from "../../src/policy/red-checks.ts";
import { read } from "../source/support.ts";

const UNTIED = { isNamed: false, isFrozenHere: false, isStarted: false, globs: [], branches: ["export/csv"] };

test.each([
  [{}, null],
  [{ isNamed: true, isFrozenHere: true }, "named"],
  [{ isFrozenHere: true, globs: ["other"] }, "frozen-here"],
  [{ isStarted: true }, "started"],
  [{ globs: ["export/*"] }, "named-branch"],
  [{ globs: ["main", "refs/heads/export/"] }, "named-branch"],
  [{ globs: ["export"] }, null],
  [{ globs: ["export/*", "!*/csv"] }, null],
  [{ globs: ["!main"] }, null],
  [{ globs: ["*"], branches: [] }, null],
])("the ties %j give the ground %s", (ties, ground) => {
  expect(groundInTies({ ...UNTIED, ...ties })).toBe(ground);
});

test.each([
  ["absent", "a", false, true],
  ["a", "a", false, false],
  ["a", "b", false, true],
  ["a", "a", true, true],
  [null, null, true, false],
  [null, "a", false, true],
])("a lock that was %s and is %s (faults: %s) is changed: %s", (atFork, now, hasFaults, isChanged) => {
  expect(hasBranchChangedLock({ atFork, now, hasFaults })).toBe(isChanged);
});

describe("goals that do not apply", () => {
  function answers(...stops) {
    let meeting = NEW_MEETING;
    return stops.map((stop) => {
      const { ask, tell, ...next } = meet(meeting, { goals: ["a"], hasOwnGoal: false, stopId: null, ...stop });
      meeting = next.meeting;
      return [...ask.map((id) => `ask ${id}`), ...tell.map((id) => `tell ${id}`)].join();
    });
  }
  const [TWO, SAME] = [{ goals: ["a", "b"] }, { stopId: "1" }];

  test.each([
    ["are put to the agent, and then to the owner", [{}, {}, {}], ["ask a", "tell a", ""]],
    ["are each asked about", [{}, TWO, TWO], ["ask a", "ask b", "tell a,tell b"]],
    ["are not declined by a second call for one stop", [SAME, SAME, SAME], ["ask a", "", "tell a"]],
    ["are not put to an agent that has a goal", [{ hasOwnGoal: true }, {}], ["tell a", ""]],
  ])("%s", (_, stops, expected) => {
    expect(answers(...stops)).toEqual(expected);
  });

  test.each([
    [null, true, true],
    [null, false, false],
    ["now", true, false],
    ["earlier", false, true],
  ])(
    "with the tree %s at the start (changed on the branch: %s) the agent has worked: %s",
    (treeAtStart, isChanged, has) => {
      expect(hasAgentWorked({ ...NEW_MEETING, treeAtStart }, { digest: "now", isChanged })).toBe(has);
    },
  );
});

describe("a change to a file of tests", () => {
  const TEXT = "def test_red():\n    assert f(1) == 2\n\ndef test_green():\n    assert f(0) == 0\n";
  const path = "test_f.py";
  const RED = { passed: false, unloaded: [], tests: { [path]: { test_red: "failed", test_green: "passed" } } };
  const reaches = (text, baseline = {}) =>
    changesRedTest(
      { ...RED, ...baseline },
      { path, before: read(path, TEXT), after: text && read(path, text), holdsTests: true },
    );

  test.each([
    ["another expectation", TEXT.replace("== 2", "== 1"), true],
    ["a skip", `import pytest\n@pytest.mark.skip\n${TEXT}`, true],
    ["a deletion", null, true],
    ["an edit to a green test", TEXT.replace("== 0", "== 5"), false],
    ["a new test", `${TEXT}\ndef test_new():\n    assert f(3)\n`, false],
    ["a comment", `# Why.\n${TEXT}`, false],
  ])("%s reaches a red test: %#", (_, text, expected) => {
    expect(reaches(text)).toBe(expected);
  });

  test.each([
    [{ tests: null }, true],
    [{ tests: {}, unloaded: [path] }, true],
    [{ tests: null, passed: true }, false],
  ])("goes by the file under the baseline %j", (baseline, expected) => {
    expect(reaches(TEXT.replace("== 0", "== 5"), baseline)).toBe(expected);
  });
});

test.each([
  [2, 2, null, false],
  [3, 3, null, true],
  [9, 0, null, false],
  [9, 3, null, true],
  [10, 1, null, true],
  [4, 4, 5, false],
  [5, 0, 5, true],
])("%i cycles without progress, %i of them on one tree, under the cap %s stall: %s", (stall, idle, cap, isSpent) => {
  expect(spentCaps(budgetOf({ ...NEW_COURSE, stall, idle }, { stall: cap }, 0)).length > 0).toBe(isSpent);
});

test.each([
  ["while the first was under way", 15, 1],
  ["after it", 25, 2],
])("a second call that came %s is counted accordingly", (_, calledMs, iterations) => {
  const seen = { criteria: [{ result: "fail", counts: { passed: null } }], findings: [], scores: {}, work: null };
  const first = countCycle(NEW_COURSE, seen, { block: null, calledMs: 0, startMs: 10, nowMs: 20 }).course;
  expect(countCycle(first, seen, { block: null, calledMs, startMs: 30, nowMs: 40 }).course.iterations).toBe(iterations);
});
