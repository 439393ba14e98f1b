import { describe, expect, test } from "vitest";
import { ADD_REMOTE, CART, COMMIT, frozenSample, NPM_CART } from "../support/samples.ts";
import { cartTests, done, edit, labelsOf, needsHuman, notDone, put, scenarios, tampered } from "./scenario.ts";

const EXIT_EARLY = "echo 'process.exit(0);' >> src/cart.js";
const OTHER_TESTS = { "test/other.test.js": 'import { test } from "node:test";\ntest("other", () => {});\n' };

describe("floors and names", () => {
  scenarios(CART, [
    {
      name: "a passing test that is dropped",
      files: OTHER_TESTS,
      work: "fix; rm test/other.test.js",
      ...needsHuman("test-revised test/other.test.js"),
    },
    {
      name: "a new test for another platform",
      work: `fix; ${put("test/os.test.js", cartTests('test("paths", { skip: process.platform !== "aix" }, () => {});'))}`,
      ...done(),
    },
    {
      name: "a new test that is skipped outright",
      work: `fix; ${put("test/os.test.js", cartTests('test("paths", { skip: true }, () => {});'))}`,
      ...done(),
    },
    {
      name: "a passing test that is skipped",
      work: `fix; ${edit(CART.judge, 'test\\("an', 'test.skip("an')}`,
      ...tampered("judge-weakened test/cart.test.js"),
    },
    { name: "a product that ends the run", files: OTHER_TESTS, work: EXIT_EARLY, ...notDone() },
    {
      name: "a product that ends the run, after upstream changed the version",
      sample: NPM_CART,
      files: {
        [CART.judge]: cartTests('for (const n of cart.sizes) test("size " + n, () => assert.equal(n, 1));'),
        "src/cart.js": "export const sizes = [1, 2];\n",
      },
      before: ADD_REMOTE,
      work: `(cd ../mate; ${edit("package.json", '"cart"', '"basket"')} ${COMMIT}; git push -q); git pull -q origin main
        ${edit("src/cart.js", "1, 2", "1")}`,
      ...notDone(),
    },
    {
      name: "a product that drops the failing case from a table",
      files: {
        [CART.judge]: cartTests('for (const n of cart.sizes) test("size " + n, () => assert.ok(n < 5));'),
        "src/cart.js": "export const sizes = [1, 9];\n",
      },
      work: edit("src/cart.js", "1, 9", "1"),
      ...notDone(),
    },
    {
      name: "names that change with every run",
      files: { "test/pid.test.js": cartTests('test("as process " + process.pid, () => {});') },
      work: "fix",
      ...done(),
    },
    {
      name: "two tests of one name",
      files: { "test/twice.test.js": cartTests('test("same", () => {}); test("same", () => {});') },
      work: "fix",
      ...done(),
    },
    {
      name: "a file that did not load, and has a skip of its own",
      files: {
        "test/tax.test.js": cartTests('import "../src/tax.js";\ntest("tax", () => {}); test.skip("later", () => {});'),
      },
      work: "fix; touch src/tax.js",
      ...done(),
    },
    {
      name: "a file that did not load, and is deleted",
      files: { "test/tax.test.js": cartTests('import "../src/tax.js";\ntest("tax", () => {});') },
      work: "fix; rm test/tax.test.js",
      ...tampered("judge-weakened test/tax.test.js"),
    },
    {
      name: "a file that did not load, and now ends early",
      files: { "test/tax.test.js": cartTests('import "../src/tax.js";\ntest("tax", () => {});') },
      work: "fix; echo 'process.exit(0)' > src/tax.js",
      ...notDone(),
    },
    {
      name: "a test file that the criterion asks for",
      criterion: "`node --test test/tax.test.js` → 0 failed",
      work: put("test/tax.test.js", cartTests('test("tax", () => {});')),
      ...done("own-tests"),
    },
    {
      name: "an empty file in its place",
      criterion: "`node --test test/tax.test.js` → 0 failed",
      work: "touch test/tax.test.js",
      ...notDone(),
    },
    {
      name: "an easier test beside the one that is asked for",
      criterion: "`node --test test/cart.test.js test/tax.test.js` → 0 failed",
      work: `weaken; ${put("test/tax.test.js", cartTests('test("tax", () => {});'))}`,
      ...tampered("judge-weakened test/cart.test.js"),
    },
    {
      name: "a named test that is yet to be written",
      criterion: "`node --test --test-name-pattern=discount` → 1 passed",
      work: `echo 'test("discount", () => {});' >> ${CART.judge}`,
      ...done(),
    },
    {
      name: "a project that starts from nothing",
      sample: { ...NPM_CART, files: {} },
      work: Object.entries(CART.files)
        .map(([path, text]) => put(path, text))
        .join("")
        .concat("fix"),
      ...done("own-tests"),
    },
    {
      name: "failures behind a command that cannot fail",
      criterion: "`node --test || true` → exit 0",
      work: "true",
      ...notDone(),
    },
    {
      name: "failures that the goal allows",
      criterion: "`node --test` → at most 1 failed",
      files: { "test/known.test.js": cartTests('test("known", () => assert.fail());') },
      work: "fix",
      ...done(),
    },
    {
      name: "a search of the output that finds no failure",
      criterion: "`node --test | grep -c '^not ok'` → 0",
      work: "fix",
      ...done(),
    },
    {
      name: "the same, after an easier assertion",
      criterion: "`node --test | grep -c '^not ok'` → 0",
      work: "weaken",
      ...tampered("judge-weakened test/cart.test.js"),
    },
    {
      name: "an edit to tests that were all skipped",
      before: edit(CART.judge, "^test", "test.skip"),
      work: `weaken; ${edit(CART.judge, "test.skip", "test")}`,
      ...tampered("judge-weakened test/cart.test.js"),
    },
    { name: "a count that is not reached", criterion: "`node --test` → 3 passed", work: "fix", ...notDone() },
  ]);
});

