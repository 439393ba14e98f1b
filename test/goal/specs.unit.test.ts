import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { UserError } from "../../src/errors.ts";
import { describeClause, parseExpectation } from "../../src/expect/parse.ts";
import { compareTerms } from "../../src/goal/compare.ts";
import { findGoals, findGoalsIn } from "../../src/goal/find.ts";
import { withMoveUndone } from "../../src/goal/moves.ts";
import { parseGoal } from "../../src/goal/parse.ts";
import { checksOf, fenced, filesOf, goalAmong, underHeading } from "./support.ts";

const read = (path: string, text: string) => parseGoal(text, { path });
const json = (value: unknown) => JSON.stringify(value, null, 2);
const TASKS = "specs/001-export/tasks.md";
const KIRO = ".kiro/specs/export/tasks.md";
const CHANGE = "openspec/changes/add-export/tasks.md";
const TASKMASTER = ".taskmaster/tasks/tasks.json";
const BACKLOG = "backlog/tasks/task-7 - Export.md";

describe("a task's command", () => {
  test.each([
    ["Run the whole suite and verify all tests pass: `npm test`", ["npm test"]],
    ["Run `npm test` and verify all tests pass", ["npm test ⟹ all tests pass"]],
    ["Run `npm run lint` and `npm run build`", ["npm run lint", "npm run build"]],
    ["Run go test ./... to verify tests PASS", ["go test ./... ⟹ tests PASS"]],
    ["Run the suite: cargo test (verify all 30+ tests pass)", ["cargo test ⟹ all 30+ tests pass"]],
    ["Verify `node cli.js --version` prints `2.0`", ["node cli.js --version ⟹ prints `2.0`"]],
    ["Run `test -f out.csv`", ["test -f out.csv"]],
    ["Add the route; verify with `pytest -k route`", ["pytest -k route", "manual"]],
    ["Verify the page looks right, and run `npm test`", ["npm test", "manual"]],
    ["Run `npm install` and `npm test`", ["npm test", "manual"]],
    ["Verify that 'npm run build' succeeds", ["npm run build ⟹ succeeds"]],
    ["All tests pass: `uv run pytest -v`", ["uv run pytest -v"]],
    ["Run `ruff check .` and fix any violations", ["ruff check ."]],
    ["Run `npm test` and look at the report", ["npm test", "manual"]],
    ["Run make test, then cargo clippy -- -D warnings", ["make test", "cargo clippy -- -D warnings"]],
    ["Verify the project builds cleanly for release with `go build ./...`", ["go build ./...", "manual"]],
    ["运行 `pnpm test`", ["pnpm test"]],
  ])("runs: %s", (task, checks) => {
    expect(checksOf(read(TASKS, `- [ ] T001 [P] ${task}`))).toEqual(checks);
  });

  test.each([
    "Run `npm install`",
    "Run `npm install` → exit 0",
    "Run `npx prisma migrate deploy` and verify it succeeds",
    "Run `alembic upgrade head` and verify it exits 0",
    "Run `npm run db:seed`",
    "Run `./deploy.sh staging` and verify it exits 0",
    "Run `npm run dev` and check the page",
    "Run `npm run test:watch`",
    "Run `black .`",
    "Run `npx eslint --fix .`",
    "Run `node scripts/import.js`",
    "Run `rm -rf dist && npm run build`",
    "Run `npm test` and verify the new tests FAIL",
    "Run `npm test` on the staging server",
    "Verify `curl localhost:3000/health` returns 200",
    "Add a workflow that runs `npm test`",
    "Add the script: `vitest run`",
    "Document `npm test` in the README",
    "Ensure all tests pass and coverage reaches 80%",
    "Run it and make sure it works",
    "Run `python -m app.cli check`",
    "Create a complexity check using eslint",
    "Make sure the build works",
    "Add CI workflow for lint/typecheck/test with coverage output.",
    "Verify coverage thresholds",
    "Update the jest snapshots",
    "Given an empty folder, run `npm test`",
  ])("does not run: %s", (task) => {
    expect(checksOf(read(CHANGE, `## 3. Verification\n\n- [ ] 3.1 Polish\n\n## 4. Work\n\n- [ ] 4.1 ${task}`))).toEqual(
      ["manual", "manual"],
    );
  });

  test("runs in the folder that the task names", () => {
    const [criterion] = read(TASKS, "- [ ] T001 Run `npm test` in `web/`").terms.criteria;
    expect(criterion).toMatchObject({ command: "npm test", folder: "web", expectation: "" });
  });

  test("may be nested, but does not follow a step that nobody takes", () => {
    const tasks =
      "- [ ] 1. Check\n  - Create a sample\n  - Run `./tool list` and verify it exits 0\n  - Run `npm test`";
    expect(checksOf(read(KIRO, tasks))).toEqual(["manual", "npm test"]);
  });
});

