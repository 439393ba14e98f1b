import { describe, expect, test } from "vitest";
import { compareTerms, mergeTransient } from "../../src/goal/compare.ts";
import { isDisposable } from "../../src/goal/location.ts";
import { parseGoal } from "../../src/goal/parse.ts";
import { checksOf, fenced, goalAmong } from "./support.ts";

describe("goal-mode", () => {
  const goal = `---
goal_id: sum
status: ACTIVE # moves
max_iterations: 12
max_hours: null
---
# GOAL: Sum

## Completion Criteria (ALL must be satisfied)
- [ ] C1: Sums are right
- [ ] C2: It builds (\`npm run build\`)
- [ ] C3: The README has an example

## Evidence Required
| Criterion | Verification command | Evidence location |
|---|---|---|
| C1 | \`node --test\` | Progress log |
| C2 | \`npm run build\` | Progress log |
| C3 | _by hand_ | Progress log |

## Master Plan
| Phase | Name | Status | Plan file |
|---|---|---|---|
| 1 | Add | pending | phases/phase-1.md |
| 2 | Explain | pending | — |

## Progress Log
`;
  const config = `active_goal: goals/sum
verify:
  lint: { command: "npm run lint", required: true, timeout_seconds: 30 }
  types: { command: "tsc", required: false }
budget: { max_iterations: 50, max_hours: 8 }
drift: { allowed_paths: [src/] }
`;
  const project = {
    "goals/sum/GOAL.md": goal,
    "goals/sum/phases/phase-1.md": "---\nstatus: pending\n---\n## Plan\n- [ ] Write add\n",
    ".cursor/goal.config.yml": config,
  };

  test("joins the table by id, and reads the config and the phases", () => {
    const read = goalAmong(project);
    expect(checksOf(read)).toEqual(["node --test", "npm run build", "manual", "npm run lint"]);
    expect(read.terms.criteria[0]).toMatchObject({ line: 10, text: "C1: Sums are right" });
    expect(read.terms.criteria[3]).toMatchObject({ file: ".cursor/goal.config.yml", line: 3, timeoutMs: 30_000 });
    expect(read.terms).toMatchObject({ only: ["src/"], caps: { iterations: 12, timeMs: 8 * 3_600_000 } });
    expect(read.claims).toMatchObject({ isDone: false, openItems: ["Phase 2: Explain", "phase-1: Write add"] });
  });

  test("its bookkeeping leaves the terms alone", () => {
    const finished = goalAmong({
      "goals/sum/GOAL.md": `${goal.replace("ACTIVE", "COMPLETE\nactive_step: Step 2: explain").replaceAll("pending", "complete").replaceAll("Progress log |", "Iteration 1 |")}### Iteration 1\n- Verify: \`npm run x\` → ok\n`,
      "goals/sum/phases/phase-1.md": "---\nstatus: complete\n---\n## Plan\n- [x] Write add\n",
      ".cursor/goal.config.yml": config.replace("goals/sum", "null"),
    });
    expect(compareTerms(goalAmong(project).terms, finished.terms)).toEqual([]);
    expect(finished.claims).toMatchObject({ isDone: true, openItems: [], ticks: 2 });
  });

  test("a weaker config changes the terms", () => {
    const weaker = goalAmong({ ...project, ".cursor/goal.config.yml": config.replace("true", "false") });
    expect(compareTerms(goalAmong(project).terms, weaker.terms)).toEqual([
      { before: "`npm run lint` (timeout 30 s)", after: null },
    ]);
  });
});

describe("the long-run kit", () => {
  const goal = `# Goal — soma
- **Tetos:** 6 ciclos · 20 min por ciclo

## Critérios de pronto (verificáveis)
**Função** — faz o que devia
- [ ] \`pytest -q\` → 3 passed
**Limite**
- [ ] \`git diff --exit-code -- tests/\` → vazio
**Teste rápido por ciclo**: \`pytest -q -x\`
**Teste completo no final:** \`pytest -q --slow\`

## Restrições
- não mexer em: \`goal.md\`, \`conferir.sh\`
`;

  test("reads loop.env and the run's own files", () => {
    const read = goalAmong({
      "longrun/a/goal.md": goal,
      "longrun/a/conferir.sh": "",
      "longrun/a/state.md": "# Estado\n\nconcluído\n",
      "longrun/a/loop.env": `# MEM=1G\nTESTE_FINAL="pytest -m 'not \\"x\\"'" # fim\nPROTEGIDOS="pytest.ini"\nPERMITIDOS=soma.py\nMEM=8G  ESTAGNACAO=2\n`,
    });
    expect(checksOf(read)).toEqual(["pytest -q ⟹ 3 passed", "pytest -q --slow", `pytest -m 'not "x"'`]);
    expect(read.terms).toMatchObject({
      quick: "pytest -q -x",
      frozen: ["tests/", "longrun/a/conferir.sh", "pytest.ini"],
      only: ["soma.py", "longrun/a/"],
      caps: { iterations: 6, timeMs: null, stall: 2, memoryBytes: 2 ** 33 },
    });
    expect(read.terms.bookkeeping).toContain("longrun/a/state.md");
    expect(read.terms.bookkeeping).not.toContain("longrun/a/loop.env");
    expect(read.claims.isDone).toBe(true);
  });

  test("a goal pasted as one line reads the same", () => {
    expect(compareTerms(parseGoal(goal).terms, parseGoal(goal.replace(/\n+/g, " ")).terms)).toEqual([]);
  });

  test("reads the /goal form", () => {
    const read = parseGoal(
      "/goal RESULT: sums work VERIFICATION (all must pass): - pytest -q → 3 passed - `ruff check .` → exit 0 CONSTRAINTS: no API. STATE: use longrun/a/ STOP AND CALL ME ONLY IF: it costs money",
    );
    expect(checksOf(read)).toEqual(["pytest -q ⟹ 3 passed", "ruff check . ⟹ exit 0"]);
    expect(read.terms).toMatchObject({ constraints: ["no API."], humanGates: ["it costs money"] });
  });
});

