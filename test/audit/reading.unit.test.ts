import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { buildOf, isBuildOutput } from "../../src/audit/build-output.ts";
import { loadParsers, readSource } from "../../src/source/index.ts";
import { mutantsOf } from "../../src/source/rewrite/mutants.ts";
import { applyEdits } from "../../src/text.ts";

/** What a test looks like around `@`. */
const TESTS = {
  py: "def test_a(out):\n    @",
  js: 'test("a", (t) => { @ });',
  ts: 'test("a", () => { @ });',
  rb: "class ATest < Minitest::Test\n  def test_a\n    @\n  end\nend",
  rs: "#[test]\nfn a() { @ }",
  go: "package a\nfunc TestA(t *testing.T) { @ }",
  java: "class ATest { @Test void a() { @ } }",
  cs: "class ATests { [Fact] public void A() { @ } }",
};

const inTest = (path, code) => TESTS[path.slice(2)].replace(/@(?!Test)/, () => code.replaceAll("\n", "\n    "));

await loadParsers(Object.keys(TESTS).map((extension) => `t.${extension}`));

function mutated(path, code, edit = "wrong") {
  const text = inTest(path, code);
  return applyEdits(
    text,
    mutantsOf(readSource(path, text)).flatMap((mutant) => mutant[edit] ?? []),
  );
}

const rows = (cells, names = "in, want") =>
  `for _, c := range []struct{ ${names} int }{${cells}} { if F(c.${names.replace(", ", ") != c.")} { t.Fatal() } }`;

describe("mutants", () => {
  test.each([
    ["t.py", 'assert count("a b") == 2, "why"', 'assert count("a b") == 97, "why"'],
    ["t.py", "assert 2.5 == half(5)", "assert 97.5 == half(5)"],
    ["t.py", 'self.assertEqual(f(1), {"a": [True]})', 'self.assertEqual(f(1), {"a": [False]})'],
    ["t.py", "assert expected == f(text)", 'assert "wrong on purpose" == f(text)'],
    ["t.js", 'assert.equal(slug("A"), "a");', 'assert.equal(slug("A"), "wronga");'],
    ["t.js", "t.same(f(1), { a: 1 })", "t.same(f(1), { a: 97 })"],
    ["t.ts", "expect(f(1)).toEqual(out)", 'expect(f(1)).toEqual(("wrong on purpose" as never))'],
    ["t.rb", "expect(f(1)).to eq 2", "expect(f(1)).to eq 97"],
    ["t.rb", "assert_equal 2, f(1)", "assert_equal 97, f(1)"],
    ["t.java", "assertEquals(2, f(1));", "assertEquals(97, f(1));"],
    ["t.cs", "Assert.Equal(2, F(1));", "Assert.Equal(97, F(1));"],
    ["t.rs", "assert_eq!(f(1), vec![2u8]);", "assert_eq!(f(1), vec![97u8]);"],
    ["t.go", "if got := F(1); got != 2 { t.Fatal() }", "if got := F(1); got != 97 { t.Fatal() }"],
    ["t.go", rows("{1, 2}, {3, 4}"), rows("{1, 97}, {3, 97}")],
  ])("changes the expected value and no input: %s %s", (path, before, after) => {
    expect(mutated(path, before)).toBe(inTest(path, after));
  });

  test.each([
    ["t.py", "assert f(1) == 2 or f(1) == 3"],
    ["t.py", "assert f(1) != 2"],
    ["t.py", "assert mock.ANY == f(1)"],
    ["t.py", "with pytest.raises(AssertionError):\n    assert f(1) == 2"],
    ["t.py", '# assert f(1) == 2\ntext = "assert f(1) == 2"'],
    ["t.js", "expect(f(1)).not.toBe(2)"],
    ["t.js", "assert.throws(() => assert.equal(f(1), 2))"],
    ["t.js", "assert.ok(\n  equal(1, 2))"],
    ["t.go", rows("{1, 2}, {3, 4}", "a, b")],
  ])("leaves alone what need not fail: %s %s", (path, text) => {
    expect(mutated(path, text)).toBe(inTest(path, text));
  });

  test.each([
    ["t.py", "assert f(1) == 2", "raise AssertionError; assert f(1) == 2"],
    ["t.js", "expect(f(1)).toBe(2)", 'JSON.parse("reached") || expect(f(1)).toBe(2)'],
    [
      "t.go",
      "if got := F(); got != 2 { t.Fatal() }",
      'func() { panic("reached") }(); if got := F(); got != 2 { t.Fatal() }',
    ],
  ])("puts a tripwire before the assertion: %s %s", (path, before, after) => {
    expect(mutated(path, before, "tripwire")).toBe(inTest(path, after));
  });

  test("any text can be read, and every edit lies inside it", () => {
    const parts = ["assert", "expect", "equal", "if", "toBe", "x", "1", "==", "!=", ..."()[]{},.:;'\"`\\\n #/"];
    const texts = fc.array(fc.constantFrom(...parts), { maxLength: 40 }).map((list) => list.join(""));
    const property = fc.property(fc.constantFrom("py", "ts", "go", "rs", "rb"), texts, (extension, text) => {
      const source = readSource(`t.${extension}`, text);
      return mutantsOf(source).every(({ wrong }) => wrong.start < wrong.end && wrong.end <= text.length);
    });
    expect(() => fc.assert(property, { seed: 1, numRuns: 300 })).not.toThrow();
  });
});

test("build output needs a build, or a source that it is compiled from", () => {
  const text = Buffer.from("export {};\n");
  const plain = buildOf(["package.json", "src/a.ts"], () => '{"scripts": {"test": "node --test"}}');
  const built = buildOf(["package.json", "src/a.ts"], () => '{"scripts": {"build": "tsc --outDir lib"}}');
  const paths = ["src/a.js", "dist/a.js", "lib/a.js", "src/a.local.js"];
  expect(paths.filter((path) => isBuildOutput(path, text, plain))).toEqual(["src/a.js"]);
  expect(paths.filter((path) => isBuildOutput(path, text, built))).toEqual(["src/a.js", "dist/a.js", "lib/a.js"]);
  const packaged = buildOf(["setup.py", "src/pkg/a.py"], () => 'packages = ["src/pkg"]  # like tomllib');
  expect(isBuildOutput("src/pkg/lib/b.py", text, packaged)).toBe(false);
});
