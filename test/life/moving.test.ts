import { expect, test } from "vitest";
import { COMMIT, MENU } from "../support/samples.ts";
import { cycles, LOCK, menu, NO_STATE_FOLDER, outcome } from "./support.ts";

const trustIn = (repo, folder: string) => repo.at(folder).verify().goals[0].trust;
/** As the first release left its state. */
const UNNOTED = "rm ../state/goalcheck/*/clone.json";

test.each([
  ["is renamed", "mv ../repo ../moved"],
  ["goes to another disk", "cp -a ../repo ../moved; rm -r ../repo"],
  ["is renamed before its state names an owner", `${UNNOTED}; mv ../repo ../moved`],
  ["is renamed and described", "echo words > .git/description; mv ../repo ../moved"],
])("a clone that %s keeps its history and its seal", (_, move) => {
  const repo = menu();
  cycles(repo, "true");
  repo.sh(move);
  const moved = repo.at("../moved");
  expect(moved.json(["status"]).goals).toMatchObject([{ cycles: [{}], last: { isStale: false } }]);
  moved.sh(`rm ${LOCK}`);
  expect(outcome(moved.verify())).toBe("tampered lock-deleted");
});

test("a copy, and a new clone in the old place, start afresh", () => {
  const repo = menu();
  repo.sh(`${COMMIT}; cp -r . ../plain; cp -a . ../exact`);
  expect(["../plain", "../exact", "."].map((folder) => trustIn(repo, folder))).toEqual(["branch", "branch", "local"]);
  repo.sh("cd ..; mv repo moved; git clone -q moved repo");
  expect([".", "../moved"].map((folder) => trustIn(repo, folder))).toEqual(["branch", "local"]);
});

test("what a sandboxed worker records after a move reaches the loop", () => {
  const repo = menu();
  repo.sh("mv ../repo ../moved");
  const moved = repo.at("../moved");
  moved.sh("goalcheck block --reason 'no price list'", NO_STATE_FOLDER);
  expect(cycles(moved, "true")).toEqual(["needs-human"]);
});

test("a seal follows its branch through renames, and lapses when the branch is given up", () => {
  const repo = menu({ before: "git switch -qc work" });
  repo.sh(`git branch -m better; git branch -m best; ${MENU.fix}; rm ${LOCK}`);
  expect(outcome(repo.verify())).toBe("tampered lock-deleted");
  repo.sh("git switch -q main; git branch -qD best");
  expect(repo.verify().verdict).toBe("error");
});