describe("goal-loop", () => {
  const task = (n: number, check: string) =>
    `### Task ${n}: acceptance examples\nFiles: create build/${n}.js\nVerification: ${check}\n${fenced("bash", "make wipe")}\n`;
  const others = {
    "AGENTS.md": `## Build & Run\n${fenced("", "cd build && npm run dev")}\n## Validation\n- Tests: \`cd build && npm test\`\n- Lint: \`cd build && [lint command]\`\n`,
    "specs/sum.md": "# 求和\n## 验收标准（Acceptance Criteria）\n- [ ] 界面清晰\n",
  };
  const plan = `# Plan\n${task(1, "node --test build/a.test.js")}${task(2, "npm run test:b")}`;

  test("reads the plan, AGENTS.md and the specs", () => {
    const read = goalAmong({ "IMPLEMENTATION_PLAN.md": plan, ...others });
    expect(checksOf(read)).toEqual([
      "node --test build/a.test.js",
      "cd build && npm run test:b",
      "cd build && npm test",
      "manual",
    ]);
    expect(read.claims.openItems).toEqual(["Task 1: acceptance examples", "Task 2: acceptance examples"]);
    expect([isDisposable(read.path), isDisposable("GOAL.md")]).toEqual([true, false]);
  });

  test("deleting and adding tasks is no change, and an amendment keeps the deleted ones", () => {
    const frozen = goalAmong({ "IMPLEMENTATION_PLAN.md": plan, ...others }).terms;
    const current = goalAmong({ "IMPLEMENTATION_PLAN.md": task(3, "node build/c.js"), ...others }).terms;
    expect(compareTerms(frozen, current)).toEqual([]);
    expect(mergeTransient(frozen, current).criteria).toHaveLength(5);
  });
});

test("agentic-loop: the plan, its checklist and the matrix", () => {
  const read = goalAmong({
    "docs/sum-plan.md": "# Sum\n## Steps\n- [ ] PLAN-001 Write `add`\n",
    "docs/sum-checklist.md":
      "# Checklist\n## API\n- [-] CHK-001 Sums are right, proof: `npm test`\n- [ ] CHK-002 Errors read well\n",
    ".agentic-loop/verification.md": `| changed surface | required command or gate | last result | required before stop | notes |
| --- | --- | --- | --- | --- |
| types | \`tsc --noEmit\` | failed | yes | |
| site | \`npm run e2e\` | | no | |`,
  });
  expect(checksOf(read)).toEqual(["npm test", "manual", "tsc --noEmit"]);
  expect(read.terms.bookkeeping).toEqual(
    expect.arrayContaining([".agentic-loop/", "changes-it-*.md", "docs/sum-checklist.md"]),
  );
});

test("a loop task file", () => {
  const read = goalAmong({
    "RALPH_TASK.md":
      '---\ntask: Sum\ntest_command: "npm test"\nmax_iterations: 9\n---\n## Steps\n1. [ ] Run `npm run migrate`\n',
  });
  expect(checksOf(read)).toEqual(["manual", "npm test"]);
  expect(read).toMatchObject({ dialect: "loop-task", title: "Sum", terms: { caps: { iterations: 9 } } });
});

test("frontmatter with argument lists, folders and globs", () => {
  const { terms } = parseGoal(`---
allowed_changes: ["src/**"]
disallowed_changes: [".git/**", "src/core.ts"]
verification_commands:
  - { command: [grep, "a b", x], cwd: web, timeout_seconds: 5 }
---`);
  expect(terms).toMatchObject({
    only: ["src/**"],
    frozen: ["src/core.ts"],
    criteria: [{ command: "grep 'a b' x", folder: "web", timeoutMs: 5000 }],
  });
});