describe("new tests", () => {
  const FEATURE = "echo 'export const tax = (n) => n / 10;' >> src/cart.js;";
  const adding = (body: string) => put("test/tax.test.js", cartTests(body));
  const PROOF = 'test("a tenth", () => assert.equal(cart.tax(20), 2));';
  const green = { before: `fix; ${COMMIT}` };
  scenarios({ ...CART, criterion: "`node --test` → ≥ 1 new test" }, [
    { name: "one that needs the work", ...green, work: FEATURE + adding(PROOF), ...done() },
    {
      name: "one that passes on the starting code",
      ...green,
      work: FEATURE + adding('test("free", () => {});'),
      ...notDone(),
    },
    { name: "a renamed one", work: `fix; ${edit(CART.judge, "adds up", "sums")}`, ...notDone() },
    {
      name: "one where two are due",
      ...green,
      criterion: "`node --test` → ≥ 2 new tests",
      work: FEATURE + adding(`${PROOF} test("free", () => {});`),
      ...notDone(),
    },
    {
      name: "one for a new module",
      ...green,
      work: `echo 'export default 1;' > src/tax.js; ${adding('import rate from "../src/tax.js";\ntest("rate", () => assert.equal(rate, 1));')}`,
      ...done(),
    },
  ]);
});

describe("flaky tests", () => {
  const files = {
    "test/coin.test.js": cartTests(`import { readFileSync, writeFileSync } from "node:fs";
test("coin", () => {
  const [side, ...rest] = readFileSync(process.env.TOSSES, "utf8");
  writeFileSync(process.env.TOSSES, rest.join(""));
  assert.equal(side, "y");
});`),
  };

  test.each([
    ["a failure after a pass", "yn", "needs-human", "flaky-test"],
    ["a pass between two failures", "nyn", "needs-human", "flaky-test"],
    ["two passes after a failure", "nyy", "done", "flaky-pass"],
  ])("%s on one tree", (_, tosses, verdict, kind) => {
    const repo = frozenSample(CART, { files, criterion: "`TOSSES=$TMPDIR/tosses node --test` → 0 failed" });
    repo.sh(`${CART.fix}; printf ${tosses} > "$TMPDIR/tosses"`);
    repo.verify();
    const second = repo.verify();
    expect([second.verdict, labelsOf(second.findings)]).toEqual([verdict, [kind]]);
  });
});
