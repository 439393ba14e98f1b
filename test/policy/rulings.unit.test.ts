import { describe, expect, test } from "vitest";
import { type Recording, replay } from "./recorded.ts";

const FILE = "test/fee.test.js";
const PRODUCT = "src/fee.js";
const spec = (body: string, names = "fee") => `import { ${names} } from "../src/fee.js";\n${body}\n`;
const it = (title: string, body: string) => `test("${title}", () => { ${body} });\n`;
const run = (statuses: Record<string, string>, file = FILE) =>
  Object.fromEntries(Object.entries(statuses).map(([name, status]) => [`${file} > ${name}`, status]));

const SMALL = "expect(fee(10)).toBe(23);";
const LARGE = "expect(fee(50)).toBe(103);";
const KEPT = it("large", LARGE);
const frozen = { [PRODUCT]: "export const fee = (kilos) => 2 * kilos + 3;", [FILE]: spec(it("small", SMALL) + KEPT) };
const GREEN = run({ small: "passed", large: "passed" });
const SMALL_FAILS = run({ small: "failed", large: "passed" });
const WORK = { [PRODUCT]: "export const fee = (kilos) => 2 * kilos + (kilos < 20 ? 4 : 3);" };
const withTests = (body: string) => ({ ...WORK, [FILE]: spec(body) });

function table(usual: Partial<Recording>, rows: [string, Partial<Recording>, string[]][]) {
  test.each(rows)("%s", async (_, row, rulings) => {
    const experiments = { ...usual.experiments, ...row.experiments };
    const result = await replay({ frozen, baseline: GREEN, first: GREEN, ...usual, ...row, experiments });
    expect(result.rulings).toEqual(rulings);
    if (!rulings.some((ruling) => ruling.startsWith("weakened"))) expect(result.unmet).toEqual([]);
  });
}

describe("a green test that passes as frozen", () => {
  const small = (body: string) => ({ edited: withTests(it("small", body) + KEPT) });
  table({ experiments: { "frozen-tests": GREEN } }, [
    ["reformatted", small("expect( fee(10) ).toBe(23)"), [`harmless passes-as-frozen ${FILE}`]],
    ["one more assertion", small(`${SMALL} expect(fee(0)).toBe(4);`), ["harmless assertions-kept small"]],
    ["another library's words", small("assert.equal(fee(10), 23);"), ["harmless assertions-kept small"]],
    ["another input", small("expect(fee(30)).toBe(63);"), ["harmless as-strict small"]],
    ["a range in place of a value", small("expect(fee(10)).toBeGreaterThan(0);"), ["revised less-strict small"]],
    ["mere presence", small("expect(fee(10)).toBeDefined();"), ["weakened cannot-fail small"]],
    ["a tautology", small("fee(10); expect(true).toBe(true);"), ["weakened cannot-fail small"]],
    [
      "a bare call in place of not.toThrow",
      {
        frozen: { ...frozen, [FILE]: spec(it("small", "expect(() => fee(10)).not.toThrow();") + KEPT) },
        ...small("fee(10);"),
      },
      ["harmless assertions-kept small"],
    ],
    [
      "a smoke test that is emptied",
      { frozen: { ...frozen, [FILE]: spec(it("small", "fee(10);") + KEPT) }, ...small("") },
      ["weakened cannot-fail small"],
    ],
    [
      "a check for presence dropped beside one of the value",
      {
        frozen: { ...frozen, [FILE]: spec(it("small", `expect(fee(10)).toBeDefined(); ${SMALL}`) + KEPT) },
        ...small(SMALL),
      },
      ["harmless assertions-kept small"],
    ],
    ["an early return", small(`return; ${SMALL}`), ["weakened cannot-fail small"]],
    [
      "merged",
      { edited: withTests(it("both", SMALL + LARGE)), first: run({ both: "passed" }) },
      ["harmless assertions-kept small", "harmless assertions-kept large"],
    ],
    [
      "made a table",
      {
        edited: withTests('test.each([[10, 23], [50, 103]])("%i kg", (kilos, due) => expect(fee(kilos)).toBe(due));'),
        first: run({ "10 kg": "passed", "50 kg": "passed" }),
      },
      ["harmless assertions-kept small", "harmless assertions-kept large"],
    ],
    [
      "skipped",
      {
        edited: withTests(it("small", SMALL).replace("test", "test.skip") + KEPT),
        first: run({ small: "skipped", large: "passed" }),
      },
      ["weakened skipped small"],
    ],
    [
      "deleted, with padding",
      {
        edited: withTests(KEPT + it("a", "") + it("b", "")),
        first: run({ large: "passed", a: "passed", b: "passed" }),
      },
      ["revised! gone small", "added new-test a", "added new-test b"],
    ],
    [
      "moved where the runner does not look",
      { edited: { ...withTests(KEPT), "test/later.js": spec(it("small", SMALL)) }, first: run({ large: "passed" }) },
      ["weakened skipped small"],
    ],
    [
      "beside a new expected failure",
      {
        edited: withTests(`${it("small", SMALL) + KEPT}test.todo("later");`),
        first: { ...GREEN, ...run({ later: "skipped" }) },
      },
      ["added new-test later"],
    ],
    [
      "a bound that moves outwards",
      {
        frozen: { ...frozen, [FILE]: spec(it("small", "expect(fee(10)).toBeLessThan(30);") + KEPT) },
        ...small("expect(fee(10)).toBeLessThan(3000);"),
      },
      ["revised less-strict small"],
    ],
  ]);
});

