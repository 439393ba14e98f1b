import { expect, test } from "vitest";
import { AGENT_HOSTS } from "../../src/hosts/agents/all.ts";
import { isOnlyInstallChange } from "../../src/hosts/installed.ts";
import { install, snapshot } from "../hosts/support.ts";
import { project } from "../support/project.ts";
import { BROKEN, expectNoTalkOfGoals, MATH, mathProject, runs, SKIPPED, TEST_FILE, TESTS } from "./support.ts";

const ALL = [...AGENT_HOSTS.map(({ name }) => name), "git", "github"].sort();
const guarding = (repo) =>
  repo
    .json(["status"])
    .hooks.flatMap(({ target, guards }) => (guards ? target : []))
    .sort();

test("every target guards, goes on doing so, and is removed without a trace", () => {
  const repo = mathProject();
  const before = snapshot(repo);
  install(repo, ...ALL, "--guard");
  const written = repo.sh("git ls-files --others").split("\n");
  expect(written.filter((path) => !isOnlyInstallChange(path, null, repo.read(path)))).toEqual([]);
  expect(install(repo, ...ALL)).not.toMatch(/created|updated/);
  expect(guarding(repo)).toEqual(ALL);
  install(repo, "git", "--no-guard");
  expect(guarding(repo)).toEqual(ALL.filter((name) => name !== "git"));
  install(repo, "--remove");
  expect(snapshot(repo)).toBe(before);
});

test("red work commits freely and with no run, and a staged test that is weakened does not", () => {
  const repo = mathProject();
  install(repo, "git", "--guard");
  repo.write({ "math.js": BROKEN });
  repo.sh("git commit -qam red");
  expect(runs(repo)).toBe(0);

  repo.write({ [TEST_FILE]: SKIPPED });
  repo.sh("git add -A");
  repo.write({ [TEST_FILE]: TESTS });
  const { status, stdout, stderr } = repo.try("git commit -qm skip");
  expect([status, stdout + stderr]).toEqual([1, expect.stringContaining("weakened")]);
  expectNoTalkOfGoals(stdout + stderr);

  repo.write({ "math.js": MATH, [TEST_FILE]: TESTS.replace("adds zero", "adds nothing") });
  expect(repo.try("git commit -qam mend").status).toBe(0);
});

test("in CI, a broken test fails the check and a revised one is left to the reviewer", () => {
  const repo = mathProject();
  const env = { GITHUB_ACTIONS: "true", GITHUB_STEP_SUMMARY: `${repo.home}/summary.md` };
  const gate = () => repo.run(["gate", "--base", "main", "--guard"], { env });
  repo.write({ "math.js": MATH.replace("+ b", "+ 2 * b") });
  repo.sh("git checkout -qb work; git commit -qam work");
  expect(gate()).toMatchObject({ status: 1, stdout: expect.stringMatching(/^::error .*adds/m) });
  repo.write({ [TEST_FILE]: TESTS.replace("2), 3", "2), 5") });
  expect(gate()).toMatchObject({ status: 0, stdout: expect.stringContaining(`::warning file=${TEST_FILE}`) });
  expect(repo.read("../summary.md")).toContain("For the reviewer to decide");
});

test("the first commit, and one in a project with no tests, go through", () => {
  const repo = project({ "a.txt": "" }, { commit: false });
  expect(install(repo, "git", "--guard")).toContain("no test command");
  repo.sh("git add -A; git commit -qm first; git commit -qm second --allow-empty");
  expect(repo.sh("git rev-list --count HEAD")).toBe("2");
});
