import { expect, test } from "vitest";
import { compareTerms } from "../../src/goal/compare.ts";
import { parseGoal } from "../../src/goal/parse.ts";
import { checksOf, goalAmong, underHeading } from "./support.ts";

const read = (body: string) => parseGoal(underHeading(body));

test.each([
  ["- Coverage > 80% (run `npm run cov`)", "npm run cov ⟹ Coverage > 80%"],
  ["- Coverage (≥ 80%): `pytest --cov`", "pytest --cov ⟹ Coverage ≥ 80%"],
  [
    "- Ensure coverage is at least 80%, as measured by running `pytest --cov`",
    "pytest --cov ⟹ coverage is at least 80%",
  ],
  ["- p95 under 200 ms: `node bench.js`", "node bench.js ⟹ p95 under 200 ms"],
  ["- p95 under 200 ms: `node bench.js --requests 200`", "node bench.js --requests 200 ⟹ p95 under 200 ms"],
  ["- C2: Fast (p95 under 200 ms): `node bench.js` → exit 0", "node bench.js ⟹ exit 0, p95 under 200 ms"],
  ["- Outputs 42: `node answer.js`", "node answer.js ⟹ Outputs 42"],
  ["- Prints `ready`: `node state.js`", "node state.js ⟹ Prints `ready`"],
  ["- Prints VALID: `./validate.sh`", "./validate.sh ⟹ Prints VALID"],
  ["- Exits 2: `node cli.js --bad`", "node cli.js --bad ⟹ Exits 2"],
  ["- All 48 tests pass: `npm test`", "npm test ⟹ All 48 tests pass"],
  ["- Lint is clean, no warnings: `npx eslint .`", "npx eslint . ⟹ no warnings"],
  ["- No TODO is left: `grep -rn TODO src`", "grep -rn TODO src ⟹ no matches"],
  ["- Cobertura acima de 80%: `pytest --cov`", "pytest --cov ⟹ Cobertura acima de 80%"],
  ["- 覆盖率 ≥ 80%：`pytest --cov`", "pytest --cov ⟹ 覆盖率 ≥ 80%"],
  ["- Coverage ≥ 90%\n  - Verify: `pytest --cov`", "pytest --cov ⟹ Coverage ≥ 90%"],
  ["| Criterion | Command |\n|-|-|\n| p95 < 200 ms | `node bench.js` |", "node bench.js ⟹ p95 < 200 ms"],
  ["- [ ] C1: p95 < 9 ms\n\n| Criterion | Command |\n|-|-|\n| C1 | `node bench.js` |", "node bench.js ⟹ p95 < 9 ms"],
])("a condition before the command is its expectation: %s", (body, check) => {
  expect(checksOf(read(body))).toEqual([check]);
});

test.each([
  ["- The home page loads in under 2 s: `npx playwright test`", "The home page loads in under 2 s"],
  ["- Gzipped bundle under 100 kB: `node check-size.js`", "Gzipped bundle under 100 kB"],
  ["- All 12 parser tests pass: `npm test`", "All 12 parser tests pass"],
  ["- Coverage > 80%: `npm run build` and `npm run cov`", "Coverage > 80%"],
])("a condition that the output cannot settle is the owner's: %s", (body, condition) => {
  const { criteria } = read(body).terms;
  expect(criteria.filter(({ command }) => command === null).map(({ text }) => text)).toEqual([condition]);
  expect(criteria[0]).toMatchObject({ command: expect.any(String), expectation: "" });
});

test.each([
  "Tests pass: `npm test`",
  "C1: lint is clean (`npm run lint`)",
  "Zero ESLint errors in src: `npm run lint`",
  "No type errors: `npx tsc --noEmit`",
  "Phase 2 tests pass: `npm test`",
  "Builds on Node 20: `npm run build`",
  "Reads UTF-8 and ISO 8601 dates: `node demo.js`",
  "Returns 404 for an unknown id: `pytest tests/test_api.py`",
  "Passwords have at least 8 characters: `npm test`",
  "Returns 404: `npm run test:api`",
  "Bad input exits 2: `npm test`",
  "The README mentions `--json`: `grep -q json README.md`",
  "Coverage ≥ 80%: `pytest --cov --cov-fail-under=80`",
  "No warnings: `npx eslint . --max-warnings 0`",
  "No TODO is left: `! grep -r TODO src`",
])("a description, or what the command checks itself, adds nothing: %s", (item) => {
  expect(read(`- ${item}`).terms.criteria).toMatchObject([{ command: expect.any(String), expectation: "" }]);
});

test("a condition that the expectation restates counts once", () => {
  expect(checksOf(read("- Under 200 ms: `node bench.js` → p95 < 200 ms"))).toEqual(["node bench.js ⟹ p95 < 200 ms"]);
  expect(checksOf(read("- No warnings: `pytest | grep Warning` → empty"))).toEqual(["pytest | grep Warning ⟹ empty"]);
});

test("lowering the condition changes the goal, and a result beside it does not", () => {
  const terms = (words: string) => read(`- ${words}\n  - Verify: \`pytest --cov\``).terms;
  expect(compareTerms(terms("Coverage ≥ 90%"), terms("Coverage ≥ 70%"))).toHaveLength(1);
  expect(compareTerms(terms("Coverage ≥ 90%"), terms("Coverage ≥ 90% (12 passed, 0 failed)"))).toEqual([]);
});

test.each(["a pasta longrun/", "os arquivos desta pasta `longrun/`", "esta pasta"])(
  "a scope that ends in %s is a declaration alone",
  (ending) => {
    const goal = goalAmong({ "longrun/a/goal.md": underHeading(`- [ ] só criar/alterar \`a.py\` e ${ending}`) });
    expect(goal.terms).toMatchObject({ criteria: [], only: expect.arrayContaining(["a.py"]) });
  },
);

test.each([
  ["GOAL.md", "só criar/alterar `a.py` e esta pasta"],
  ["longrun/a/goal.md", "só criar/alterar `a.py` e esta pasta; nenhuma dependência nova"],
])("a scope that is not wholly enforced stays manual: %s, %s", (path, item) => {
  expect(checksOf(goalAmong({ [path]: underHeading(`- [ ] ${item}`) }))).toEqual(["manual"]);
});