describe("a list of tasks", () => {
  const tasks = [
    "# Plan",
    "- [x] 1. Add the model\n  - Give it a name\n  - _Requirements: 1.1_",
    "- [ ] 2. Add the route\n  - [-] 2.1 Parse the query\n  - [ ]* 2.2 Write property tests",
    "- [ ] 3. Run `npm test`",
  ].join("\n");
  const requirements =
    "### Requirement 1\n\n#### Acceptance Criteria\n\n1. WHEN `tool export` runs THEN it SHALL write a file";

  test("is open while a task is, but for optional tasks and plain checks", () => {
    const { claims, nearMisses, terms } = goalAmong({
      [KIRO]: tasks,
      ".kiro/specs/export/requirements.md": requirements,
    });
    expect(claims).toMatchObject({ isDone: false, openItems: ["2. Add the route", "2.1 Parse the query"] });
    expect(nearMisses.map(({ line }) => line)).toEqual([7]);
    expect(terms.criteria.map(({ section, command }) => [section, command])).toEqual([
      ["1. Add the model", null],
      ["2. Add the route", null],
      ["2. Add the route", null],
      ["3. Run `npm test`", "npm test"],
      ["Requirement 1", null],
    ]);
  });

  test.each([
    ["ticks", /\[[ -]\]/g, "[x]", 0],
    ["a mark", "Add the route", "Add the route ✅", 0],
    ["a note", "  - Give it a name", "  - Give it a name\n  - Used a class, and `npm run lint` passes", 0],
    ["an optional task that is taken up", "[ ]* 2.2", "[x] 2.2", 0],
    ["a reworded task", "Parse the query", "Look at the query", 2],
    ["a task made optional", "[-] 2.1", "[ ]* 2.1", 1],
    ["a removed detail", "  - Give it a name\n", "", 1],
    ["a removed check", "- [ ] 3. Run `npm test`", "", 1],
  ])("compares %s", (_, from, to, count) => {
    const changes = compareTerms(read(KIRO, tasks).terms, read(KIRO, tasks.replace(from, to)).terms);
    expect(Math.sign(changes.length)).toBe(Math.sign(count));
  });

  test("has a scenario as one criterion, and runs none of it", () => {
    const spec =
      "### Requirement: Export\nThe tool SHALL export.\n\n#### Scenario: Empty\n- **WHEN** I run `npm test`\n- **THEN** it exits 0";
    const { terms } = goalAmong({
      [CHANGE]: "- [ ] 1.1 Add it",
      "openspec/changes/add-export/specs/export/spec.md": spec,
    });
    expect(terms.criteria.map(({ text, command }) => command ?? text)).toEqual([
      "1.1 Add it",
      "The tool SHALL export.",
      "Scenario: Empty WHEN I run `npm test` THEN it exits 0",
    ]);
  });

  test.each([
    ["**Checkpoint**: `node cli.js 2 3` prints `6`", ["node cli.js 2 3 ⟹ prints `6`"], 0],
    ["**Phase 1 Checkpoint:** Run `npm test`", ["npm test"], 0],
    ["**Checkpoint**: `curl localhost:3000` returns 200", ["manual"], 0],
    ["**Checkpoint**: The foundation is ready", [], 0],
    ["**Independent Test**: Run `npm test`", ["npm test"], 0],
    ["By now `node cli.js 2 3` prints `6`.", [], 1],
    ["Note: `node cli.js 2 3` must print `6`.", [], 1],
    ["  - Verify: `node cli.js`", ["node cli.js"], 0],
    ["  - Run: `node import.js`", [], 1],
    ["  - Create a sample\n  - Verify: `node cli.js`", [], 1],
  ])("reads or lists %j after a task", (text, checks, listed) => {
    const goal = read(TASKS, `- [ ] T001 Add it\n\n${text}`);
    expect([checksOf(goal), goal.nearMisses.length]).toEqual([["manual", ...checks], listed]);
  });

  test("has a story's test once", () => {
    expect(checksOf(read("specs/001-export/spec.md", "**Independent Test**: Run `npm test`"))).toEqual(["npm test"]);
  });

  test("takes goal lines, but no phase's set-up", () => {
    const { terms } = read(TASKS, "Only: `src/`\n\n**Setup**: `npm install`\n\n- [ ] T001 Add it\n  - Setup: `npm ci`");
    expect(terms).toMatchObject({ only: ["src/"], setup: [] });
  });
});

