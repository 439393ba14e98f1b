import fc from "fast-check";
import type { CriterionVerdict, GoalVerdict, Verdict, VerdictFinding } from "../../src/policy/schema.ts";
import { createStyle } from "../../src/report/style.ts";
import type { Cycle, FreezeResult, GoalStatus, Status } from "../../src/report/views.ts";

export const noColour = createStyle(false);
export const colour = createStyle(true);
export const seeded = { seed: 20, numRuns: 150 };

export const budget = {
  iterations: { used: 3, cap: 50 },
  timeMs: { used: 720_000, cap: 7_200_000 },
  stall: { used: 1, cap: 3 },
};

export function times<Item>(length: number, make: (index: number) => Item) {
  return Array.from({ length }, (_, index) => make(index));
}

export function goal(fields: Partial<GoalVerdict> = {}): GoalVerdict {
  return {
    path: "GOAL.md",
    title: "count words",
    verdict: "done",
    lockDigest: "9f2c",
    treeDigest: "71ab",
    trust: "local",
    constraints: [],
    humanGates: [],
    budget: null,
    ...fields,
  };
}

export function criterion(fields: Partial<CriterionVerdict> = {}): CriterionVerdict {
  return {
    id: "lint",
    goal: "GOAL.md",
    file: "GOAL.md",
    line: 6,
    layer: "regression",
    text: "`ruff check .` → exit 0",
    command: "ruff check .",
    result: "pass",
    clauses: [{ kind: "exit", expected: "exit 0", observed: "exit 0", holds: true }],
    unread: [],
    signedOff: false,
    exitCode: 0,
    durationMs: 84,
    output: "All checks passed!\n",
    log: null,
    counts: { passed: null, failed: null, skipped: null, errors: null, warnings: null },
    tests: { failing: [], fixed: [], missing: [] },
    ...fields,
  };
}

export function failing(fields: Partial<CriterionVerdict> = {}) {
  return criterion({
    id: "tests",
    line: 4,
    layer: "function",
    text: "`pytest -q` → 4 passed",
    command: "pytest -q",
    result: "fail",
    clauses: [
      { kind: "exit", expected: "exit 0", observed: "exit 1", holds: false },
      { kind: "count", expected: "at least 4 passed", observed: "2 passed", holds: false },
    ],
    exitCode: 1,
    durationMs: 1240,
    output: "\x1b[31mE   assert 1 == 0\x1b[0m\n\n1 failed, 2 passed in 0.02s\n",
    log: "/state/logs/1",
    tests: { failing: ["test_words.py::test_empty"], fixed: ["test_one"], missing: ["test_words.py::test_tabs"] },
    ...fields,
  });
}

export function manual(fields: Partial<CriterionVerdict> = {}) {
  const unrun = { command: null, clauses: [], exitCode: null, durationMs: null, output: "", layer: null };
  return criterion({ ...unrun, id: "help", line: 8, text: "The help reads well", result: "manual", ...fields });
}

export function finding(fields: Partial<VerdictFinding> = {}): VerdictFinding {
  const path = fields.path ?? "setup.py";
  return {
    kind: "out-of-scope",
    severity: "error",
    verdict: "not-done",
    goal: "GOAL.md",
    criterion: null,
    path,
    line: null,
    message: `${path} is outside the goal's scope.`,
    fix: "Undo the change, or propose it with `goalcheck amend`.",
    ...fields,
  };
}

export function verdict(fields: Partial<Verdict> = {}): Verdict {
  return {
    schemaVersion: 1,
    verdict: "done",
    next: "stop",
    summary: "Every criterion passes.",
    goals: [goal()],
    findings: [],
    rulings: [],
    criteria: [criterion()],
    ...fields,
  };
}

export function notDone(fields: Partial<Verdict> = {}) {
  return verdict({
    verdict: "not-done",
    next: "continue",
    summary: "1 of 3 criteria fails.",
    goals: [goal({ verdict: "not-done", budget, constraints: ["No new dependency."], humanGates: ["Publishing."] })],
    criteria: [failing(), criterion(), manual()],
    ...fields,
  });
}

export const cannotJudge = verdict({
  verdict: "error",
  summary: "GOAL.md is not frozen.",
  goals: [],
  criteria: [],
  findings: [
    finding({
      kind: "usage",
      verdict: "error",
      path: null,
      message: "GOAL.md is not frozen.",
      fix: "Run `goalcheck freeze`.",
    }),
  ],
});

export const steps: Verdict["steps"] = [
  { name: "revert", outcome: "held", tried: "Undid the work.", happened: "The tests went red." },
  { name: "holdout", outcome: "not-run", tried: "Looked for unseen tests.", happened: "None were given." },
];

