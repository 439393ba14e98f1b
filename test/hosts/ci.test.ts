import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { goal, project, ROOT } from "../support/project.ts";
import { has } from "../support/toolchain.ts";
import { install } from "./support.ts";

const WORKFLOW = ".github/workflows/goalcheck.yml";
const ACTION = readFileSync(join(ROOT, "action.yml"), "utf8");
const USES_ACTION = `on: pull_request
jobs:
  gate:
    runs-on: ubuntu-latest
    steps:
      - uses: ./action
        with: { base: origin/main, goal: GOAL.md, pin: abc, allow-manual: true, allow-review: true, junit: report.xml }
`;

const MANIFESTS = ["package.json", "api/setup.py", "go.mod", "Cargo.toml", "pom.xml", "a.sln", "Gemfile"];

/** A branch whose goal is frozen and not yet met. */
function pullRequest(...lines) {
  const repo = project({ "GOAL.md": goal("`cat answer.txt` → `42`", ...lines) });
  repo.sh("git update-ref refs/remotes/origin/main HEAD; git switch -qc work");
  repo.freeze().sh("git add -A; git commit -qm freeze");
  return repo;
}

test
  .runIf(has("actionlint"))
  .each([Object.fromEntries(MANIFESTS.map((path) => [path, ""])), { "node_modules/.bin/goalcheck": "#!/bin/sh\n" }])(
  "actionlint accepts the workflow and a use of the action: %j",
  (files) => {
    const repo = project({ ...files, "action/action.yml": ACTION, ".github/workflows/action.yml": USES_ACTION });
    install(repo, "github");
    expect(repo.try("actionlint")).toMatchObject({ status: 0, stdout: "" });
  },
);

test("no script of the workflow or the action holds an expression", () => {
  const repo = project({});
  install(repo, "github");
  const steps = [...parse(repo.read(WORKFLOW)).jobs.gate.steps, ...parse(ACTION).runs.steps];
  expect(steps.filter(({ run }) => run?.includes("{{"))).toEqual([]);
});

test("the workflow and the action find the base of a pull request, a merge queue and a push", () => {
  const repo = pullRequest("Only: `answer.txt`");
  install(repo, "github");
  repo.sh("git add -A; git commit -qm workflow");
  const base = repo.sh("git rev-parse main");
  const scripts = [parse(repo.read(WORKFLOW)).jobs.gate, parse(ACTION).runs].map(({ steps }) => steps.at(-1).run);
  const push = { GITHUB_REF: "refs/heads/main", DEFAULT_BRANCH: "main" };
  const events = [{ GITHUB_BASE_REF: "main" }, { QUEUE_BASE: base }, { ...push, PUSH_BASE: base }];
  const exits = (event) =>
    scripts.map((script) => repo.try(script, { env: { GITHUB_ACTION_PATH: ROOT, ...event } }).status);
  expect(events.flatMap(exits)).toEqual([1, 1, 1, 1, 1, 1]);
  repo.sh("echo 42 > answer.txt; git add -A; git commit -qm work");
  expect([events[0], { ...push, PUSH_BASE: "0".repeat(40) }].flatMap(exits)).toEqual([0, 0, 0, 0]);
});

test("the action hands each input to the gate", () => {
  const repo = pullRequest("The wording is friendly");
  repo.sh("echo 42 > answer.txt; git add -A; git commit -qm work");
  const gate = (inputs) =>
    repo.try(parse(ACTION).runs.steps.at(-1).run, {
      env: { GITHUB_ACTION_PATH: ROOT, INPUT_BASE: "origin/main", ...inputs },
    }).status;
  expect(gate({})).toBe(4);
  expect(gate({ INPUT_ALLOW_MANUAL: "true", INPUT_GOAL: "GOAL.md", INPUT_JUNIT: "../a report.xml" })).toBe(0);
  expect(repo.read("../a report.xml")).toContain("<testcase");
  expect(gate({ INPUT_ALLOW_MANUAL: "true", INPUT_PIN: "0".repeat(64) })).not.toBe(0);
});

test.each([
  ["does the work once told", 'case "$1" in *answer.txt*) echo 42 > answer.txt; esac', 0],
  ["never does the work", "true", 5],
])("the example loop ends with an agent that %s", (_name, work, status) => {
  const repo = project({ "GOAL.md": goal("`cat answer.txt` → `42`"), "my-agent": `#!/bin/sh\n${work}\n` }).freeze();
  expect(repo.try(`sh '${ROOT}/examples/loop/loop.sh' ./my-agent`).status).toBe(status);
});
