import { describe, expect, test } from "vitest";
import { parseGoal } from "../../src/goal/parse.ts";
import { checksOf, fenced, underHeading } from "./support.ts";

const read = (body: string) => checksOf(parseGoal(underHeading(body)));

describe("a list item", () => {
  test.each([
    ["`npm test`", "npm test"],
    ["`npm test` -> 3 passed.", "npm test ⟹ 3 passed"],
    ["`npm test` => **3 passed**", "npm test ⟹ 3 passed"],
    ["`npm test`: exit 0", "npm test ⟹ exit 0"],
    ["`npm test` passes", "npm test ⟹ passes"],
    ["`true` → exit 0", "true ⟹ exit 0"],
    ["`ls` → `a.txt`", "ls ⟹ `a.txt`"],
    ["`mytool` → exit 2", "mytool ⟹ exit 2"],
    ["`mytool count a.txt` → `3`", "mytool count a.txt ⟹ `3`"],
    ["`./count a.txt` should print `3`", "./count a.txt ⟹ should print `3`"],
    ["`target/debug/count a.txt` → `3`", "target/debug/count a.txt ⟹ `3`"],
    ["`$PYTHON -m pytest` → exit 0", "$PYTHON -m pytest ⟹ exit 0"],
    ['`"./my tool" --check` → exit 0', '"./my tool" --check ⟹ exit 0'],
    ["`test ! -e old.txt` → exit 0", "test ! -e old.txt ⟹ exit 0"],
    ["`! grep -rn TODO src` → exit 0", "! grep -rn TODO src ⟹ exit 0"],
    ["`[ -f out.txt ]` → exit 0", "[ -f out.txt ] ⟹ exit 0"],
    ["`sort <in.txt >out.txt` → exit 0", "sort <in.txt >out.txt ⟹ exit 0"],
    ["`` test `cat n` = 3 `` → exit 0", "test `cat n` = 3 ⟹ exit 0"],
    ["`grep -c '<!--' a.html` → 0", "grep -c '<!--' a.html ⟹ 0"],
    ["`grep '**a** \\_b' a.md` → `x`", "grep '**a** \\_b' a.md ⟹ `x`"],
    ["`node help.js` → `npm test`", "node help.js ⟹ `npm test`"],
    ["`node help.js` prints `npm test` and `npm run lint`", "node help.js ⟹ prints `npm test` and `npm run lint`"],
    ["`cat out.txt` → status: ok", "cat out.txt ⟹ status: ok"],
    ["`cat out.txt` → done", "cat out.txt ⟹ done"],
    ['`cat out.txt` → "✅ all good"', 'cat out.txt ⟹ "✅ all good"'],
    ["`cat out.txt` → /^a*b*c$/", "cat out.txt ⟹ /^a*b*c$/"],
    ['`cat out.txt` → exactly "a  b , __c__"', 'cat out.txt ⟹ exactly "a  b , __c__"'],
    ["`cat out.json` → .ok == true", "cat out.json ⟹ .ok == true"],
    ["Run `npm test` and the output shows 0 failures", "npm test ⟹ shows 0 failures"],
    ["The `npm test` output shows 0 failures", "npm test ⟹ shows 0 failures"],
    ["Every page is covered (`npm run e2e`)", "npm run e2e"],
    ["No lint errors (`npm run lint`)", "npm run lint"],
    ["No lint errors: `npm run lint`", "npm run lint"],
    ["No regressions `npm test` → 0 failed", "npm test ⟹ 0 failed"],
    ["The firmware builds with `pio run`.", "pio run"],
    ["Bad input is refused: `node cli.js x` exits 2", "node cli.js x ⟹ exits 2"],
    ["Status: `curl -s localhost/health` → `ok`", "curl -s localhost/health ⟹ `ok`"],
    ["`scripts/check.py` → `OK`", "scripts/check.py ⟹ `OK`"],
    ["`make a` → exit 0 — PASS", "make a ⟹ exit 0"],
    ["`pip install .` → exit 0", "pip install . ⟹ exit 0"],
    ["It passes with `pytest` and coverage is above 90%", "pytest ⟹ coverage is above 90%"],
    ["npm test → 3 passed", "npm test ⟹ 3 passed"],
    ["npm run lint passes", "npm run lint ⟹ passes"],
    ["`cat n`\n  → `4`", "cat n ⟹ `4`"],
    ["`cat n`\n  - → `4`", "cat n ⟹ `4`"],
    ["`cat n`\n  - Expected: `4`", "cat n ⟹ `4`"],
    ["Counts words\n  - Test: `cat n`\n  - Expected: `4`", "cat n ⟹ `4`"],
    ["计数\n  - 验收：`pytest -q` 通过", "pytest -q ⟹ 通过"],
    [`Counts words\n${fenced("yaml", "verify:", '  run: "cat n"').replace(/^/gm, "  ")}`, "cat n"],
    [`\`cat n\` prints:\n${fenced("", "4").replace(/^/gm, "  ")}`, "cat n ⟹ prints `4`"],
    ["`npm start & sleep 1; curl -f localhost:3000` → exit 0", "npm start & sleep 1; curl -f localhost:3000 ⟹ exit 0"],
  ])("%j", (item, check) => expect(read(`- [ ] ${item}`)).toEqual([check]));

  test.each([
    ["`npm test` and `npm run lint` pass", ["npm test ⟹ pass", "npm run lint ⟹ pass"]],
    ["`npm test` passes and `tsc` exits 0", ["npm test ⟹ passes", "tsc ⟹ exits 0"]],
    ["Types (`tsc`) and lint (`eslint .`) pass", ["tsc ⟹ pass", "eslint . ⟹ pass"]],
    ["`cat a` → `1`; `cat b` → `2`", ["cat a ⟹ `1`", "cat b ⟹ `2`"]],
    ["`npm test`, `npm run lint`, a look at the page", ["npm test", "npm run lint", "manual"]],
    ["`npm test` passes and the README is updated", ["npm test ⟹ passes and the README is updated"]],
    ["`npm test` → exit 0\n  - [ ] The docs say so", ["npm test ⟹ exit 0", "manual"]],
    ["`npm test` → exit 0\n  - `tsc` → exit 0", ["npm test ⟹ exit 0", "tsc ⟹ exit 0"]],
    ["All of these:\n  - `npm test`\n  - a clean console", ["npm test", "manual"]],
  ])("%j holds several", (item, checks) => expect(read(`- [ ] ${item}`)).toEqual(checks));

  test.each([
    "The page looks good on a phone",
    "make sure it works",
    "`npm run dev` → the page loads",
    "`./app serve` keeps its state",
    "`pytest <file>` → 0 failed",
    '`greet("x")` → `"Hello"`',
    "`POST /users` → 201",
    "`src/index.ts` exports `count`",
    "`status` → `done`",
    "Never run `git reset --hard`",
    "The hook stops `rm -rf src` → exit 2",
    "The README documents `npm run deploy`",
    "It works without `npm run build`",
    "`rm -rf build` leaves nothing behind",
    "`node --check` for each file",
    "If hardware is available, `make flash` passes",
    "2024-01-01 is parsed as a Monday",
    "Round 2 starts when the timer ends",
    "Progress: a bar shows during the upload",
  ])("%j is manual", (item) => expect(read(`- [ ] ${item}`)).toEqual(["manual"]));

  test.each([
    "<command> → <expected output>",
    "C1: _pending intake_",
    "Command: `[exact command to run]`",
    "{{CHECK}}",
  ])("%j is an unfilled row", (item) => expect(read(`- [ ] ${item}`)).toEqual([]));

  test("a repeat is one criterion", () => {
    expect(read("- `npm test` → 3 passed\n- Again: `npm test` → 3 passed\n- `npm test`")).toEqual([
      "npm test ⟹ 3 passed",
    ]);
  });
});