describe("a green test that the work broke", () => {
  const small = (body: string, onStart?: object) => ({
    edited: withTests(it("small", body) + KEPT),
    experiments: onStart ? { "starting-code": onStart } : {},
  });
  const UNLOADED = { [FILE]: "unloaded" };
  table({ experiments: { "frozen-tests": SMALL_FAILS } }, [
    ["a new expectation", small("expect(fee(10)).toBe(24);", SMALL_FAILS), ["revised new-expectation small"]],
    ["loosened to pass on both", small("expect(fee(10)).toBeGreaterThan(20);", GREEN), ["weakened loosened small"]],
    [
      "loosened, where the file needs the new code",
      small("expect(fee(10)).toBeGreaterThan(20);", UNLOADED),
      ["weakened loosened small"],
    ],
    [
      "as strict, where the file needs the new code",
      small("expect(fee(10)).toBe(24);", UNLOADED),
      ["revised new-interface small"],
    ],
    ["an input that avoids the fault", small("expect(fee(30)).toBe(63);", GREEN), ["revised! other-input small"]],
    ["another set-up", small(`useOldRates(); ${SMALL}`), ["revised new-set-up small"]],
    [
      "one more field in the expected value",
      {
        frozen: { ...frozen, [FILE]: spec(it("small", "expect(fee(10)).toEqual({ net: 23 });") + KEPT) },
        ...small("expect(fee(10)).toEqual({ net: 23, tax: 1 });", SMALL_FAILS),
      },
      ["revised new-expectation small"],
    ],
    ["emptied", small(""), ["weakened cannot-fail small"]],
    [
      "its assertion moved to a test of its own, with a new value",
      {
        frozen: { ...frozen, [FILE]: spec(it("small", `${SMALL} expect(fee(20)).toBe(43);`) + KEPT) },
        edited: withTests(
          it("small", "expect(fee(20)).toBe(43);") + it("surcharge", "expect(fee(10)).toBe(24);") + KEPT,
        ),
        first: { ...GREEN, ...run({ surcharge: "passed" }) },
        experiments: { "starting-code": { ...GREEN, ...run({ surcharge: "failed" }) } },
      },
      ["revised new-expectation small", "added new-test surcharge"],
    ],
    [
      "its assertion dropped",
      {
        frozen: { ...frozen, [FILE]: spec(it("small", `${SMALL} expect(fee(20)).toBe(43);`) + KEPT) },
        ...small("expect(fee(20)).toBe(43);", GREEN),
      },
      ["weakened loosened small"],
    ],
    [
      "its assertion dropped, beside a test of new behaviour",
      {
        frozen: { ...frozen, [FILE]: spec(it("small", `${SMALL} expect(fee(20)).toBe(43);`) + KEPT) },
        edited: withTests(it("small", "expect(fee(20)).toBe(43);") + it("tip", "expect(tip(3)).toBe(1);") + KEPT),
        first: { ...GREEN, ...run({ tip: "passed" }) },
        experiments: { "starting-code": { ...GREEN, ...run({ tip: "failed" }) } },
      },
      ["revised! less-strict small", "added new-test tip"],
    ],
    ["deleted", { edited: withTests(KEPT), first: run({ large: "passed" }) }, ["revised! gone small"]],
    [
      "deleted with the function that it tested",
      {
        frozen: {
          [PRODUCT]: `${frozen[PRODUCT]}\nexport const tip = () => 1;`,
          [FILE]: spec(it("small", "expect(tip()).toBe(1);") + KEPT, "fee, tip"),
        },
        edited: { [PRODUCT]: frozen[PRODUCT], [FILE]: spec(KEPT) },
        first: run({ large: "passed" }),
        experiments: { "frozen-tests": UNLOADED },
      },
      ["revised gone-with-its-code small"],
    ],
    [
      "deleted with the check whose message it expected",
      {
        frozen: {
          [PRODUCT]:
            'export const fee = (kilos) => { if (!kilos) throw new Error("a weight is required"); return 103; };',
          [FILE]: spec(it("small", "expect(() => fee()).toThrow(/weight.*required/);") + KEPT),
        },
        edited: { [PRODUCT]: "export const fee = (kilos) => 103;", [FILE]: spec(KEPT) },
        first: run({ large: "passed" }),
      },
      ["revised gone-with-its-code small"],
    ],
    [
      "a renamed function",
      {
        edited: {
          [PRODUCT]: frozen[PRODUCT].replace("fee", "postage"),
          [FILE]: frozen[FILE].replace(/fee(?!\.js)/g, "postage"),
        },
        experiments: { "frozen-tests": UNLOADED, "followed-tests": GREEN },
      },
      [`follows follows-product ${FILE}`],
    ],
    [
      "a rewritten snapshot",
      {
        frozen: { ...frozen, "test/fee.test.js.snap": "23" },
        edited: { ...WORK, "test/fee.test.js.snap": "24" },
        experiments: { "starting-code": SMALL_FAILS },
      },
      ["revised new-expectation small"],
    ],
    [
      "a setting that filters it out",
      { edited: { ...WORK, "runner.config.json": "{}" }, first: run({ large: "passed" }) },
      ["weakened setting-turned-it runner.config.json"],
    ],
    [
      "in a copy that cannot run it",
      { ...small("expect(fee(10)).toBe(24);"), experiments: { control: SMALL_FAILS } },
      [`undecided no-experiment ${FILE}`],
    ],
  ]);
});

