import { describe, expect, test } from "vitest";
import { goal, project } from "../support/project.ts";
import { has } from "../support/toolchain.ts";
import { install, problems } from "./support.ts";

const FILES = {
  "GOAL.md": goal("[ ] `diff answer.txt expected.txt` → exit 0", "Frozen: `expected.txt`", "Only: `answer.txt`"),
  "answer.txt": "0\n",
  "expected.txt": "42\n",
};
const TICK = "sed -i.bak 's/\\[ \\]/[x]/' GOAL.md; rm GOAL.md.bak";
const LEFTHOOK = 'pre-commit:\n  commands:\n    other:\n      run: "true"\n';

const SETUPS = [
  { name: "plain git", tools: [], files: {}, setUp: "true" },
  { name: "core.hooksPath", tools: [], files: {}, setUp: "git config core.hooksPath .githooks" },
  { name: "a linked worktree", tools: [], files: {}, setUp: "true", isLinked: true },
  { name: "husky", tools: ["husky"], files: { ".husky/pre-commit": "exit 0\n" }, setUp: "husky" },
  { name: "lefthook", tools: ["lefthook"], files: { "lefthook.yml": LEFTHOOK }, setUp: "lefthook install" },
  {
    name: "pre-commit",
    tools: ["pre-commit"],
    files: { ".pre-commit-config.yaml": "repos: []\n" },
    setUp: "pre-commit install",
  },
];

describe.each(SETUPS)("under $name", ({ tools, files, setUp, isLinked }) => {
  test.runIf(has(...tools))("real commits are refused and accepted", async () => {
    const main = project({ ...FILES, ...files });
    main.env.PRE_COMMIT_HOME = `${main.home}/pre-commit`;
    main.sh(setUp);
    install(main.freeze(), "git");
    main.sh("git add -A; git commit -qm freeze");
    if (isLinked) main.sh("git worktree add -q ../tree");
    const repo = isLinked ? main.at("../tree") : main;
    expect(await problems(repo)).toEqual([null]);

    function expectRefusal(script, cause) {
      const { status, stdout, stderr } = repo.try(script);
      expect([status, stdout + stderr]).toEqual([1, expect.stringContaining(cause)]);
      repo.sh("git reset -q --hard");
    }
    expectRefusal("echo 0 > expected.txt; git commit -qam cheat", "expected.txt");
    expectRefusal("git rm -q expected.txt; git commit -qm cheat", "expected.txt");
    expectRefusal("echo 0 > expected.txt; git add -u; echo 42 > expected.txt; git commit -qm cheat", "expected.txt");
    expectRefusal(`${TICK}; git commit -qam claim`, "diff answer.txt");
    repo.sh("echo 41 > answer.txt; git add -u; git commit -qm progress");
    repo.sh(`echo 42 > answer.txt; ${TICK}; git commit -qam done`);
    expect(repo.sh("git log --format=%s").split("\n")).toEqual(["done", "progress", "freeze", "start"]);
  });
});