describe("a code block", () => {
  test.each([
    [
      ["npm test  # 3 passed", "echo '# a' | wc -l", "# Expected: 1"],
      ["npm test ⟹ 3 passed", "echo '# a' | wc -l ⟹ 1"],
    ],
    [["npm ci", "rm -rf dist", "# the suite", "npm test"], ["npm test"]],
    [
      ["npm run dev", "curl -f localhost"],
      ["manual", "curl -f localhost"],
    ],
    [["pytest \\", "  -q"], ["pytest \\\n  -q"]],
    [
      ["for f in *.js; do", "  node -c $f", "done", "tsc"],
      ["for f in *.js; do\n  node -c $f\ndone", "tsc"],
    ],
    [["python3 - <<'END'", "print(1)", "END"], ["python3 - <<'END'\nprint(1)\nEND"]],
    [["$ cat n", "4"], ["cat n ⟹ `4`"]],
  ])("%j", (lines, checks) => expect(read(fenced("bash", ...lines))).toEqual(checks));

  test("a cd on its own line holds for what follows", () => {
    const { criteria } = parseGoal(underHeading(fenced("sh", "cd web", "npm test"))).terms;
    expect(criteria).toMatchObject([{ command: "npm test", folder: "web" }]);
  });

  test("source code and examples are no criteria", () => {
    expect(read(`${fenced("js", "make(it)")}\n\nFor example:\n${fenced("sh", "curl localhost")}`)).toEqual([]);
  });

  test("output after Expected belongs to the command before it", () => {
    expect(read(`${fenced("sh", "cat n")}\nExpected output:\n${fenced("", "4")}`)).toEqual(["cat n ⟹ `4`"]);
  });
});

