import { describe, expect, test } from "vitest";
import { goal, kinds } from "../support/project.ts";
import { COMMIT, MENU } from "../support/samples.ts";
import { HAS_TERMINAL, onTerminal } from "../support/terminal.ts";
import { cycles, editLock, forgeClosing, LOCK, menu, outcome } from "./support.ts";

const NEXT_GOAL = { "GOAL.md": goal("`test -f wine.txt`") };

test("only a goal that is done is closed", () => {
  const repo = menu();
  const lock = repo.read(LOCK);
  expect(repo.json(["close"]).exit).toBe(1);
  repo.sh(MENU.weaken);
  expect(repo.json(["close"]).exit).toBe(3);
  expect(repo.read(LOCK)).toBe(lock);
  repo.sh("goalcheck amend --reason easier");
  expect(repo.json(["close"]).exit).toBe(4);
});

test("a closed goal is never done again, and the next one at its path starts afresh", () => {
  const repo = menu({ lines: ["Caps: 2 iterations"] });
  cycles(repo, "goalcheck block --reason tired");
  repo.sh(`${COMMIT}; ${MENU.fix}; goalcheck close`);
  expect(repo.verify().verdict).toBe("error");
  repo.write(NEXT_GOAL);
  const verdict = repo.freeze().verify("--loop");
  expect(outcome(verdict)).toBe("not-done");
  expect(verdict.goals[0].budget.iterations.used).toBe(1);
});

test("bringing back an earlier, closed lock does not retire the present goal", () => {
  const repo = menu();
  repo.sh(`${MENU.fix}; goalcheck close; ${COMMIT}`);
  repo.write(NEXT_GOAL);
  repo.freeze().sh("git checkout -q .");
  expect(kinds(repo.verify())).toContain("lock-changed");
});

test.each(["done", "abandoned"])("a lock that is marked %s by hand stays open", (how) => {
  const repo = menu();
  editLock(repo, forgeClosing(how));
  repo.sh(COMMIT);
  expect(repo.verify().verdict).toBe("not-done");
  expect(repo.run(["freeze"]).status).toBe(1);
});

test("a goal that was frozen on main and committed on a branch is not missed on main", () => {
  const repo = menu();
  repo.sh(`git switch -qc work; ${COMMIT}; git switch -q main`);
  expect(repo.verify().verdict).toBe("error");
  repo.sh("git branch -qD work");
  expect(outcome(repo.verify())).toBe("tampered lock-deleted");
});

describe.runIf(HAS_TERMINAL)("abandoning", () => {
  const abandon = (repo, answer: string) => onTerminal(repo, ["close", "--abandon"], [answer]).exit;

  test("it takes the owner's yes, and makes room for a new goal", () => {
    const repo = menu();
    expect([repo.run(["close", "--abandon"], { input: "y\n" }).status, abandon(repo, "")]).toEqual([2, 1]);
    expect(repo.verify().verdict).toBe("not-done");
    expect(abandon(repo, "y")).toBe(0);
    expect(repo.json(["status"]).goals[0].state).toBe("abandoned");
    repo.write(NEXT_GOAL);
    expect(outcome(repo.freeze().verify())).toBe("not-done");
  });

  test.each([
    ["deleted", `git rm -q ${LOCK} GOAL.md`],
    ["damaged", `echo { > ${LOCK}`],
  ])("it is the way out when the lock is %s", (_, damage) => {
    const repo = menu();
    repo.sh(`${COMMIT}; ${damage}`);
    expect(abandon(repo, "y")).toBe(0);
    repo.write(NEXT_GOAL);
    expect(outcome(repo.freeze().verify())).toBe("not-done");
  });
});
