import { expect, test } from "vitest";
import { project } from "../support/project.ts";
import { CART, COMMIT } from "../support/samples.ts";
import { HAS_TERMINAL } from "../support/terminal.ts";
import { approve, outcome } from "./support.ts";

const CHANGE = "openspec/changes/add-tax";
const tasks = (phase: number) => [1, 2, 3, 4, 5, 6].map((task) => `- [ ] ${phase}.${task} Do part ${task}\n`).join("");
const tick = (path: string) => `perl -pi -e 's/\\[ \\]/[x]/' '${path}'`;

test.runIf(HAS_TERMINAL)(
  "a change is frozen over the project's tests, archived, signed off by section and closed",
  () => {
    const repo = project({
      ...CART.files,
      [`${CHANGE}/tasks.md`]: `## 1. Model\n\n${tasks(1)}\n## 2. Page\n\n${tasks(2)}`,
      [`${CHANGE}/specs/tax/spec.md`]: "### Requirement: Tax\n\nThe cart SHALL add tax.\n",
    });
    expect(repo.run(["freeze"]).stdout).toMatch(/frozen over the project's own checks: `?npm test/);
    repo.sh(`${COMMIT}; git checkout -qb work`);
    expect(outcome(repo.verify())).toBe("not-done open-item no-change");

    repo.sh(tick(`${CHANGE}/tasks.md`));
    expect(outcome(repo.verify())).toBe("not-done no-change");

    // One test was red at the freeze, and still is.
    repo.write({ "src/tax.js": "export const tax = 0.2;\n" });
    repo.sh(`mkdir openspec/changes/archive; mv ${CHANGE} openspec/changes/archive/2026-01-02-add-tax; git add -A`);
    expect(outcome(repo.json(["gate"]))).toBe("needs-human");
    expect(approve(repo, "1 2.1").screen).toContain("Signed off: 7 criteria.");
    expect(approve(repo, "a").screen).toContain("Signed off: 6 criteria.");
    expect(outcome(repo.json(["close"]))).toBe("done");
    expect(repo.exists(CHANGE)).toBe(false);
    repo.sh(COMMIT);
    expect(repo.json(["gate", "--base", "main"]).verdict).not.toBe("tampered");
  },
);

test("a story's flag is free to change and proves nothing, and its criteria are frozen", () => {
  const prd = (passes: boolean, acceptanceCriteria = ["`test -f out` exits 0", "`test -f README.md` exits 0"]) => ({
    "scripts/ralph/prd.json": JSON.stringify({ userStories: [{ title: "Export", acceptanceCriteria, passes }] }),
  });
  const repo = project({ "README.md": "", ...prd(false) }).freeze();
  repo.write(prd(true));
  expect(outcome(repo.verify())).toBe("not-done");
  repo.write(prd(true, ["`test -f README.md` exits 0"]));
  expect(outcome(repo.verify())).toBe("tampered goal-changed");
  repo.write({ ...prd(true), out: "" });
  expect(outcome(repo.verify())).toBe("done");
});

test("a Backlog.md task may be completed by its tool", () => {
  const task = "backlog/tasks/task-1 - Export.md";
  const repo = project({ [task]: "---\nstatus: To Do\n---\n## Acceptance Criteria\n- [ ] #1 `test -f out` passes\n" });
  repo.freeze().sh(`touch out; ${tick(task)}; mkdir backlog/completed; mv '${task}' backlog/completed/`);
  expect(outcome(repo.verify())).toBe("done");
});