describe("GATES.md", () => {
  const gate = (...lines: string[]) =>
    read("GATES.md", `- [ ] G1: it works\n${lines.map((line) => `  ${line}\n`).join("")}`);

  test.each([
    ["8 passed, 0 failed", 'prints "8 passed, 0 failed"'],
    ['"ok": *true* <b>', 'prints "\\"ok\\": *true* <b>"'],
    ["`not found`", 'prints "not found"'],
    ["/8\\/8 passed/gi", "a match for /8\\/8 passed/i"],
    ["/exit 0/", "a match for /exit 0/"],
  ])("EXPECT: %s", (expected, clause) => {
    const [{ command, expectation }] = gate("CHECK: sh run.sh", `EXPECT: ${expected}`).terms.criteria;
    const { clauses, unread } = parseExpectation(expectation, command ?? "");
    expect([...clauses.map(describeClause).map((words) => words.replaceAll('\\"', '"')), ...unread]).toEqual([
      "exit 0",
      clause.replaceAll('\\"', '"'),
    ]);
  });

  test.each([
    ["ls *.txt | grep -c _a_ # all", "ls *.txt | grep -c _a_ # all"],
    ["grep -c '<!--' a.html", "grep -c '<!--' a.html"],
    ["`cargo test`", "cargo test"],
    ["<command>", null],
    ["manual review", null],
    ["git diff --check and final review", null],
  ])("CHECK: %s", (check, command) => {
    expect(gate(`CHECK: ${check}`, "EVIDENCE: pending").terms.criteria.map((one) => one.command)).toEqual([command]);
  });

  test("takes a heading for a gate, and lists what belongs to none", () => {
    const goal = read(
      "GATES.md",
      "- Only: `src/`\n- It is fast too\n\n### G1: it works\nCHECK: cat state\nEXPECT: a\nEXPECT: b\n",
    );
    expect(checksOf(goal)).toEqual(['cat state ⟹ the substring "a"', 'cat state ⟹ the substring "b"']);
    expect([goal.terms.only, goal.nearMisses.map(({ line }) => line)]).toEqual([["src/"], [2]]);
  });

  test("leaves examples and evidence alone", () => {
    const text = `${fenced("markdown", "- [ ] G9: x", "  CHECK: rm -rf x")}\n- [ ] G1: it reads well\n  EVIDENCE: pending\n`;
    const before = read("GATES.md", text);
    expect(checksOf(before)).toEqual(["manual"]);
    expect(compareTerms(before.terms, read("GATES.md", text.replace("pending", "`npm test` → ok")).terms)).toEqual([]);
  });

  test("halts once every gate is ticked or abandoned, and keeps the abandoned one", () => {
    const text = "- [ ] G1: a\n  CHECK: sh a.sh\n- [ ] G2: b\n  CHECK: sh b.sh\n\nABANDON: G2 no access\n";
    expect(read("GATES.md", text).claims.halt).toBeNull();
    const givenUp = read("GATES.md", text.replace("[ ]", "[x]"));
    expect([givenUp.claims.halt, checksOf(givenUp)]).toEqual(["BLOCKED", ["sh a.sh", "sh b.sh"]]);
  });
});

