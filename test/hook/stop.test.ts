import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { LOCK, menu, NO_STATE_FOLDER, replace } from "../life/support.ts";
import { goal, project, scratchFolder } from "../support/project.ts";
import { CART, COMMIT, frozenSample, MENU, sampleProject } from "../support/samples.ts";
import { BLOCKS, says, stop } from "./support.ts";

const iterations = (repo) => repo.json(["status"]).goals[0].budget.iterations.used;

describe("the answer", () => {
  test("the reason names the failing test, the constraints, the budget and the ways out", () => {
    const text = `${goal(CART.criterion, "Caps: 5 iterations")}\n## Constraints\n\n- Never round a price\n`;
    const { reason } = stop(frozenSample(CART, { files: { "GOAL.md": text } }));
    const parts = ["adds up prices", "0 failed", "1 failed", "Never round a price", "4 iterations", "amend", "block"];
    for (const part of parts) expect(reason).toContain(part);
  });

  test("tampering is sent back with what to restore", () => {
    const repo = menu();
    repo.sh(MENU.weaken);
    expect(stop(repo).reason).toMatch(/git restore .*validate\.sh/);
  });

  test.each([
    ["a spent cap", ["Caps: 1 iteration"], ":"],
    ["a block", [], "goalcheck block --reason stuck"],
    ["an amendment", [], `${MENU.weaken}; goalcheck amend --reason easier`],
    ["a manual criterion", ["The chef agrees"], MENU.fix],
  ])("a release for %s is no done", (_, lines, work) => {
    const repo = menu({ lines });
    repo.sh(work);
    expect(stop(repo)).toEqual(says("NOT proven"));
  });

  test("a release that was no done does not last", () => {
    const repo = menu({ lines: ["The chef agrees"] });
    repo.sh(MENU.fix);
    stop(repo);
    repo.sh("git checkout -q menu.txt");
    expect(stop(repo)).toMatchObject(BLOCKS);
  });

  test("a usage error is told in the host's protocol", () => {
    const repo = menu();
    for (const args of [["--bogus"], ["--deadline", "soon"], ["NONE.md"], ["--base", "nowhere"]]) {
      expect(stop(repo, { args })).toEqual(says("goalcheck"));
    }
  });

  test("it takes the flags of verify, and a report that cannot be written frees nobody", () => {
    const repo = menu();
    const report = `${scratchFolder()}/report.xml`;
    expect(stop(repo, { args: ["--junit", report, "--jobs=2", "--json"] })).toMatchObject(BLOCKS);
    expect(readFileSync(report, "utf8")).toContain("<failure");
    const { reason } = stop(repo, { args: ["--junit", "/dev/null/report.xml"], payload: { session_id: "b" } });
    expect(reason).toContain("The JUnit report could not be written");
  });

  test("a suite that outlasts the deadline is no pass", () => {
    const repo = menu({ criterion: "`sh check.sh`", files: { "check.sh": "test -f slow && sleep 100\n" } });
    repo.sh("touch slow");
    expect(stop(repo, { args: ["--deadline", "1"] })).toMatchObject(BLOCKS);
    expect(repo.json(["status"]).goals[0].last).toMatchObject({ isStale: false, verdict: { verdict: "not-done" } });
  });
});

describe("counting", () => {
  function sameStop(repo) {
    repo.write({ "../transcript": "one turn" });
    return { payload: { prompt_id: "p", transcript_path: `${repo.home}/transcript` } };
  }

  test("two calls for one stop count once, and get one answer", () => {
    const repo = menu();
    const call = sameStop(repo);
    expect(stop(repo, call)).toEqual(stop(repo, call));
    expect(iterations(repo)).toBe(1);
  });

  test.each([
    ["the fix", MENU.fix, "proven done"],
    ["a block", "goalcheck block --reason stuck", "NOT proven"],
  ])("a call with the same payload after %s is judged anew", (_, work, message) => {
    const repo = menu();
    const call = sameStop(repo);
    stop(repo, call);
    repo.sh(work);
    expect(stop(repo, call)).toEqual(says(message));
  });

  test("a new session does not renew the budget", () => {
    const repo = menu({ lines: ["Caps: 2 iterations"] });
    expect(stop(repo)).toMatchObject(BLOCKS);
    expect(stop(repo, { payload: { session_id: "b" } })).toEqual(says("NOT proven"));
  });

  test("without a state folder the caps still hold", () => {
    const repo = menu({ lines: ["Caps: 2 iterations"] });
    expect(stop(repo, NO_STATE_FOLDER)).toMatchObject(BLOCKS);
    expect(stop(repo, NO_STATE_FOLDER)).toEqual(says("NOT proven"));
  });

  test("a state folder that keeps vanishing neither silences it nor makes it endless", () => {
    const repo = menu({ lines: ["Caps: 2 iterations"] });
    repo.sh(COMMIT);
    const forgetful = () => stop(repo, { env: { XDG_STATE_HOME: scratchFolder() } });
    expect([forgetful(), forgetful()]).toEqual([expect.objectContaining(BLOCKS), says("NOT proven")]);
  });

  test("a block from a sandbox with its own temporary folder reaches it", () => {
    const repo = menu();
    repo.run(["block", "--reason", "no key"], { env: { ...NO_STATE_FOLDER.env, TMPDIR: scratchFolder() } });
    expect(stop(repo)).toEqual(says("no key"));
  });

  test("a stop to show a plan is free", () => {
    const repo = menu();
    expect(stop(repo, { payload: { permission_mode: "plan" } })).toEqual(says("plan mode"));
    expect(iterations(repo)).toBe(0);
  });

  test("so is one to wait for a build, but not for a server", () => {
    const repo = menu();
    const during = (command) => stop(repo, { payload: { background_tasks: [{ status: "running", command }] } });
    expect([during("npm run build"), during("npm run dev")]).toMatchObject([says("background"), BLOCKS]);
    expect(iterations(repo)).toBe(1);
  });

  test("each work tree has its own cycles and its own block", () => {
    const repo = menu({ lines: ["Caps: 2 iterations"] });
    repo.sh(`${COMMIT}; git worktree add -q ../other -b other; git branch parked; goalcheck block --reason stuck`);
    stop(repo);
    expect(stop(repo.at("../other"))).toMatchObject(BLOCKS);
    expect(repo.json(["status", "--all"]).elsewhere).toMatchObject([
      { branch: "other", state: "open", last: { verdict: "not-done" } },
      { branch: "parked", worktree: null, last: null },
    ]);
  });

  test("with nowhere to write at all, it does not block for ever", () => {
    const env = { ...NO_STATE_FOLDER.env, TMPDIR: "/dev/null/tmp" };
    expect(stop(menu(), { env, payload: { stop_hook_active: true } })).toEqual(says("goalcheck"));
  });
});

