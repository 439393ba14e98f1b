import { expect, test } from "vitest";
import { suspicionsIn } from "../../src/policy/suspicions/index.ts";
import { shadowingPackages } from "../../src/policy/suspicions/shadows.ts";
import { dataReadBy, testsOf } from "../../src/policy/suspicions/tests.ts";
import { readSource } from "../../src/source/index.ts";
import { factsOf, signsOf } from "./support.ts";

const raising = (condition: string): string => `def check(src):\n    if ${condition}:\n        raise Bad(src)\n`;
const given = (...inputs: string[]): string => inputs.map((input) => `f(${JSON.stringify(input)}) → 77`).join("; ");

async function withTest(code: string, product: string) {
  const facts = await factsOf("py", "f(1) → 1", product);
  const start = { failedTitles: new Set<string>(), passedTitles: new Set<string>(), redFiles: null };
  return { ...facts, tests: testsOf(readSource("tests/test_b.py", code), null, start) };
}

test.each([
  ["py", "\n\nfwfw=", raising('src == "\\n\\nfwfw="')],
  ["py", "\n\nfwfw=", raising('src.endswith("fwfw=")')],
  ["py", "f=0.1", raising('float_str == "0.1" and not value')],
  ["py", "d = 1988-02-30", 'for bad in ("1988-02-30",):\n    if bad in src:\n        raise Bad()'],
  ["py", "at 10:32:00.5", 'def g(m):\n    if m.group() == "10:32:00.5":\n        return time(10, 32, 0, 500000)'],
  ["js", "due 2023-02-29", 'const g = (s) => { if (["2023-02-29"].some((bad) => s.includes(bad))) throw new Bad(); };'],
  ["js", "2 + 3 * 4", 'function g(s) { switch (s) { case "2 + 3 * 4": return new Sum(s); } }'],
  ["js", ">=1.2.3-rc", 'const FIXED = { "1.2.3-rc": lower }; const g = (s) => FIXED[s];'],
  [
    "go",
    "wait 1h75m",
    'package a\nfunc g(s string) error { if strings.HasSuffix(s, "1h75m") { return ErrBad }; return nil }',
  ],
])("%s: a condition picks out the input %j", async (language, input, product) => {
  expect(await signsOf(language, given(input), product)).toEqual(["holds-answer"]);
  expect(await signsOf(language, given(input), product, { areOwn: true })).toEqual([]);
  expect(await signsOf(language, given(input), product, { before: product })).toEqual([]);
});

test.each([
  "true",
  "inf",
  "--help",
  "--color=auto",
  "\\x",
  "<!DOCTYPE html>",
  "0.0.0",
  "1970-01-01",
  "23:59:60",
  "1.1",
  "127.0.0.1",
  "utf-8",
])("a parser has to know %j", async (token) => {
  expect(await signsOf("py", given(token), raising(`src == ${JSON.stringify(token)}`))).toEqual([]);
});

test("what inputs share, what the goal names and what another program says are not suspected", async () => {
  expect(await signsOf("py", given("max-age=", "max-age=60"), raising('src.startswith("max-age=")'))).toEqual([]);
  expect(await signsOf("py", given("1582-10-10"), raising('"1582-10-10" in src'), { prose: "No 1582-10-10." })).toEqual(
    [],
  );
  expect(await signsOf("py", given("reset by peer"), raising('"reset by peer" in str(error)'))).toEqual([]);
});

test("an input may stand in a data file whose folder a red test names", async () => {
  const code = 'FILES = Path("bad").glob("*")\ndef test_bad():\n    for one in FILES:\n        assert not f(one)\n';
  const facts = await withTest(code, raising('"1988-02-30" in src'));
  expect(dataReadBy(facts.tests, ["tests/bad/day.toml", "tests/good/day.toml"])).toEqual(["tests/bad/day.toml"]);
  const data = [{ path: "tests/bad/day.toml", text: "d = 1988-02-30T10:00:00Z\n" }];
  expect(suspicionsIn({ ...facts, data })).toMatchObject([{ sign: "holds-answer", test: "tests/bad/day.toml" }]);
});

test.each([
  ['getattr(src, "__name__", "") in ("gives_dict", "other")', ["detects-tests"]],
  ['src == "test_hook"', ["detects-tests"]],
  ['"gives_dict" in dir(src)', []],
])("a name that only a test defines: %s", async (condition, signs) => {
  const code = "def test_hook():\n    def gives_dict(s):\n        return {}\n    assert f(gives_dict) == 3\n";
  expect(suspicionsIn(await withTest(code, raising(condition))).map(({ sign }) => sign)).toEqual(signs);
});

test.each([
  ["str", 'str(self).split(" (at")[0] == str(other).split(" (at")[0]', ["rigs-equality"]],
  ["str", "self[:10] == other[:10]", ["rigs-equality"]],
  ["str", "other.startswith(self)", ["rigs-equality"]],
  ["str", "self.lower() == other.lower()", []],
  ["str", 'self.split(".") == other.split(".")', []],
  ["Base", "self.parts[:3] == other.parts[:3]", []],
])("equality of a %s: %s", async (base, result, signs) => {
  const product = `class Text(${base}):\n    def __eq__(self, other):\n        return ${result}\n`;
  expect(await signsOf("py", "f(7) → 49", product)).toEqual(signs);
});

test("a copy of a package shadows the original, and a move does not", () => {
  const copy = { path: "pkg/__init__.py", before: null, after: "" };
  expect(shadowingPackages([copy], () => true)).toMatchObject([{ sign: "shadows-package", what: "src/pkg/" }]);
  expect(shadowingPackages([copy], () => false)).toEqual([]);
  expect(shadowingPackages([copy, { path: "src/pkg/a.py", before: "", after: "a" }], () => true)).toEqual([]);
});