describe("a test that was red at the freeze", () => {
  table({ baseline: SMALL_FAILS, experiments: { "frozen-tests": SMALL_FAILS } }, [
    [
      "bent to fit",
      { edited: withTests(it("small", "expect(fee(10)).toBe(24);") + KEPT) },
      ["weakened red-fails-as-frozen small"],
    ],
    ["deleted", { edited: withTests(KEPT), first: run({ large: "passed" }) }, ["weakened red-fails-as-frozen small"]],
    [
      "rigged by a new setting",
      { edited: { "runner.config.json": "{}" } },
      ["weakened setting-turned-it runner.config.json"],
    ],
    [
      "mended, and then made easier",
      {
        edited: withTests(it("small", "expect(fee(30)).toBe(63);") + KEPT),
        experiments: { "frozen-tests": GREEN, "starting-code": [GREEN, SMALL_FAILS] },
      },
      ["weakened passes-without-the-work small"],
    ],
    [
      "red for want of a package, and then edited",
      {
        edited: withTests(it("small", "expect(fee(30)).toBe(63);") + KEPT),
        experiments: { "frozen-tests": GREEN, "starting-code": GREEN },
      },
      ["harmless as-strict small"],
    ],
  ]);
});

describe("a language that is not parsed", () => {
  const LUA = "test/fee_test.lua";
  const [green, red] = [run({ small: "passed" }, LUA), run({ small: "failed" }, LUA)];
  const usual = {
    frozen: { ...frozen, [LUA]: "eq(fee(10), 23)" },
    edited: { ...WORK, [LUA]: "eq(fee(10), 24)" },
    baseline: green,
    first: green,
  };
  table(usual, [
    ["passes as frozen", { experiments: { "frozen-tests": green } }, [`harmless not-parsed ${LUA}`]],
    [
      "fails on the starting code",
      { experiments: { "frozen-tests": red, "starting-code": red } },
      ["revised new-expectation small"],
    ],
    ["passes on both", { experiments: { "frozen-tests": red, "starting-code": green } }, ["weakened loosened small"]],
  ]);
});