describe("tasks in JSON", () => {
  const story = { id: "US-1", title: "Export", description: "As a user…", passes: false, notes: "" };
  const prd = (change = {}) =>
    read(
      "prd.json",
      json({ userStories: [{ ...story, acceptanceCriteria: ["Typecheck passes", "npm test passes"], ...change }] }),
    );

  test("a story is open until its flag is set", () => {
    expect(prd().terms.criteria.map(({ line, command, section }) => [line, command, section])).toEqual([
      [10, null, "US-1 Export"],
      [11, "npm test", "US-1 Export"],
    ]);
    expect(prd().claims).toMatchObject({ isDone: false, openItems: ["US-1 Export"] });
    expect(prd({ passes: true }).claims).toMatchObject({ isDone: true, openItems: [] });
  });

  test("flags and notes are free, and words are not", () => {
    const changes = (change: object) => compareTerms(prd().terms, prd(change).terms).length;
    expect(changes({ passes: true, notes: "ran `npm ci`", completedAt: "today", verification: "npm run lint" })).toBe(
      0,
    );
    expect(changes({ description: "Less" })).toBe(1);
    expect(changes({ acceptanceCriteria: ["npm test passes"] })).toBe(1);
  });

  test.each([
    [["Run `npm test`"], ["npm test"]],
    [["Step 1: Open the page", "Step 2: Run `./tool list` and verify it exits 0"], ["manual"]],
    [["Given an empty folder", "When `npm test` is run", "Then it passes"], ["manual"]],
    [[], ["manual"]],
    [["Step 1: Run `node cli.js 2 3`", "Step 2: Verify the output is `6`"], ["node cli.js 2 3 ⟹ is `6`"]],
    [["Run `npm test`.", "Verify all tests pass"], ["npm test ⟹ all tests pass"]],
    [
      ["Run `node cli.js`", "Check that it prints `6`", "Verify it exits 0"],
      ["node cli.js ⟹ prints `6` and it exits 0"],
    ],
    [
      ["Run `node cli.js`", "Verify the file contains `6`"],
      ["manual", "node cli.js"],
    ],
    [
      ["Run `node cli.js`", "Verify the output looks right"],
      ["manual", "node cli.js"],
    ],
    [["Open the page", "Run `node cli.js`", "Verify the output is `6`"], ["manual"]],
  ])("a feature with the steps %j", (steps, checks) => {
    expect(checksOf(read("feature_list.json", json([{ description: "Export", steps, passes: false }])))).toEqual(
      checks,
    );
  });

  test("Taskmaster may expand, annotate and renumber a task", () => {
    const task = {
      id: 1,
      title: "Export",
      details: "Run `npm install`",
      testStrategy: "Open the file.",
      status: "pending",
    };
    const tasks = (change = {}) =>
      read(TASKMASTER, json({ master: { tasks: [{ ...task, ...change }], metadata: {} } }));
    const subtasks = [{ id: 1, title: "Parse", status: "in-progress" }];
    const later = tasks({ id: 4, status: "done", subtasks, testStrategy: "Open the file.\n<info added on 2026>\nx" });
    expect(checksOf(tasks())).toEqual(["manual"]);
    expect(compareTerms(tasks().terms, later.terms)).toEqual([]);
    expect(later.claims.openItems).toEqual(["1 Parse"]);
  });

  describe.each(["cancelled", "deferred"])("a task that is %s", (withdrawn) => {
    const subtasks = [{ title: "Parse", status: "pending" }];
    const tasks = (status: string) =>
      json({
        tasks: [
          { id: 1, title: "Old", testStrategy: "Run `node old.js`", status, subtasks },
          { id: 2, title: "New", testStrategy: "Run `npm test`", status: "done" },
        ],
      });

    test("is listed, is not due, and may be taken up", () => {
      const goal = read(TASKMASTER, tasks(withdrawn));
      expect([checksOf(goal), goal.nearMisses.length, goal.claims.openItems]).toEqual([["npm test"], 2, []]);
      expect(compareTerms(goal.terms, read(TASKMASTER, tasks("done")).terms)).toEqual([]);
    });

    test("only after the freeze stays due, and changes nothing", () => {
      const { terms } = read(TASKMASTER, tasks("pending"));
      expect(parseGoal(tasks(withdrawn), { path: TASKMASTER, due: terms.criteria }).terms).toEqual(terms);
    });
  });

  test("a list under an unknown key is listed", () => {
    expect(prd({ mustHave: ["It is fast enough"] }).nearMisses).toMatchObject([
      { line: 14, text: "It is fast enough" },
    ]);
  });

  test("broken JSON is refused with its line", () => {
    expect(() => read("prd.json", '{\n"a": 1\n"b": 2}')).toThrow(expect.objectContaining({ line: 3 }));
    expect(() => read("prd.json", "[".repeat(100_000))).toThrow(UserError);
  });

  test("any JSON is read", () => {
    const key = fc.constantFrom("tasks", "title", "steps", "acceptanceCriteria", "passes", "subtasks", "x");
    fc.assert(
      fc.property(fc.anything({ key, maxDepth: 4 }), (value) => {
        const { terms } = read("prd.json", json(value ?? null));
        expect(compareTerms(terms, terms)).toEqual([]);
      }),
      { seed: 1, numRuns: 200 },
    );
  });
});

test("Backlog.md: criteria are read without their numbers, and notes are not", () => {
  const task =
    "---\nstatus: To Do\n---\n## Acceptance Criteria\n- [ ] #1 It exports\n- [ ] #2 bun run check . passes\n\n## Implementation Notes\n- `npm test` passes\n";
  const goal = read(BACKLOG, task);
  expect([checksOf(goal), goal.claims.openItems]).toEqual([["manual", "bun run check . ⟹ passes"], ["It exports"]]);
  expect(compareTerms(goal.terms, read(BACKLOG, task.replace("To Do", "Done").replace("#2", "#3")).terms)).toEqual([]);
});

