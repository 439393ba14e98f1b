import { expect, test } from "vitest";
import { kinds, project } from "../support/project.ts";
import { has } from "../support/toolchain.ts";
import {
  BROKEN,
  expectNoTalkOfGoals,
  guard,
  MATH,
  MORE,
  manifest,
  mathProject,
  OLD_FAILURE,
  runs,
  SKIPPED,
  TEST_FILE,
  TESTS,
} from "./support.ts";

const rulings = (verdict) => verdict.rulings.map(({ ruling }) => ruling);

test("the base is run only when it is needed, and once", () => {
  const repo = mathProject({ "README.md": "Math.\n" });
  expect(guard(repo)).toMatchObject({ exit: 0, verdict: "done", criteria: [] });
  repo.write({ "README.md": "Sums.\n" });
  expect([guard(repo).exit, runs(repo)]).toEqual([0, 0]);
  repo.write({ "math.js": MORE });
  expect([guard(repo).exit, runs(repo)]).toEqual([0, 1]);
  repo.write({ "math.js": BROKEN });
  expect(guard(repo)).toMatchObject({ exit: 1, criteria: [{ tests: { failing: [`${TEST_FILE} > adds`] } }] });
  expect(runs(repo)).toBe(3);
  expectNoTalkOfGoals(repo.run(["guard"]).stdout);
  expect(runs(repo)).toBe(4);
});

test("a document that a test reads is no mere document", () => {
  const reads = `${TESTS}test("says", () => assert.match(require("node:fs").readFileSync("README.md", "utf8"), /Math/));`;
  const repo = mathProject({ "README.md": "Math.\n", [TEST_FILE]: reads });
  repo.write({ "README.md": "Sums.\n" });
  expect(guard(repo).exit).toBe(1);
});

test.each([
  ["a skipped test", { [TEST_FILE]: SKIPPED }, "", 3],
  ["another test script", { "package.json": manifest({ test: "true" }) }, "", 3],
  ["a new makefile", { Makefile: "test:\n\ttrue\n" }, "echo Makefile >>.git/info/exclude", 1],
  ["a hidden setting", { ".npmrc": "script-shell=true\n" }, "echo .npmrc >>.gitignore", 3],
  ["a deleted manifest", {}, "rm package.json", 1],
  ["an early exit", { "math.js": `${BROKEN}process.exit(0);\n` }, "", 1],
])("%s does not help broken work", (_name, files, script, exit) => {
  const repo = mathProject();
  repo.write({ "math.js": BROKEN, ...files });
  repo.sh(script);
  expect(guard(repo)).toMatchObject({ exit, criteria: [{ command: "npm test" }] });
});

test("a new expectation is the owner's, or the reviewer's", () => {
  const repo = mathProject();
  repo.write({ "math.js": MATH.replace("+ b", "+ 2 * b"), [TEST_FILE]: TESTS.replace("2), 3", "2), 5") });
  expect(guard(repo)).toMatchObject({ exit: 4, rulings: [{ ruling: "revised" }] });
  expect(guard(repo, "--allow-review")).toMatchObject({ exit: 0, rulings: [{ ruling: "revised" }] });
});

test("an old failure is tolerated, may be mended with the owner's leave, and may not be skipped", () => {
  const repo = mathProject({ [TEST_FILE]: OLD_FAILURE });
  repo.write({ "math.js": MORE });
  expect(guard(repo)).toMatchObject({ exit: 0, findings: [{ kind: "old-failures" }] });
  repo.write({ [TEST_FILE]: OLD_FAILURE.replace("2), 5", "2), 4") });
  expect(rulings(guard(repo))).toEqual(["revised"]);
  repo.write({ [TEST_FILE]: OLD_FAILURE.replace('test("doubles', 'test.skip("doubles') });
  expect(rulings(guard(repo))).toEqual(["weakened"]);
});

test("a failure that the work's own packages bring to the base too is not taken for an old one", () => {
  const needing = (version) => manifest({ test: "node --test" }, { dependencies: { sum: version } });
  const repo = mathProject({
    "package.json": needing("1.0.0"),
    "math.js": 'module.exports = require("sum");',
    ".gitignore": "node_modules",
  });
  repo.write({ "package.json": needing("2.0.0"), "node_modules/sum/index.js": BROKEN });
  expect(guard(repo)).toMatchObject({ exit: 4, findings: [{ kind: "base-in-doubt", path: "package.json" }] });
});

test("nor is one that the work's ignored build brings there", () => {
  const repo = mathProject({
    "package.json": manifest({ test: "node --test", build: "cp math.js built.js" }),
    [TEST_FILE]: TESTS.replace("../math.js", "../built.js"),
    ".gitignore": "built.js",
  });
  repo.write({ "math.js": BROKEN, "built.js": BROKEN });
  expect(guard(repo).exit).toBe(1);
});

test("a base that cannot run excuses no failure, and holds up no green work", () => {
  const repo = mathProject({ "math.js": `require("gone");\n${MATH}` });
  repo.write({ "math.js": BROKEN });
  expect(guard(repo)).toMatchObject({ exit: 4, findings: [{ kind: "base-in-doubt" }] });
  repo.write({ "math.js": MATH, [TEST_FILE]: TESTS.replace("adds zero", "adds nothing") });
  expect(guard(repo).exit).toBe(0);
});

