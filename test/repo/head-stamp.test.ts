import { expect, test } from "vitest";
import { headStamp } from "../../src/repo/head-stamp.ts";
import { openRepository } from "../../src/repo/repository.ts";
import { project } from "../support/project.ts";

test.each([
  ["a staged file", "true", "touch new; git add new"],
  ["a branch that moves", "true", "git update-ref HEAD HEAD~"],
  ["a detached HEAD that moves", "git switch -q --detach", "git update-ref HEAD HEAD~"],
  ["a packed branch that moves", "git pack-refs --all", "git update-ref HEAD HEAD~; git pack-refs --all"],
  [
    "a branch that stands for another",
    "git symbolic-ref refs/heads/alias refs/heads/main; git symbolic-ref HEAD refs/heads/alias",
    "git update-ref refs/heads/main HEAD~",
  ],
])("the stamp changes with %s", (_name, start, change) => {
  const repo = project({ "a.txt": "one\n" });
  repo.sh(`echo two > a.txt; git commit -qam two; ${start}`);
  const stamp = () => headStamp(openRepository(repo.root));
  const before = stamp();
  repo.sh("echo three > a.txt");
  expect(stamp()).toBe(before);
  repo.sh(change);
  expect(stamp()).not.toBe(before);
});
