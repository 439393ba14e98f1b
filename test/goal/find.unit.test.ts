import { expect, test } from "vitest";
import { findGoals } from "../../src/goal/find.ts";
import { filesOf } from "./support.ts";

test.each([
  [["goal.MD", "goals/a/GOAL.md"], ".", ["goal.MD"]],
  [["GOAL.md", "web/GOAL.md", "web/src/a.js"], "web/src", ["web/GOAL.md"]],
  [["GOAL.md", "app/[id]/GOAL.md"], "app/[id]", ["app/[id]/GOAL.md"]],
  [["GOAL.md", "web/plan.md"], "web", ["GOAL.md"]],
  [["goals/a/GOAL.md", "goals/b/GOAL.md", "plan.md"], "src", ["goals/a/GOAL.md", "goals/b/GOAL.md"]],
  [["longrun/a/goal.md", "longrun/a/plan.md", ".claude/GOAL.md"], ".", ["longrun/a/goal.md"]],
  [[".claude/GOAL.md", "RALPH_TASK.md"], ".", [".claude/GOAL.md"]],
  [["IMPLEMENTATION_PLAN.md"], ".", ["IMPLEMENTATION_PLAN.md"]],
  [["README.md"], ".", []],
])("among %j, from %s", (paths, folder, found) => {
  expect(findGoals(filesOf(Object.fromEntries(paths.map((path) => [path, ""]))), folder)).toEqual(found);
});

test("the active goal settles which is meant", () => {
  const files = filesOf({
    "goals/a/GOAL.md": "",
    "goals/b/GOAL.md": "",
    ".cursor/goal.config.yml": 'active_goal: "goals/b" # now\n',
  });
  expect(findGoals(files, ".")).toEqual(["goals/b/GOAL.md"]);
});
