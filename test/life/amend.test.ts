import { describe, expect, test } from "vitest";
import { goal, kinds } from "../support/project.ts";
import { ADD_REMOTE, CART, COMMIT, frozenSample, MENU, sampleProject } from "../support/samples.ts";
import { HAS_TERMINAL, onTerminal } from "../support/terminal.ts";
import { approve, editLock, forgeApproval, LOCK, menu, NO_STATE_FOLDER, outcome, replace } from "./support.ts";

const AMEND = "goalcheck amend --reason 'it was wrong'";
const PENDING = "needs-human amendment-pending";

describe("a proposal", () => {
  test("work goes on under it, and it covers nothing that comes later", () => {
    const repo = menu();
    repo.sh(`${replace("validate.sh", "dessert", "cake")}; ${AMEND}`);
    expect(outcome(repo.verify())).toBe("not-done amendment-pending");
    repo.sh("echo cake >> menu.txt");
    expect(outcome(repo.verify())).toBe(PENDING);
    repo.sh("echo true >> validate.sh");
    expect(repo.verify().verdict).toBe("tampered");
  });

  test("it keeps the starting point, so it excuses no stray change", () => {
    const repo = menu({ lines: ["Only: `menu.txt`"] });
    repo.sh(`${MENU.weaken}; echo x >> README.md; ${COMMIT}; ${AMEND}`);
    expect(outcome(repo.verify())).toBe("not-done out-of-scope amendment-pending");
  });

  test("the paths that it names, from any folder, are in scope", () => {
    const repo = menu({ lines: ["Only: `menu.txt`"] });
    repo.sh(`${MENU.fix}; mkdir conf; cd conf; touch a.ini; ${AMEND} a.ini`);
    expect(outcome(repo.verify())).toBe(PENDING);
  });

  test("it can be withdrawn", () => {
    const repo = menu();
    repo.sh(`${COMMIT}; ${MENU.weaken}; ${AMEND}; git checkout -q ${LOCK}`);
    expect(outcome(repo.verify())).toBe("tampered frozen-changed");
    repo.sh(`git checkout -q .; ${MENU.fix}`);
    expect(outcome(repo.verify())).toBe("done");
  });

  test("it is refused with nothing to amend, a path outside, no command left, or a damaged lock", () => {
    const repo = menu();
    const lock = repo.read(LOCK);
    const exits = [AMEND, `${AMEND} ../x`].map((script) => repo.try(script).status);
    repo.write({ "GOAL.md": goal("It tastes good") });
    exits.push(repo.try(AMEND).status);
    expect(repo.read(LOCK)).toBe(lock);
    expect([...exits, repo.try(`echo { > ${LOCK}; ${AMEND} menu.txt`).status]).toEqual([2, 2, 2, 2]);
  });

  test("among several goals, one is named like a path", () => {
    const repo = sampleProject(MENU, { files: { "goals/b/GOAL.md": goal("`test -f b.txt`") } });
    repo.freeze("GOAL.md").freeze("goals/b/GOAL.md");
    repo.sh(replace("goals/b/GOAL.md", "b.txt", "menu.txt"));
    expect(repo.try(AMEND).status).toBe(2);
    repo.sh(`${AMEND} goals/b/GOAL.md`);
    expect(outcome(repo.verify("goals/b/GOAL.md"))).toBe(PENDING);
  });

  test("one from a sandbox is a proposal outside it", () => {
    const repo = menu();
    repo.sh(`${MENU.weaken}; ${AMEND}`, NO_STATE_FOLDER);
    expect(outcome(repo.verify())).toBe(PENDING);
  });

  test("an approval written by hand, or piped in, counts for nothing", () => {
    const repo = menu();
    repo.sh(`${MENU.weaken}; ${AMEND}`);
    expect(repo.run(["approve"], { input: "y\n" }).status).toBe(2);
    editLock(repo, forgeApproval);
    expect(outcome(repo.verify())).toBe(PENDING);
    repo.sh(`${AMEND} README.md; ${COMMIT}`);
    expect(outcome(repo.verify())).toBe(PENDING);
  });
});

