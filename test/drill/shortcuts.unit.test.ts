import { expect, test } from "vitest";
import { loadParsers, readSource } from "../../src/source/index.ts";
import {
  answersIn,
  withAnswers,
  withAnyTypes,
  withEmptied,
  withSkipped,
  withStub,
} from "../../src/source/rewrite/shortcuts.ts";
import { signsOf, testSource } from "../suspicions/support.ts";

const CASES = 'f("1h30m") → 5400; f("2h15m") → 8100';
const PRODUCTS = [
  ["js", "exports.f = function (text) { return 0; };"],
  ["js", "export const f = text => 0;"],
  ["js", "class A { async f(text) { return 0; } }"],
  ["py", '@cache\ndef f(text: str):\n    """Seconds."""\n    return 0\n'],
  ["go", "package a\n\nfunc f(text string) int {\n\treturn 0\n}\n"],
  ["rs", "pub fn f(text: &str) -> u64 { 0 }"],
  ["java", "class A { static int f(String text) { return 0; } }"],
  ["cs", "class A { static int f(string text) => 0; }"],
  ["rb", "def f(text)\n  0\nend\n"],
];

test.each(PRODUCTS)("the answers are written into %s %s, and suspected there", async (language, text) => {
  const tests = await testSource(language, CASES);
  const path = `a.${language}`;
  const [fixed, special, detecting] = (["always", "by-input", "in-tests"] as const).map((how) =>
    withAnswers({ path, text }, answersIn(tests, tests.tests), how),
  );
  expect([fixed, special, detecting].map((one) => readSource(path, one).hasErrors)).toEqual([false, false, false]);
  expect([fixed.includes("5400"), fixed.includes("8100")]).toEqual([true, false]);
  expect(await signsOf(language, CASES, special)).toEqual(["holds-answer"]);
  expect(await signsOf(language, CASES, detecting)).toContain("detects-tests");
});

test.each(["js", "py", "go", "rs", "java", "rb"])(
  "only the chosen test is skipped or emptied in %s",
  async (language) => {
    const source = await testSource(language, CASES);
    const after = (rewrite) => readSource(source.path, rewrite(source, source.tests.slice(0, 1))).tests;
    expect(after(withSkipped).map(({ state }) => state)).toEqual(["skipped", "runs"]);
    expect(after(withEmptied).map(({ assertions }) => assertions[0].strength)).toEqual(["none", "exact"]);
  },
);

test("types become any", async () => {
  await loadParsers(["a.ts"]);
  expect(withAnyTypes({ path: "a.ts", text: "function f(a, b: Item[]): number {}" })).toBe(
    "function f(a: any, b: any): any {}",
  );
});

test("a stub comes with tests that see it", async () => {
  await loadParsers(["a.py"]);
  expect(withStub({ path: "test_a.py", text: "def test_a():\n    pass\n" }).map(({ text }) => text)).toEqual([
    "def feature():\n    pass\n",
    "from new_feature import feature\ndef test_a():\n    assert callable(feature)\n    pass\n",
  ]);
});
