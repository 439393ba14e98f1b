import { expect, test } from "vitest";
import { BLOCKS, says, stop } from "../hook/support.ts";
import { goal, project } from "../support/project.ts";
import {
  BROKEN,
  expectNoTalkOfGoals,
  guard,
  MATH,
  MORE,
  mathProject,
  runs,
  SKIPPED,
  TEST_FILE,
  TESTS,
} from "./support.ts";

function guarded(repo, payload = {}) {
  const answer = stop(repo, { args: ["--guard"], payload });
  expectNoTalkOfGoals(Object.values(answer).join("\n"));
  return answer;
}

const start = (repo) => guarded(repo, { hook_event_name: "SessionStart", source: "startup" });

test("what a session commits on main is held against its start, and a turn that changes nothing costs no run", () => {
  const repo = mathProject();
  start(repo);
  expect([guarded(repo), runs(repo)]).toEqual([{}, 0]);
  repo.write({ "math.js": MORE });
  expect(guarded(repo)).toMatchObject(says("still passes"));
  repo.write({ "NOTES.md": "Done.\n" });
  expect([guarded(repo), runs(repo)]).toEqual([{}, 1]);

  repo.write({ "math.js": BROKEN, [TEST_FILE]: SKIPPED });
  repo.sh("git commit -qam work");
  start(repo);
  expect(guarded(repo)).toMatchObject({ ...BLOCKS, reason: expect.stringContaining(TEST_FILE) });
  expect(guard(repo).exit).toBe(3);
});

test.each(["main", "work"])("on %s, uncommitted work from before the session is not the agent's", (branch) => {
  const repo = mathProject();
  repo.sh(`git checkout -qB ${branch}`);
  repo.write({ "math.js": BROKEN });
  start(repo);
  repo.write({ "other.js": "" });
  expect(guarded(repo)).toMatchObject(says("no worse"));
  repo.write({ "math.js": "exports.add = () => 0;\n" });
  expect(guarded(repo)).toMatchObject(BLOCKS);
});

test("nor is what a pull brings", () => {
  const upstream = mathProject();
  upstream.sh("git clone -q . ../clone");
  const repo = upstream.at("../clone");
  start(repo);
  upstream.write({ "math.js": BROKEN, [TEST_FILE]: TESTS.replace('test("adds zero', 'test.skip("adds zero') });
  upstream.sh("git commit -qam theirs");
  repo.sh("git pull -q");
  expect(guarded(repo)).toEqual({});
  repo.write({ "other.js": "" });
  expect(guarded(repo)).toMatchObject(says("no worse"));
});

test("a stuck agent is let go, the owner is told, and the same tree is not run again", () => {
  const repo = mathProject();
  repo.write({ "math.js": BROKEN });
  const answers = [1, 2, 3, 4, 5].map(() => guarded(repo));
  expect(answers).toMatchObject([BLOCKS, BLOCKS, BLOCKS, says("no progress"), {}]);
  expect(answers[4]).toEqual({});
  expect(runs(repo)).toBe(2);
});

test("a revised test is put to the agent once, and then to the owner", () => {
  const repo = mathProject();
  repo.write({ "math.js": MATH.replace("+ b", "+ 2 * b"), [TEST_FILE]: TESTS.replace("2), 3", "2), 5") });
  expect([guarded(repo), guarded(repo), guarded(repo)]).toEqual([
    expect.objectContaining(BLOCKS),
    expect.objectContaining(says("adds")),
    {},
  ]);
});

test("with no command, the owner is told once and the agent never held", () => {
  const repo = project({ "a.c": "" });
  const call = () => JSON.parse(repo.run(["guard", "--hook"], { input: "{}" }).stdout);
  expect(call()).toEqual({});
  repo.write({ "a.c": "int a;" });
  expect([call(), call()]).toEqual([expect.objectContaining(says("No test command")), {}]);
});

test("a goal that applies rules", () => {
  const repo = mathProject({ "GOAL.md": goal("`cat answer` → `42`") }).freeze();
  repo.write({ answer: "42", "math.js": BROKEN });
  expect(stop(repo, { args: ["--guard"] })).toMatchObject(says("proven done"));
  expect(runs(repo)).toBe(0);
});

test.each([
  ["a merge", "git commit -qam work; git checkout -q main; git merge -q work"],
  ["a squash", "git commit -qam work; git checkout -q main; git merge -q --squash work; git commit -qm squash"],
  ["a checkout", "git checkout -q main; git commit -qam work"],
])("a break that %s takes from the session's branch to main is still seen", (_name, script) => {
  const repo = mathProject();
  repo.sh("git checkout -qb work");
  start(repo);
  repo.write({ "math.js": BROKEN });
  repo.sh(script);
  expect(guarded(repo)).toMatchObject(BLOCKS);
});

test("what main held before the session is not the agent's when it goes there", () => {
  const repo = mathProject();
  repo.sh("git branch work");
  repo.write({ "math.js": BROKEN });
  repo.sh("git commit -qam earlier; git checkout -q work");
  start(repo);
  repo.sh("git checkout -q main");
  expect([guarded(repo), runs(repo)]).toEqual([{}, 0]);
});
