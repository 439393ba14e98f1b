import { expect, test } from "vitest";
import { goal, project, writeFiles } from "../support/project.ts";

const TESTS = { "tests/test_a.py": "def test_a(): pass\n" };

test("shows how each line is read, and runs nothing", () => {
  const repo = project({ ...TESTS, "GOAL.md": goal("`touch ran && pytest -q` → 4 passed", "Make it good") });
  const { level, criteria, exit } = repo.json(["lint"]);
  expect([level, exit]).toEqual([3, 0]);
  expect(criteria).toMatchObject([
    { line: 5, layer: null, command: "touch ran && pytest -q", clauses: ["exit 0", "at least 4 passed"] },
    { line: 6, command: null, level: 0 },
  ]);
  expect(repo.at("tests").run(["lint", "--strict"])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("needs  exit 0, at least 4 passed"),
  });
  expect(repo.sh("git status --porcelain")).toBe("");
});

test("fails below level 3 only with --strict", () => {
  const repo = project({ "GOAL.md": goal("`pytest || true`") });
  expect(repo.run(["lint"])).toMatchObject({ status: 0, stdout: expect.stringContaining("- `pytest` → exit 0") });
  expect(repo.run(["lint", "--strict"]).status).toBe(1);
});

test("reads any file, outside a repository too", () => {
  const repo = project({});
  writeFiles(repo.home, { "notes/plain.md": "Just words.\n" });
  const empty = { schemaVersion: 1, level: 0, criteria: [], exit: 0 };
  expect(repo.at("..").json(["lint", "notes/plain.md"])).toMatchObject(empty);
  expect(repo.json(["lint", "../notes/plain.md"])).toMatchObject(empty);
});

test("keeps a goal's escape sequences from the terminal", () => {
  const repo = project({ "GOAL.md": goal("`cat \x1b[2Jx || true` → exit 0", "`cat x` → \x1b]0;t\x07 is fine") });
  const { stdout } = repo.run(["lint"]);
  expect(stdout).toContain("GOAL.md:5");
  expect(stdout).not.toContain("\x1b");
});

test.each([
  [[], "No goal file was found"],
  [["missing.md"], "missing.md does not exist"],
])("lint %s names the cause", (args, cause) => {
  expect(project({}).run(["lint", ...args]).stderr).toContain(cause);
});