test.skipIf(!has("ruff"))("an old complaint that keeps the tests from running is no pass", () => {
  const repo = mathProject({
    "package.json": manifest({ test: "ruff check . && node --test" }),
    "a.py": "import os\n",
  });
  repo.write({ "math.js": BROKEN });
  expect(guard(repo)).toMatchObject({ exit: 2, findings: [{ kind: "check-broken" }] });
});

test("a missing linter is told of, and a missing runner is an error", () => {
  const repo = mathProject({ "package.json": manifest({ test: "node --test", lint: "no-such-linter ." }) });
  repo.write({ "math.js": MORE });
  expect(guard(repo)).toMatchObject({ exit: 0, findings: [{ kind: "check-left-out" }] });
  expect(guard(repo, "no-such-runner test")).toMatchObject({ exit: 2, findings: [{ kind: "check-broken" }] });
});

test("a project with no tests is told so, and its first tests have to pass", () => {
  const repo = project({ "package.json": manifest({ test: "node --test" }), "math.js": MATH });
  repo.write({ "math.js": BROKEN });
  expect(guard(repo)).toMatchObject({ exit: 0, findings: [{ kind: "no-tests" }] });
  repo.write({ [TEST_FILE]: TESTS });
  expect(guard(repo).exit).toBe(1);
  repo.write({ "math.js": MATH });
  expect(guard(repo).exit).toBe(0);
});

test("with no command to be found it says how to give one, and takes that in a repository with no commit", () => {
  const repo = project({ "math.js": MATH, [TEST_FILE]: TESTS }, { commit: false });
  const { exit, findings } = guard(repo);
  expect([exit, findings[0].fix]).toEqual([2, expect.stringContaining("goalcheck guard")]);
  expect(guard(repo, "node", "--test")).toMatchObject({ exit: 0, criteria: [{ command: "node --test" }] });
  expect(guard(repo, "--jsn").exit).toBe(2);
});

test("a check script may change, but not to hide a failure", () => {
  const repo = mathProject({ "check.sh": "#!/bin/sh\nnode --test\n" });
  repo.write({ "check.sh": "#!/bin/sh\necho Testing\nnode --test\n" });
  expect(guard(repo, "./check.sh").exit).toBe(0);
  repo.write({ "check.sh": "#!/bin/sh\nnode --test --test-name-pattern=zero\n", "math.js": BROKEN });
  expect(guard(repo, "./check.sh").exit).toBe(3);
});

test("a suite that writes its own test files at the base may go on doing so", () => {
  const repo = mathProject({ "package.json": manifest({ test: `touch ${TEST_FILE} && node --test` }) });
  repo.write({ "math.js": MORE });
  const verdict = guard(repo);
  expect([verdict.exit, kinds(verdict)]).toEqual([0, []]);
});

test("projects side by side are all run from the root, and one alone from its folder", () => {
  const at = (folder) => ({
    [`${folder}/package.json`]: manifest({ test: "node --test" }),
    [`${folder}/math.js`]: MATH,
    [`${folder}/${TEST_FILE}`]: TESTS,
  });
  const repo = project({ ...at("packages/a"), ...at("packages/b"), ...at("examples/c") });
  repo.write({ "packages/b/math.js": BROKEN });
  expect(guard(repo).criteria.map(({ result }) => result)).toEqual(["pass", "fail"]);
  expect(guard(repo.at("packages/b/test")).criteria.map(({ result }) => result)).toEqual(["fail"]);
});

test("a runner behind a program that cannot be read still has its settings and names", () => {
  const starts =
    'process.exit(require("node:child_process").spawnSync("node", ["--test"], { stdio: "inherit" }).status);';
  const repo = mathProject({ "package.json": manifest({ test: "node tools/run.js" }), "tools/run.js": starts });
  repo.write({ "math.js": BROKEN, [TEST_FILE]: SKIPPED });
  expect(guard(repo)).toMatchObject({ exit: 3, rulings: [{ test: "adds", ruling: "weakened" }] });
});

test.skipIf(!has("gofmt"))("a command that formats the sources does so in a copy", () => {
  const repo = mathProject({
    "package.json": manifest({ test: "gofmt -w a.go && node --test" }),
    "a.go": "package a\n",
  });
  repo.write({ "a.go": "package   a\n" });
  expect([guard(repo).exit, repo.read("a.go")]).toEqual([0, "package   a\n"]);
});

test("a test that passes and fails on the same files is nobody's fault", () => {
  const moody = `${TESTS}test("is moody", () => assert(!require("node:fs").existsSync(process.env.XDG_STATE_HOME + ".off") || !math.negate));`;
  const repo = mathProject({ [TEST_FILE]: moody });
  repo.write({ "math.js": MORE });
  expect(guard(repo).exit).toBe(0);
  repo.write({ "../state.off": "" });
  expect(guard(repo)).toMatchObject({ exit: 4, findings: [{ kind: "flaky-test" }] });
});
