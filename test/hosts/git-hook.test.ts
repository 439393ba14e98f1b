import { expect, test } from "vitest";
import { project } from "../support/project.ts";
import { install, problems, snapshot } from "./support.ts";

const HOOK = ".git/hooks/pre-commit";
/** Stands where the project's goalcheck would, to show who is called and in what order. */
const PROGRAM = {
  "node_modules/.bin/goalcheck": '#!/bin/sh\necho "$1"; exit "$GATE"\n',
  ".gitignore": "node_modules\n",
};

function commit(repo, GATE) {
  const { status, stdout } = repo.try("git commit -q --allow-empty -m step 2>&1", { env: { GATE } });
  return [status, stdout];
}

test.each([
  ["ends in exit", "#!/bin/sh\necho old\nexit 0\n"],
  ["ends in exec", "#!/usr/bin/env bash\nset -eu\nexec echo old"],
  ["has no #! line", "echo old\n"],
  ["is not shell", '#!/usr/bin/env node\nconsole.log("old");\n'],
  ["is not UTF-8", Buffer.from("#!/bin/sh\n# é\necho old\n", "latin1")],
])("a hook that %s runs after the gate, and is restored", (_name, script) => {
  const repo = project(PROGRAM);
  repo.write({ [HOOK]: script });
  repo.sh(`chmod 750 ${HOOK}`);
  const before = snapshot(repo);
  install(repo, "git");
  install(repo, "git");
  expect(commit(repo, "0")).toEqual([0, "gate\nold\n"]);
  expect(commit(repo, "1")).toEqual([1, "gate\n"]);
  install(repo, "git", "--remove");
  expect(snapshot(repo)).toBe(before);
});

test("a disabled hook stays disabled", () => {
  const repo = project(PROGRAM);
  repo.sh(`echo 'echo old' > ${HOOK}`);
  const before = snapshot(repo);
  install(repo, "git");
  expect(commit(repo, "0")).toEqual([0, "gate\n"]);
  install(repo, "--remove");
  expect(snapshot(repo)).toBe(before);
});

test("a hook that lost its run bit is reported, and mended", async () => {
  const repo = project(PROGRAM);
  install(repo, "git");
  repo.sh(`chmod -x ${HOOK}`);
  expect(await problems(repo)).toEqual(["the hook is not executable"]);
  install(repo, "git");
  expect(await problems(repo)).toEqual([null]);
});

test("core.hooksPath is followed", () => {
  const repo = project(PROGRAM);
  repo.sh("git config core.hooksPath 'my hooks'");
  install(repo, "git");
  expect(commit(repo, "1")).toEqual([1, "gate\n"]);
  install(repo, "--remove");
  expect(repo.exists("my hooks")).toBe(false);
});

test("a hook left behind by a new core.hooksPath is reported", async () => {
  const repo = project(PROGRAM);
  install(repo, "git");
  repo.sh("git config core.hooksPath .githooks");
  expect(await problems(repo)).toEqual(["core.hooksPath points git at another folder"]);
});

test("hooks that all of a user's repositories share are not edited", () => {
  const repo = project(PROGRAM);
  repo.sh(`git config --global core.hooksPath '${repo.home}/hooks'`);
  expect(repo.run(["install", "git"]).stderr).toContain("not this repository's own");
  expect(repo.exists("../hooks")).toBe(false);
});

test("a linked worktree without packages uses those of the main one", () => {
  const repo = project(PROGRAM);
  install(repo, "git");
  repo.sh("git worktree add -q ../tree");
  expect(commit(repo.at("../tree"), "0")).toEqual([0, "gate\n"]);
});

test.each([
  [".husky/pre-commit", "npm test", "husky is not set up"],
  ["lefthook.yml", "pre-commit:\n  commands: {}", "lefthook is not set up"],
  ["lefthook.json", '{ "pre-commit": { "parallel": true } }', "lefthook is not set up"],
  [".pre-commit-config.yaml", "repos: []\n", "pre-commit is not set up"],
])("%s gets the entry, with a warning while its manager is not set up", (file, text, warning) => {
  const repo = project({ [file]: text });
  const before = snapshot(repo);
  expect(install(repo, "git")).toContain(warning);
  expect(repo.read(file)).toContain("goalcheck gate");
  install(repo, "git", "--remove");
  expect(snapshot(repo)).toBe(before);
});

test.each([
  ["pre-commit: [", "cannot be parsed"],
  ["pre-commit: { commands: { lint: { run: lint } } }\n", "cannot add to"],
  ["base: &base\n  commands:\n    lint:\n      run: lint\npre-commit:\n  <<: *base\n", "cannot add to"],
])("lefthook.yml %j is refused", (text, cause) => {
  const repo = project({ "lefthook.yml": text });
  expect(repo.run(["install", "git"]).stderr).toContain(cause);
  expect(repo.read("lefthook.yml")).toBe(text);
});
