import { expect, test } from "vitest";
import { guard, mathProject } from "./support.ts";

// Only documents change here, so nothing is run.
const work = (name) => `echo ${name} >${name}.md; git add -A; git commit -qm ${name}`;
const CLONE = "git clone -q . ../clone; cd ../clone";

test.each([
  ["main with no remote", `${work("a")}; git tag base`, "."],
  ["a branch off master", `git branch -m master; git tag base; git checkout -qb work; ${work("a")}`, "."],
  ["a branch off develop", `git branch -m develop; git tag base; git checkout -qb work; ${work("a")}`, "."],
  ["a lone branch of another name", `git branch -m stable; ${work("a")}; git tag base`, "."],
  ["a detached HEAD", `git tag base; git checkout -q --detach; ${work("a")}`, "."],
  ["main ahead of its upstream", `git tag base; ${CLONE}; ${work("a")}`, "../clone"],
  [
    "a branch off unpushed main",
    `${CLONE}; ${work("a")}; git tag base; git checkout -qb work; ${work("b")}`,
    "../clone",
  ],
  [
    "a branch that has merged upstream",
    `git clone -q . ../clone; ${work("a")}; git tag base; cd ../clone; git checkout -qb work; ${work("b")}
    git fetch -q; git merge -q --no-edit origin/main`,
    "../clone",
  ],
])("the base of %s", (_name, script, folder) => {
  const repo = mathProject();
  repo.sh(script);
  const there = repo.at(folder);
  expect(guard(there)).toMatchObject({ exit: 0, goals: [{ base: there.sh("git rev-parse base") }] });
});

test("history that is missing is an error, with the way to fetch it", () => {
  const repo = mathProject();
  repo.sh(`git checkout -qb work; ${work("a")}; git clone -q --depth 1 file://$PWD ../clone; cd ../clone
    git checkout -q --detach; git branch -qD work; git remote remove origin`);
  for (const args of [[], ["--base", "origin/main"]]) {
    const { exit, findings } = guard(repo.at("../clone"), ...args);
    expect([exit, findings[0].fix]).toEqual([2, expect.stringContaining("Fetch")]);
  }
});