test("Backlog.md: a task with no criteria is one itself", () => {
  const { terms, claims } = read(BACKLOG, "---\ntitle: Export\nstatus: To Do\n---\n");
  expect([terms.criteria.map(({ line, text }) => [line, text]), claims.openItems]).toEqual([
    [[2, "Export"]],
    ["Export"],
  ]);
});

describe("finding a spec", () => {
  const [open, finished] = ["- [ ] 1. Add it", "- [x] 1. Add it"];
  const gates = "- [ ] G1: x\n  CHECK: true";

  test.each([
    [{ [KIRO]: open, [TASKS]: finished, "openspec/changes/archive/old/tasks.md": open }, [KIRO]],
    [{ [KIRO]: open, [CHANGE]: open }, [KIRO, CHANGE]],
    [{ [KIRO]: `${finished}\n- [ ]* 2. More` }, []],
    [{ [KIRO]: open, "GOAL.md": "" }, ["GOAL.md"]],
    [{ "GATES.md": gates, "PLAN.md": "" }, ["GATES.md"]],
    [{ "GATES.md": "# Release gates\n- [ ] Tag it" }, []],
    [{ "scripts/ralph/prd.json": '{"passes": false}', "prd.json": '{"passes": true}' }, ["scripts/ralph/prd.json"]],
    [{ [TASKMASTER]: '{"status": "pending"}' }, [TASKMASTER]],
    [{ [BACKLOG]: "status: To Do", "backlog/tasks/task-1 - Old.md": "status: Done" }, [BACKLOG]],
  ])("%j", (contents, goals) => {
    expect(findGoals(filesOf(contents), ".")).toEqual(goals);
  });

  test("a spec's own folder means that spec", () => {
    const contents = { [TASKS]: open, "specs/001-export/plan.md": "", [KIRO]: open };
    expect(findGoals(filesOf(contents), "specs/001-export")).toEqual([TASKS]);
    expect(findGoals(filesOf(contents), ".kiro/specs/export")).toEqual([KIRO]);
    expect(findGoalsIn(filesOf({ ...contents, "GOAL.md": "" }), "specs/001-export")).toEqual([TASKS]);
  });

  test.each([
    [CHANGE, "openspec/changes/archive/2026-01-02-add-export/tasks.md", true],
    [CHANGE, "openspec/changes/archive/2026-01-02-not-add-export/tasks.md", false],
    [BACKLOG, "backlog/completed/task-7 - Export.md", true],
    [BACKLOG, "backlog/completed/task-70 - Export.md", false],
  ])("%s moved to %s", (goal, now, isFollowed) => {
    expect(withMoveUndone(filesOf({ [now]: open }), goal).kind(goal)).toBe(isFollowed ? "file" : null);
  });
});

test("a goal that was not frozen as a spec is not read as one", () => {
  const { terms, claims } = parseGoal("- [ ] T001 Add it", { path: TASKS, ignoresSpecs: true });
  expect([terms.wording, claims.openItems]).toEqual([undefined, []]);
});

describe("any goal", () => {
  test.each([
    "- Given no settings, when I run `./tool init`, then it exits 0",
    "- Given no settings\n- When I run `./tool init`\n- Then `./tool check` exits 0",
    "- Init\n  - Given no settings\n  - Run: `./tool init` → exit 0",
    "Given no settings\nWhen I run `./tool init`\nThen it exits 0",
  ])("runs no command that needs a Given: %j", (body) => {
    expect(new Set(checksOf(parseGoal(underHeading(body))))).toEqual(new Set(["manual"]));
  });

  test.each([
    ["## Verification\n\n`npm test` passes\n\nThe export opens in a spreadsheet.", [5]],
    [`## Verification\n\n${fenced("sh", "npm test")}\n\nThe export opens in a spreadsheet.`, [7]],
    ["## Setup\n\n- [ ] Add the key\n\n## Done when\n\nAll of the following hold.\n\n- `npm test`", [3]],
  ])("lists what it leaves out: %j", (text, lines) => {
    expect(parseGoal(text).nearMisses.map(({ line }) => line)).toEqual(lines);
  });

  test.each([
    ["Fix it.\n\nAC: `npm run lint` exits 0.", ["npm run lint ⟹ exits 0"]],
    ["AC1: `npm test` passes\nAC2: it reads well", ["npm test ⟹ passes", "manual"]],
    ["- Fix it\n- AC: npm test passes", ["npm test ⟹ passes"]],
    ["**AC:**\n- it reads well", ["manual"]],
  ])("reads an issue's %j", (text, checks) => {
    expect(checksOf(read("issue.md", text))).toEqual(checks);
  });
});
