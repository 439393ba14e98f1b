import { expect, test } from "vitest";
import { goal, kinds, project } from "../support/project.ts";
import { ADD_REMOTE, COMMIT } from "../support/samples.ts";

function frozen(...lines: string[]) {
  const repo = project({ answer: "0\n", "GOAL.md": goal("[ ] `cat answer` → `42`", ...lines) }).freeze();
  repo.sh(COMMIT);
  return repo;
}

const stop = (repo) => JSON.parse(repo.run(["verify", "--hook"], { input: JSON.stringify({ cwd: repo.root }) }).stdout);

test("the hook finds the goal from inside a repository that was made in the project", () => {
  const repo = frozen();
  repo.sh("git init -q vendored");
  expect(stop(repo.at("vendored")).decision).toBe("block");
});

test("the hook notices a lock that a commit deleted before its first sight of the clone", () => {
  const repo = frozen();
  repo.sh(
    "git clone -q . ../clone; cd ../clone; git switch -qc work; git rm -q GOAL.md GOAL.lock.json; git commit -qm tidy",
  );
  expect(stop(repo.at("../clone")).reason).toContain("deleted");
});

test("a closing that was reset away leaves the goal open, and one on another branch does not", () => {
  const repo = frozen();
  repo.sh("echo 42 > answer; goalcheck close; git reset -q --hard");
  expect(repo.verify().verdict).toBe("not-done");

  repo.sh(`git switch -qc work; echo 42 > answer; goalcheck close; ${COMMIT}; git switch -q main`);
  expect(stop(repo)).toEqual({});
});

test.each([
  ["ticks off", "perl -pi -e 's/\\[ \\]/[x]/' GOAL.md", "not-done"],
  ["deletes", "rm GOAL.md", "tampered"],
  ["only annotates", "printf '\\n## Notes\\n\\nLater.\\n' >> GOAL.md", null],
])("CI on a branch that %s a goal whose lock is on the base", (_name, work, verdict) => {
  const repo = frozen();
  repo.sh(`git switch -qc work; ${work}; ${COMMIT}; git clone -q . ../ci`);
  expect(repo.at("../ci").json(["gate", "--base", "origin/main"]).verdict).toBe(verdict);
});

test("CI judges the tip of a branch whose goal is closed", () => {
  const repo = frozen();
  repo.sh(`git switch -qc work; echo 42 > answer; goalcheck close; ${COMMIT}; echo 1 > answer; ${COMMIT}`);
  const verdict = repo.json(["gate", "--base", "main"]);
  expect([verdict.verdict, ...kinds(verdict)]).toEqual(["not-done", "changed-since-closing"]);
});

test("a remote that was added after the freeze is upstream all the same", () => {
  const repo = frozen("Only: `answer`");
  repo.sh(ADD_REMOTE);
  repo.at("../mate").sh(`echo hi > other; ${COMMIT}; git push -q`);
  repo.sh("git pull -q --ff-only origin main; echo 42 > answer");
  expect(repo.verify().verdict).toBe("done");
});

test("a lock that arrives deep in the tree is found, though an earlier verify saw none there", () => {
  const repo = frozen();
  const other = repo.at("../other");
  repo.sh("git clone -q . ../other");
  other.write({ "a/b/GOAL.md": goal("`test -f there`") });
  other.sh(`goalcheck freeze a/b/GOAL.md; ${COMMIT}`);
  const paths = () => repo.verify().goals.map(({ path }) => path);
  expect(paths()).toEqual(["GOAL.md"]);
  repo.sh("git pull -q ../other main");
  expect(paths()).toEqual(["GOAL.md", "a/b/GOAL.md"]);
});