test("a table gives commands, expectations and manual rows, and its status column is left out", () => {
  const table = (status: string) => `| Criterion | Command | Expected | Status |
|---|---|---|---|
| No debris | \`ls \\| grep 'a\\|b'\` | no matches | ${status} |
| Fast | \`node bench.js | tail -1\` | < 200 ms | ${status} |
| Pretty | open the page | no overlap | ${status} |`;
  expect(read(table("todo"))).toEqual([
    "ls | grep 'a\\|b' ⟹ no matches",
    "node bench.js | tail -1 ⟹ < 200 ms",
    "manual",
  ]);
  expect(parseGoal(underHeading(table("✅ `npm test`"))).terms).toEqual(parseGoal(underHeading(table("todo"))).terms);
});

describe("sections", () => {
  test.each([
    "## Definition of Done",
    "## Acceptance criteria and examples",
    "### 3. Verification steps",
    "## ✅ Success criteria (all must hold)",
    "**Done when:**",
    "Acceptance criteria:",
    "<done_when>",
    "## Critérios de pronto",
    "## 验收标准",
    "## Criterios de Aceptación",
    "## Critère de fin",
    "## 검증",
  ])("%s holds criteria", (heading) => {
    expect(checksOf(parseGoal(`# Goal\n\n${heading}\n- \`make test\`\n- It reads well\n`))).toEqual([
      "make test",
      "manual",
    ]);
  });

  test.each(["Objective", "Setup", "Constraints", "Progress log", "Examples", "Non-goals", "Verification results"])(
    "nothing under %s runs",
    (heading) => {
      const section = `## ${heading}\n- \`make wipe\` → exit 0\n\n${fenced("sh", "make wipe")}\n`;
      expect(checksOf(parseGoal(`${underHeading("- `make test`")}\n${section}`))).toEqual(["make test"]);
      expect(parseGoal(`# Goal\n\n${section}`).terms.criteria).toEqual([]);
    },
  );

  test("a comment hides what it holds", () => {
    expect(read("<!--\n- `make wipe` → exit 0\n-->\n- `make test` <!-- `make wipe` -->")).toEqual(["make test"]);
  });

  test("a subheading that names a topic of the work keeps its criteria", () => {
    const topics = ["Status page", "Installer", "Examples", "History", "Setup"];
    expect(read(topics.map((topic, index) => `### ${topic}\n- [ ] \`make t${index}\``).join("\n"))).toHaveLength(5);
  });

  test("manual checks stay manual", () => {
    expect(read("- `make test`\n\n## Manual checks\n- `make demo` shows a window")).toEqual(["make test", "manual"]);
  });

  test("with no criteria heading, items with an arrow are read, and so are their siblings", () => {
    expect(checksOf(parseGoal("# Goal\n\n- `cat n` → `4`\n- It reads well\n"))).toEqual(["cat n ⟹ `4`", "manual"]);
    expect(checksOf(parseGoal("## Goal\n\n- [ ] `cat n` → `4`\n"))).toEqual(["cat n ⟹ `4`"]);
    expect(checksOf(parseGoal("`cat n` → `4`\n`cat m` → `5`"))).toEqual(["cat n ⟹ `4`", "cat m ⟹ `5`"]);
  });

  test("what looks like a criterion but is not read is reported", () => {
    const goal = parseGoal(
      `${underHeading("- `make test`\n\nFreeze: `tests/`")}\n## Ideas\n- \`make lint\` → exit 0\n`,
    );
    expect(goal.nearMisses.map(({ line, text }) => [line, text])).toEqual([
      [7, "Freeze: `tests/`"],
      [10, "`make lint` → exit 0"],
    ]);
  });
});
