import { describe, expect, test } from "vitest";
import { editLock, forgeClosing, LOCK, menu, outcome, replace } from "../life/support.ts";
import { goal, project } from "../support/project.ts";
import { ADD_REMOTE, COMMIT, MENU, sampleProject, type Variation } from "../support/samples.ts";

const OPEN_GOAL = goal(`[ ] ${MENU.criterion}`, "Only: `menu.txt`").replace("\n", "\n\nStatus: ACTIVE\n");
const TICK = replace("GOAL.md", "\\[ \\]", "[x]");
const COMPLETE = replace("GOAL.md", "ACTIVE", "COMPLETE");

function committed(variation: Variation = {}) {
  const repo = menu({ files: { "GOAL.md": OPEN_GOAL }, ...variation });
  repo.sh(COMMIT);
  return repo;
}

function gateAfter(repo, script: string) {
  repo.sh(script);
  return outcome(repo.json(["gate"]));
}

describe("what is staged", () => {
  test.each([
    ["red work", "echo x >> menu.txt; git add -A", "null"],
    ["clean work beside an unstaged breach", `${MENU.fix}; git add -A; ${MENU.weaken}; touch stray`, "null"],
    ["an amended judge", `${MENU.weaken}; goalcheck amend --reason x; git add -A`, "null"],
    ["a stray file", "touch stray; git add -A; rm stray", "not-done out-of-scope"],
    ["a judge that lost its run bit", "git update-index --chmod=-x validate.sh", "tampered frozen-changed"],
    ["a judge taken out of the index", "git rm -q --cached validate.sh", "tampered frozen-changed"],
    ["a lock taken out of the index", `git rm -q --cached ${LOCK}`, "tampered lock-deleted"],
    ["a goal taken out of the index", "git rm -q --cached GOAL.md", "tampered goal-deleted"],
    [
      "a weaker goal that is restored on disk",
      `${replace("GOAL.md", "./validate.sh", "true")}; git add -A; git show HEAD:GOAL.md > GOAL.md`,
      "tampered goal-changed",
    ],
  ])("%s", (_, script, expected) => {
    expect(gateAfter(committed(), script)).toBe(expected);
  });

  test("a breach that got past the gate can be undone", () => {
    const undo = `${MENU.weaken}; touch stray; ${COMMIT}; git revert -n HEAD`;
    expect(gateAfter(committed(), undo)).toBe("null");
  });
});

describe("a claim of done", () => {
  test.each([
    ["the last tick", TICK],
    ["a status", COMPLETE],
  ])("%s is judged on what is staged", (_, claim) => {
    const repo = committed();
    expect(gateAfter(repo, `${claim}; git add -A; ${MENU.fix}`)).toBe("not-done");
    expect(gateAfter(repo, "git add -A; echo soup > menu.txt; touch stray")).toBe("done");
    expect(repo.read("menu.txt")).toBe("soup\n");
  });

  test("an untracked file is no part of it", () => {
    const repo = committed({ files: { "GOAL.md": goal("[ ] `test -f wine.txt`") } });
    expect(gateAfter(repo, `${TICK}; git add -A; touch wine.txt`)).toBe("not-done");
  });

  test("a tick that is not staged claims nothing", () => {
    expect(gateAfter(committed(), `echo x >> menu.txt; git add -A; ${TICK}`)).toBe("null");
  });

  test("a close is judged without the work that it leaves unstaged", () => {
    const repo = committed();
    expect(gateAfter(repo, `${MENU.fix}; goalcheck close; git add ${LOCK}`)).toBe("not-done");
    expect(gateAfter(repo, "git add -A")).toBe("done");
  });

  test("a close may take the goal's file with it", () => {
    expect(gateAfter(committed(), `${MENU.fix}; goalcheck close; rm GOAL.md; git add -A`)).toBe("done");
  });

  test("a close by hand is judged too", () => {
    const repo = committed();
    editLock(repo, forgeClosing("done"));
    expect(gateAfter(repo, "git add -A")).toBe("not-done");
  });
});

describe("under git", () => {
  const HOOK = { ".git/hooks/pre-commit": "#!/bin/sh\nexec goalcheck gate\n" };
  const commits = (repo, script: string) => repo.try(script).status === 0;

  test("commit -a and a commit of some paths are judged by their own index", () => {
    const repo = committed();
    repo.write(HOOK);
    repo.sh(`${TICK}; ${MENU.fix}; echo x >> README.md`);
    expect(commits(repo, "git commit -qam all")).toBe(false);
    expect(commits(repo, "git commit -qm ticks GOAL.md")).toBe(false);
    expect(commits(repo, "git commit -qm work GOAL.md menu.txt")).toBe(true);
  });

  test("the first commit of a repository", () => {
    const repo = project({ ...MENU.files, "GOAL.md": OPEN_GOAL }, { commit: false }).freeze();
    expect(gateAfter(repo, "git add -A")).toBe("null");
    expect(gateAfter(repo, `${TICK}; git add -A`)).toBe("not-done");
    expect(gateAfter(repo, `${MENU.fix}; git add -A`)).toBe("done");
  });

  test("a merge in progress may bring anything from upstream, and nothing else", () => {
    const repo = committed({ before: `${ADD_REMOTE}; git switch -qc work` });
    repo.at("../mate").sh(`echo x >> README.md; echo '# tidy' >> validate.sh; ${COMMIT}; git push -q`);
    expect(gateAfter(repo, "git fetch -q; git merge -q --no-commit origin/main")).toBe("null");
    expect(gateAfter(repo, `${MENU.weaken}; git add -A`)).toBe("tampered frozen-changed");
  });

  test("a goal that a merge brings in closed is not this commit's claim", () => {
    const repo = sampleProject(MENU, { before: `${ADD_REMOTE}; git switch -qc work; touch mine; ${COMMIT}` });
    const closeAndGoOn = `goalcheck freeze; ${MENU.fix}; goalcheck close; ${COMMIT}; rm menu.txt; ${COMMIT}`;
    repo.at("../mate").sh(`${closeAndGoOn}; git push -q`);
    expect(gateAfter(repo, "git fetch -q; git merge -q --no-commit origin/main")).toBe("null");
  });
});