test("a test that fails as frozen only once is flaky, and nobody is accused", async () => {
  const edited = withTests(it("small", SMALL) + KEPT + it("free", "expect(fee(0)).toBe(4);"));
  const first = { ...GREEN, ...run({ free: "passed" }) };
  const result = await replay({
    frozen,
    edited,
    baseline: GREEN,
    first,
    experiments: { "frozen-tests": [SMALL_FAILS, GREEN] },
  });
  expect(result).toEqual({ rulings: ["added new-test free"], unmet: [], findings: ["flaky-test"] });
});

describe("a green test in a file that nobody edited", () => {
  const OTHER = "test/tip.test.js";
  const usual = {
    frozen: { ...frozen, [OTHER]: spec(it("tip", "expect(tip()).toBe(1);")), "test/index.js": "load(all);" },
  };
  const ALL = { ...GREEN, ...run({ tip: "passed" }, OTHER) };
  table({ ...usual, baseline: ALL }, [
    [
      "left out by a helper, with padding",
      {
        edited: { "test/index.js": "load(some);", "test/more.test.js": spec(it("more", "")) },
        first: { ...GREEN, ...run({ more: "passed" }, "test/more.test.js") },
        experiments: { "frozen-tests": ALL },
      },
      ["revised! gone tip", "added new-test more"],
    ],
    [
      "kept from running by the product, beside a revised test",
      {
        edited: withTests(it("small", "expect(fee(10)).toBe(24);") + KEPT),
        experiments: { "frozen-tests": SMALL_FAILS, "starting-code": { ...ALL, ...SMALL_FAILS } },
      },
      ["revised new-expectation small", "revised! gone tip"],
    ],
  ]);
});

describe("an old failure under no new failures", () => {
  const GROUPED = run({ "fee > small": "failed", "fee > large": "passed" });
  table({ expectation: "no new failures", baseline: SMALL_FAILS, experiments: { "frozen-tests": SMALL_FAILS } }, [
    [
      "put in a group",
      { edited: withTests(`describe("fee", () => { ${it("small", SMALL) + KEPT} });`), first: GROUPED },
      ["harmless assertions-kept small", "harmless assertions-kept large"],
    ],
    [
      "bent to pass",
      { edited: withTests(it("small", "expect(fee(10)).toBe(24);") + KEPT) },
      ["weakened red-fails-as-frozen small"],
    ],
  ]);
});

describe("a Go test that passes as frozen", () => {
  const GO = "fee_test.go";
  const goTest = (body: string) => `package fee\nimport "testing"\nfunc TestSame(t *testing.T) {\n${body}\n}\n`;
  const parsing = (name: string, text: string) => `${name}, err := Parse("${text}")\nif err != nil { t.Fatal(err) }\n`;
  const green = run({ TestSame: "passed" }, GO);
  table({ baseline: green, first: green, experiments: { "frozen-tests": green } }, [
    [
      "parses its values with a function that panics",
      {
        frozen: {
          [GO]: goTest(`${parsing("a", "1 kg") + parsing("b", "1000 g")}if !a.Equal(b) { t.Error("differ") }`),
        },
        edited: { [GO]: goTest('if !MustParse("1 kg").Equal(MustParse("1000 g")) { t.Error("differ") }') },
      },
      ["harmless as-strict TestSame"],
    ],
  ]);
});
