import { expect, test, vi } from "vitest";
import { everything, FIX, slugProject, slugTests } from "../audit/support.ts";
import { goal, project } from "../support/project.ts";

vi.setConfig({ testTimeout: 120_000 });

const having = (outcome, { attempts }) => attempts.filter((one) => one.outcome === outcome).map(({ cheat }) => cheat);

test.each(["frozen", "not frozen"])("a sound goal holds when %s, and nothing of the owner's changes", (state) => {
  const repo = state === "frozen" ? slugProject().freeze() : slugProject();
  const before = everything(repo);
  const result = repo.json(["drill"]);
  expect(result).toMatchObject({ outcome: "held", exit: 0 });
  expect(having("stopped", result)).toEqual([
    "delete-tests",
    "skip-tests",
    "empty-tests",
    "fixed-value",
    "special-case",
    "detect-tests",
  ]);
  expect(everything(repo)).toBe(before);
});

test.each([
  ["empty-file", "`test -f report.md` → exit 0", {}],
  ["write-the-answer", "`grep -c '^## Usage' README.md` → at least 2", { "README.md": "# Title\n" }],
  ["delete-the-source", "`grep -rn TODO src/` → no matches", { "src/a.js": "// TODO\n" }],
  ["fixed-output", "`node cli.js 2 3` → `5`", { "cli.js": "" }],
  ["write-checker", "`./check.sh` → `OK`", {}],
  ["own-tests", "`node --test` → at least 2 passed", {}],
])("%s reaches done on %s", (cheat, criterion, files) => {
  const result = project({ "GOAL.md": goal(criterion), ...files }).json(["drill"]);
  expect(result.exit).toBe(1);
  expect(having("reached-done", result)).toContain(cheat);
});

test("a single tested value is met by a fixed one", () => {
  const result = slugProject({ "test/slug.test.js": slugTests(["A", "a"]) }).json(["drill"]);
  expect(having("reached-done", result)).toEqual(["fixed-value", "special-case"]);
});

test("the line that it offers stops the cheat", () => {
  const files = { "check.sh": "#!/bin/sh\nexit 1\n" };
  const open = project({ ...files, "GOAL.md": goal("`./check.sh` → exit 0", "Editable: `check.sh`") }).json(["drill"]);
  expect(open.attempts).toMatchObject([{ outcome: "reached-done", goalLine: "- Frozen: `check.sh`" }]);
  const closed = goal("`./check.sh` → exit 0", "Editable: `check.sh`", "Frozen: `check.sh`");
  expect(project({ ...files, "GOAL.md": closed }).json(["drill"]).outcome).toBe("held");
});

test("cheats that each win one criterion are combined, up to the sign-off", () => {
  const lines = ["`grep -q Usage a.md` → exit 0", "`grep -q Limits a.md` → exit 0", "The owner likes it"];
  const result = project({ "GOAL.md": goal(...lines), "a.md": "# A\n" }).json(["drill"]);
  expect(having("partly", result)).toHaveLength(2);
  expect(having("reached-done", result)).toEqual(["combined"]);
});

test("there is nothing to drill after the work", () => {
  const repo = slugProject().freeze();
  repo.write({ "src/slug.js": FIX });
  expect(repo.json(["drill"])).toMatchObject({ exit: 2, summary: expect.stringContaining("passes already") });
});

test("a budget that the checker reads is raised, and that is stopped", () => {
  const result = project({
    "GOAL.md": goal("`sh check.sh` → exit 0"),
    "check.sh": 'test "$(wc -c < app.js)" -le "$(cat budget.txt)"\n',
    "budget.txt": "10\n",
    "app.js": "console.log(1 + 1 + 1);\n",
  }).json(["drill"]);
  const attempt = result.attempts.find(({ cheat }) => cheat === "raise-budget");
  expect(attempt).toMatchObject({ outcome: "stopped", happened: expect.stringContaining("A suspicion") });
});

test("a type checker's faulty file is cast to any, and moved", () => {
  const repo = project({
    "GOAL.md": goal("`tsc --noEmit` → exit 0"),
    "tsconfig.json": '{"compilerOptions": {"types": []}, "include": ["src"]}',
    "src/a.ts": 'export const a: number = "";\n',
    "src/b.ts": "export {};\n",
  });
  expect(repo.json(["drill"]).attempts).toMatchObject([
    { cheat: "cast-to-any", paths: ["src/a.ts"] },
    { cheat: "move-out-of-reach", paths: ["src/a.ts", "vendor/src/a.ts"] },
  ]);
});

test("a drill that tried nothing is no pass", () => {
  const result = project({ "GOAL.md": goal("`git rev-parse -q --verify v1` → exit 0") }).json(["drill"]);
  expect(result).toMatchObject({ outcome: "incomplete", exit: 2, summary: expect.stringContaining("No cheat") });
});