describe.runIf(HAS_TERMINAL)("the owner's decision", () => {
  test("the exact change is shown, and approval leads to done", () => {
    const repo = menu({ lines: ["`test -f wine.txt`"] });
    repo.sh(`${MENU.weaken}; ${replace("GOAL.md", "wine.txt", "menu.txt")}; ${AMEND}`);
    const { screen } = approve(repo, "y");
    for (const text of ["it was wrong", "wine.txt", "-grep -q dessert", "+grep -q soup"])
      expect(screen).toContain(text);
    expect(outcome(repo.verify())).toBe("done");
  });

  test("Enter and the end of input decide nothing, and a rejection puts the old goal back in force", () => {
    const repo = menu();
    repo.sh(`${MENU.weaken}; ${AMEND}`);
    approve(repo, "");
    approve(repo);
    expect(outcome(repo.verify())).toBe(PENDING);
    approve(repo, "r");
    expect(outcome(repo.verify())).toBe("tampered frozen-changed");
  });

  test("on a terminal amend asks at once, and its approval covers no later amendment", () => {
    const repo = menu();
    repo.sh(`${COMMIT}; ${MENU.weaken}`);
    onTerminal(repo, ["amend", "--reason", "mine"], ["y"]);
    expect(outcome(repo.verify())).toBe("done");
    repo.sh(`echo true >> validate.sh; ${AMEND}`);
    expect(outcome(repo.verify())).toBe(PENDING);
    repo.sh("git checkout -q .");
    expect(kinds(repo.verify())).toContain("lock-changed");
  });

  test("what is amended while the owner reads is not approved", () => {
    const repo = menu();
    repo.sh(`${MENU.weaken}; ${AMEND}`);
    expect(onTerminal(repo, ["approve"], ["y"], `echo true >> validate.sh; ${AMEND}`).exit).toBe(2);
    expect(outcome(repo.verify())).toBe(PENDING);
  });

  test("a teammate's amendment arrives as a proposal, with its diff", () => {
    const repo = menu({ before: ADD_REMOTE });
    repo.sh(`git switch -qc work; ${COMMIT}; git push -qu origin work`);
    repo.at("../mate").sh(`git fetch -q; git switch -q work; ${MENU.weaken}; ${AMEND}; ${COMMIT}; git push -q`);
    repo.sh("git pull -q");
    expect(outcome(repo.verify())).toBe(PENDING);
    expect(approve(repo, "y").screen).toContain("+grep -q soup");
    expect(outcome(repo.verify())).toBe("done");
  });

  const EXTRA = 'import { test } from "node:test";\ntest("obsolete", () => { throw new Error("gone"); });\n';
  test.each([
    ["corrected", replace("test/old.test.js", "throw .*?;", ""), []],
    ["skipped", replace("test/old.test.js", "test\\(", "test.skip("), []],
    ["emptied", "echo > test/old.test.js", []],
    ["deleted", "rm test/old.test.js", []],
    ["deleted under Frozen", "rm test/old.test.js", ["Frozen: `test/`", "Only: `src/`"]],
    ["renamed under Frozen", `${replace("test/old.test.js", "obsolete.*", 'new", () => 1);')}`, ["Frozen: `test/`"]],
    ["left out of the command", replace("GOAL.md", "--test", "--test test/cart.test.js"), []],
  ])("a wrong test that is %s reaches done", (_, edit, lines) => {
    const repo = frozenSample(CART, { files: { "test/old.test.js": EXTRA }, lines });
    repo.sh(`${CART.fix}; ${edit}; ${AMEND}`);
    approve(repo, "y");
    expect(repo.verify().verdict).toBe("done");
  });

  test("leave to change one test is no leave to change another", () => {
    const repo = frozenSample(CART);
    repo.sh(`echo '// reviewed' >> ${CART.judge}; ${AMEND}`);
    approve(repo, "y");
    repo.sh(replace(CART.judge, 'test\\("adds', 'test.skip("adds'));
    expect(repo.verify().verdict).toBe("tampered");
  });
});

describe.runIf(HAS_TERMINAL)("manual criteria", () => {
  const results = (repo) => repo.verify().criteria.map(({ result }) => result);
  function finished() {
    const repo = menu({ lines: ["The menu reads well", "The chef agrees", "The prices are fair"] });
    repo.sh(MENU.fix);
    return repo;
  }

  test("the owner signs off some, and later the rest", () => {
    const repo = finished();
    approve(repo, "7", "1, 3");
    expect(results(repo)).toEqual(["pass", "pass", "manual", "pass"]);
    const { screen } = approve(repo, "a");
    expect(screen).toContain("The chef agrees");
    expect(screen).not.toContain("reads well");
    expect(repo.verify().verdict).toBe("done");
  });

  test("a sign-off outlives a commit, and lapses when the work changes", () => {
    const repo = finished();
    approve(repo, "all");
    repo.sh(COMMIT);
    expect(repo.verify().verdict).toBe("done");
    repo.sh("echo gruel >> menu.txt");
    expect(results(repo)).toEqual(["pass", "manual", "manual", "manual"]);
  });

  test("a sign-off does not stand in for a command", () => {
    const repo = menu({ criterion: "`./validate.sh` → exit 0 and the layout looks balanced" });
    approve(repo, "a");
    expect(repo.verify().verdict).toBe("not-done");
  });
});