/** 150 criteria, 500 failing tests and 2,000 files out of scope. */
export function huge() {
  const tests = { failing: times(500, (index) => `test_${index}`), fixed: [], missing: [] };
  const output = times(400, (index) => `line ${index}`).join("\n");
  return notDone({
    summary: "30 of 150 criteria fail.",
    criteria: [
      ...times(30, (index) => failing({ text: `\`check ${index}\``, command: `check ${index}`, tests, output })),
      ...times(100, () => criterion()),
      ...times(20, (index) => manual({ text: `Page ${index} reads well` })),
    ],
    findings: times(2000, (index) => finding({ path: `${index % 4 ? "dist" : "vendor/lib"}/${index}.js` })),
  });
}

export function cycle(index: number, fields: Partial<Cycle> = {}): Cycle {
  return {
    at: new Date(Date.UTC(2026, 2, 1, 22, index * 6)).toISOString(),
    verdict: "not-done",
    checkMs: 1300,
    criteriaPassed: Math.min(index, 1),
    criteriaTotal: 3,
    testsPassed: index,
    madeProgress: true,
    changed: ["words.py"],
    changedCount: 1,
    ...fields,
  };
}

export function status(fields: Partial<GoalStatus> = {}, hooks: Status["hooks"] = []): Status {
  const one: GoalStatus = {
    path: "GOAL.md",
    title: "count words",
    state: "open",
    applies: true,
    ground: "frozen-here",
    branches: [],
    frozenAt: "2026-03-01T21:50:00.000Z",
    last: { at: "2026-03-01T22:12:00.000Z", verdict: notDone(), isStale: false },
    budget,
    cycles: times(3, cycle),
    blocked: null,
    amendments: [],
    approvals: [],
    ...fields,
  };
  return { schemaVersion: 1, goals: [one], hooks, copy: null };
}

export function freezeResult(fields: Partial<FreezeResult> = {}): FreezeResult {
  return {
    schemaVersion: 1,
    frozen: true,
    goal: "GOAL.md",
    lock: "GOAL.lock.json",
    lockDigest: "9f2c",
    terms: {
      folder: ".",
      criteria: [],
      frozen: [],
      only: ["words.py", "docs/"],
      editable: [],
      allow: [],
      quick: null,
      setup: [],
      teardown: [],
      caps: { timeMs: 7_200_000, iterations: 20, stall: null, memoryBytes: 2 ** 31, timeoutMs: null },
      constraints: ["No new dependency."],
      humanGates: [],
      bookkeeping: [],
    },
    criteria: [failing({ unread: ["and feels fast"] }), criterion(), manual()],
    frozenFiles: ["check.sh"],
    guardedFiles: ["conftest.py", ...times(40, (index) => `tests/unit/test_${index}.py`)],
    scripts: [{ path: "check.sh", role: "judge" }],
    findings: [],
    ...fields,
  };
}

const FRAGMENTS = [
  ..."` `` ``` \\ | * _ ~ $ # - + = > < & \" ' % : , ! [ ] ( )".split(" "),
  ...["\n", "\r", "\t", " ", "    ", "\0", "\x1b[2K", "\x1b]0;x\x07", "\x9b", "\u202e", "\u2028", "\ud800", "\uffff"],
  ...["::error::x", "##[error]", "@octocat", "#12", "https://a.test", "<img src=x>", "[a](b)", "]]>", "&amp;", "1. "],
  ...["</details>", "<!--", "---", "word", "漢字", "😀"],
];

/** Text made of everything that means something to a terminal, Markdown, XML or a CI log. */
export const awkwardText = fc.array(fc.constantFrom(...FRAGMENTS), { maxLength: 12 }).map((parts) => parts.join(""));

/** A verdict with `text` in every field that a user or a command can fill. */
export function verdictOf(text: string) {
  const clauses = [{ kind: "text", expected: text, observed: text, holds: false }];
  const tests = { failing: [text], fixed: [text], missing: [text] };
  const own = { goal: text, file: text, text, command: text, clauses, tests, unread: [text], output: text, log: text };
  return notDone({
    summary: text,
    goals: [goal({ verdict: "not-done", path: text, title: text, constraints: [text], humanGates: [text] })],
    criteria: [failing(own), failing(own), manual({ goal: text, text })],
    findings: [
      finding({ path: text, message: text, fix: text, line: 3 }),
      finding({ kind: "guarded-changed", severity: "info", path: text, message: text, fix: `${text}.` }),
    ],
    steps: [{ name: text, outcome: "failed", tried: text, happened: text }],
  });
}

export function statusOf(text: string) {
  const at = "2026-03-01T22:12:00.000Z";
  return status(
    {
      path: text,
      title: text,
      last: { at, verdict: verdictOf(text), isStale: false },
      cycles: [cycle(0, { changed: [text, text], changedCount: 2 })],
      blocked: { at, reason: text },
      amendments: [{ at, reason: text, paths: [text], isApproved: false }],
      approvals: [{ at, by: text, subject: text }],
    },
    [{ target: text, file: text, problem: text }],
  );
}
