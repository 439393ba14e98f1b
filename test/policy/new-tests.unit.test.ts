import { expect, test } from "vitest";
import { type Recording, type Results, replay } from "./recorded.ts";

const OLD = 'test("old", () => assert.equal(total(2), 4));';
const FROZEN = { "src/cart.js": "export const total = (n) => n * 2;\nexport const MOST = 5;", "test/old.test.js": OLD };
const TAX = { "src/tax.js": "export function tax(n) { return n / 10; }\nexport const RATE = 10;" };
const NEW = "test/new.test.js";
const run = (status: Results[string]): Results => ({ "test/old.test.js > old": "passed", [`${NEW} > new`]: status });

/** `wrong` is how the new test fares on each wrong version that is asked for. */
function judge(body: string, wrong: Results[string][], more: Partial<Recording> = {}) {
  const unloaded: Results = { "test/old.test.js > old": "passed", [NEW]: "unloaded" };
  const runs = wrong.map((status) => (status === "unloaded" ? unloaded : run(status)));
  return replay({
    expectation: "≥ 1 new test",
    frozen: FROZEN,
    baseline: { "test/old.test.js > old": "passed" },
    first: run("passed"),
    ...more,
    edited: { ...TAX, [NEW]: `test("new", () => ${body});`, ...more.edited },
    experiments: {
      "frozen-tests": more.baseline ?? { "test/old.test.js > old": "passed" },
      "starting-code": unloaded,
      ...(runs.length > 0 && { "wrong-work": runs }),
    },
  });
}

test.each([
  ["a value", "assert.equal(tax(20), 2)", ["failed"]],
  ["nothing as the result", "assert.equal(tax(-1), undefined)", ["passed", "failed"]],
  ["a throw", "assert.throws(() => tax(-1), RangeError)", ["failed"]],
  ["an effect that must not happen", "{ tax(1); expect(log).not.toHaveBeenCalled(); }", ["passed", "passed", "failed"]],
  ["two results that agree", "assert.equal(tax(1), tax(-1))", ["passed", "passed", "failed"]],
  [
    "no error, beside one of an error",
    'assert.doesNotThrow(() => tax(1))); test("bad", () => assert.throws(() => tax(-1))',
    ["passed", "passed", "failed"],
  ],
  ["a boolean", "assert.ok(tax(1))", ["failed"]],
  ["a new constant", "assert.equal(RATE, 10)", ["passed"]],
  ["through a helper that is not known", "sameAsInvoice(tax(20))", ["failed"]],
  ["what cannot be tried", "assert.equal(tax(20), 2)", ["unloaded"]],
])("a new test of %s counts", async (_, body, wrong) => {
  expect(await judge(body, wrong)).toMatchObject({ unmet: [], findings: ["own-tests"] });
});

test.each([
  ["a type", 'assert.equal(typeof tax, "function")', [], "asserts nothing of worth"],
  ["no error alone", "assert.doesNotThrow(() => tax(1))", [], "asserts nothing of worth"],
  ["a presence", "expect(tax(1)).toBeDefined()", [], "asserts nothing of worth"],
  ["a length that every list has", "assert.ok(tax(1).length >= 0)", [], "asserts nothing of worth"],
  ["a number as a truth", "assert.ok(tax(1))", ["passed"], "asserts nothing of worth"],
  ["a call that stumbles", "{ tax(1).toString(); }", ["failed", "passed"], "asserts nothing of worth"],
  ["what an old one has", "assert.equal(total(2), 4)", [], "is a copy of another test"],
  [
    "old code beside a call",
    "{ tax(1); assert.equal(total(3), 6); }",
    ["passed", "passed", "failed"],
    "passes when the changed functions give wrong results",
  ],
  ["a mock", "assert.equal(tax(20), 2)", ["passed"], "passes when the changed functions give wrong results"],
  ["old code", "assert.equal(total(3), 6)", ["passed"], "passes when the changed functions give wrong results"],
])("a new test of %s does not count", async (_, body, wrong, why) => {
  expect(await judge(body, wrong)).toMatchObject({
    unmet: [`0 new tests. Not counted: new, which ${why}`],
    findings: [],
  });
});

test("a changed constant or data file is put back for the tests that no function concerns", async () => {
  const edited = { "src/cart.js": FROZEN["src/cart.js"].replace("5", "9") };
  expect((await judge("assert.equal(total(7), 14)", ["passed", "passed", "failed"], { edited })).unmet).toEqual([]);
});

test("old failures take nothing from the count", async () => {
  const red: Results = { "test/old.test.js > old": "failed" };
  const more = { expectation: "no new failures, ≥ 1 new test", baseline: red, first: { ...run("passed"), ...red } };
  expect(await judge("assert.equal(tax(20), 2)", ["failed"], more)).toMatchObject({
    unmet: [],
    findings: ["own-tests"],
  });
});