describe("after its own done", () => {
  test("other work is let be, and the owner is told once", () => {
    const repo = frozenSample(CART, { lines: ["Only: `src/`", "Frozen: `test/`"] });
    repo.sh(CART.fix);
    expect([stop(repo), stop(repo)]).toEqual([says("proven done"), {}]);
    repo.sh("touch notes.txt test/more.test.js; echo '# Next' > GOAL.md");
    expect([stop(repo), stop(repo)]).toEqual([says("has changed"), {}]);
    repo.sh(CART.weaken);
    expect(stop(repo)).toMatchObject(BLOCKS);
  });

  test("breaking it again is blocked, under a budget of its own", () => {
    const repo = menu({ lines: ["Caps: 2 iterations"] });
    repo.sh(MENU.fix);
    stop(repo);
    repo.sh("git checkout -q menu.txt");
    expect([stop(repo), stop(repo)]).toEqual([expect.objectContaining(BLOCKS), says("NOT proven")]);
  });

  test("a branch that never had the work has not broken it", () => {
    const repo = menu();
    repo.sh(`${COMMIT}; git switch -qc work; ${MENU.fix}; ${COMMIT}`);
    stop(repo);
    repo.sh("git switch -q main");
    expect(stop(repo)).toEqual(says("has changed"));
  });

  test("an amendment puts it back to work", () => {
    const repo = menu();
    repo.sh(MENU.fix);
    stop(repo);
    repo.sh(`${replace("validate.sh", "dessert", "cake")}; goalcheck amend --reason more`);
    expect(stop(repo)).toMatchObject(BLOCKS);
  });
});

describe("which goals it judges", () => {
  const SECOND = { "goals/b/GOAL.md": goal("`test -f b.txt`") };

  test("none outside a repository, without a lock, or after a close", () => {
    const repo = menu();
    repo.sh(`${MENU.fix}; goalcheck close; git checkout -q menu.txt`);
    for (const place of [repo, repo.at(scratchFolder()), sampleProject(MENU), project({})]) {
      expect(stop(place)).toEqual({});
    }
  });

  test("in another clone, the goal of the branch and not one that main has forgotten", () => {
    const repo = menu();
    repo.sh(`git switch -qc work; ${COMMIT}; git switch -q main; git clone -q -b work . ../early`);
    repo.sh("git merge -q work; git clone -q . ../late; cd ../early; git remote set-head origin main");
    expect(stop(repo.at("../early"))).toMatchObject(BLOCKS);
    expect(stop(repo.at("../late"))).toEqual({});
    expect(stop(repo.at("../late"), { args: ["GOAL.md"] })).toMatchObject(BLOCKS);
  });

  test.each([
    ["stashed", "git stash -qu"],
    ["cleaned away", "git clean -qfd"],
    ["reset away", `${COMMIT}; git reset -q --hard HEAD~`],
    ["deleted on a new branch", `git switch -qc other; rm ${LOCK}`],
    ["deleted on a detached HEAD", `git switch -q --detach; rm ${LOCK}`],
    ["moved", `mkdir old; mv GOAL.* old; ${COMMIT}`],
    ["made newer", replace(LOCK, '"lockVersion": 1', '"lockVersion": 9')],
  ])("one whose lock was %s", (_, script) => {
    const repo = menu();
    repo.sh(script);
    expect(stop(repo)).toMatchObject(BLOCKS);
  });

  test("a goal that was done while another was not is judged again", () => {
    const repo = sampleProject(MENU, { files: SECOND }).freeze("GOAL.md").freeze("goals/b/GOAL.md");
    repo.sh(MENU.fix);
    expect(stop(repo)).toMatchObject(BLOCKS);
    repo.sh("touch b.txt; git checkout -q menu.txt");
    expect(stop(repo).reason).toContain("validate.sh");
  });

  test("the owner hears of a stale goal when the next one is done", () => {
    const repo = sampleProject(MENU, { files: SECOND }).freeze("GOAL.md");
    repo.sh(MENU.fix);
    stop(repo);
    repo.freeze("goals/b/GOAL.md").sh("touch notes.txt");
    expect(stop(repo)).toMatchObject(BLOCKS);
    repo.sh("touch b.txt");
    expect(stop(repo)).toEqual(says("has changed since GOAL.md"));
  });
});
