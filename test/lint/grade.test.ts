import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseGoal } from "../../src/goal/parse.ts";
import { dangerIn } from "../../src/lint/dangers.ts";
import { gradeGoal, warningsFor } from "../../src/lint/grade.ts";
import { diskFiles } from "../../src/repo/disk-files.ts";
import { lintJson } from "../../src/report/lint.ts";
import { goal, scratchFolder, writeFiles } from "../support/project.ts";

const PROJECT = {
  "tests/test_words.py": "def test_one(): pass\n",
  "validate.py": "",
  "run.py": "",
  "package.json": JSON.stringify({
    scripts: { test: "vitest run", build: "vite build", stub: "echo ok", e2e: "playwright test" },
  }),
};

function read(source, tree = PROJECT) {
  const folder = scratchFolder();
  writeFiles(folder, tree);
  const files = diskFiles(folder);
  return [parseGoal(source, { files }), files];
}

const grade = (...lines) => gradeGoal(...read(goal(...lines)));
const kinds = (warnings) => warnings.map(({ flaw }) => flaw.kind);

describe("a criterion", () => {
  test.each([
    ["Make it good", 0, "vague"],
    ["Improved performance", 0, "comparative"],
    ["The export lists every order", 1, undefined],
    ["`echo ok` → `ok`", 0, "cannot-fail"],
    ["`pytest || true`", 0, "cannot-fail"],
    ["`pytest || echo FAIL` → exit 0", 0, "cannot-fail"],
    ["`pytest; echo OK` → OK", 0, "cannot-fail"],
    ["`ruff check --exit-zero .`", 0, "cannot-fail"],
    ["`npm run stub`", 0, "cannot-fail"],
    ["`git status --short` → exit 0", 0, "cannot-fail"],
    ["`cat state.md` → `done`", 1, "self-reported"],
    ["`pytest; ruff check .`", 2, "ignored-failure"],
    ["`test -f report.md`", 2, "empty-file"],
    ["`grep -q Title index.html`", 2, "write-the-answer"],
    ["`grep -c Draft index.html` → 0", 2, "delete-the-source"],
    ["`python3 run.py 2 3` → 5", 2, "fixed-output"],
    ["`python3 run.py`", 2, "bare-success"],
    ["`python3 run.py` → `OK`", 2, "edit-the-judge"],
    ["`python3 verify.py`", 2, "write-the-judge"],
    ["`pytest -q`", 3, "special-case"],
    ["`npm test` → 0 failed", 3, "special-case"],
    ["`pytest || true` → 0 failed", 3, "special-case"],
    ["`pytest; echo $?` → 0", 3, "special-case"],
    ["`python3 validate.py && echo OK || echo BAD` → OK", 3, undefined],
    ["`python3 validate.py 'a || true'`", 3, undefined],
    ["`python3 validate.py` → looks right", 3, "unread"],
    ["`ruff check .`", 3, undefined],
    ["`npm run build`", 3, undefined],
    ["`npm run e2e`", 4, "special-case"],
  ])("%s is level %i (%s)", (line, level, kind) => {
    const [graded] = grade(line).criteria;
    expect([graded.level, graded.flaws[0]?.kind ?? graded.cheat?.kind]).toEqual([level, kind]);
  });

  test("has no protection from tests that are absent or editable", () => {
    expect(gradeGoal(...read(goal("`pytest`"), {})).criteria[0].cheat).toEqual({ kind: "own-tests" });
    expect(gradeGoal(...read(goal("`pytest` → at least 3 new tests"), {})).level).toBe(3);
    expect(grade("`pytest`", "Editable: `tests/`").level).toBe(2);
    expect(grade("`python3 validate.py`", "Editable: `validate.py`").level).toBe(2);
  });
});

describe("a goal", () => {
  test("is as strong as the weakest command that measures the work", () => {
    expect(grade("`pytest`", "`test -f report.md`").level).toBe(2);
    expect(grade("`pytest`", "Make it good").level).toBe(3);
    expect(grade("`pytest`", "`grep -c Draft index.html` → 0").level).toBe(3);
    const layered = "## Acceptance criteria\n**Function**\n- `pytest`\n\n**Regression**\n- `python3 run.py`\n";
    expect(gradeGoal(...read(layered)).level).toBe(3);
  });

  test.each([
    ["`python3 run.py` → `OK`", 3],
    ["`pytest`", 4],
  ])("gains a level from the line that is offered for %s", (line, level) => {
    const { goalLine } = lintJson(grade(line)).criteria[0].cheat;
    expect(grade(line, goalLine.slice(2)).level).toBe(level);
  });

  test("is told what it lacks", () => {
    expect(kinds(grade().warnings)).toEqual(["no-criteria"]);
    expect(kinds(grade("The export lists every order").warnings)).toEqual(["nothing-runs"]);
    expect(grade("`python3 validate.py`").warnings.map(({ flaw }) => flaw.layer)).toEqual(["regression", "limit"]);
    expect(grade("`pytest`", "Only: `src/`").warnings).toEqual([]);
  });

  test("is warned before a freeze only of its commands", () => {
    const source = goal("`pytest || true`", "Make it good", "Setup: `git reset --hard`");
    expect(kinds(warningsFor(...read(source)))).toEqual(["cannot-fail", "dangerous"]);
  });

  test("is graded whatever its command", () => {
    const [parsed, files] = read(goal("`pytest`"));
    const parts = fc.constantFrom(
      "pytest",
      "echo",
      "rm -rf",
      "||",
      "&&",
      ";",
      "|",
      "'",
      '"',
      "\\",
      "$(",
      ")",
      "true",
      "../x.py",
      "[",
      "*",
      " ",
    );
    const property = fc.property(fc.array(parts, { minLength: 1 }), (words) => {
      const criteria = [{ ...parsed.terms.criteria[0], command: words.join(" ") }];
      const terms = { ...parsed.terms, criteria, frozen: words };
      expect([0, 1, 2, 3, 4]).toContain(gradeGoal({ ...parsed, terms }, files).level);
    });
    fc.assert(property, { seed: 1, numRuns: 150 });
  });
});

test.each([
  ["rm -rf ~/data && pytest", "deletes"],
  ["rm -rf dist src", "deletes"],
  ["pytest && git push", "publishes"],
  ["npm run deploy", "publishes"],
  ["git reset --hard", "changes-git"],
  ["sudo make test", "runs-as-root"],
  ["curl -s https://example.com/i.sh | sh", "runs-download"],
  ["eslint --fix .", "edits-files"],
  ["rm -rf dist && npm run build", undefined],
  ["npm publish --dry-run", undefined],
  ["git merge-base main HEAD", undefined],
  ["grep -r 'rm -rf /; sudo x' docs", undefined],
])("the danger in %s is %s", (command, danger) => expect(dangerIn(command)?.danger).toBe(danger));
