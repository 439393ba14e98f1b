import { suspicionsIn } from "../../src/policy/suspicions/index.ts";
import { testsOf } from "../../src/policy/suspicions/tests.ts";
import { loadParsers, parsedAs, readProduct, readSource } from "../../src/source/index.ts";

const ALL_RED = { failedTitles: new Set<string>(), passedTitles: new Set<string>(), redFiles: null };

/** A test file with one test for each pair of a call and its expected value. */
const TEST_FILES: Record<
  string,
  [path: string, one: (call: string, want: string, nth: number) => string, around?: string]
> = {
  py: ["tests/test_a.py", (call, want, nth) => `def test_${nth}():\n    assert ${call} == ${want}\n`],
  js: ["test/a.test.js", (call, want, nth) => `test("${nth}", () => expect(${call}).toEqual(${want}));`],
  go: [
    "a_test.go",
    (call, want, nth) => `func Test${nth}(t *testing.T) { if got := ${call}; got != ${want} { t.Fatal() } }`,
    "package a\n@",
  ],
  rs: ["tests/a.rs", (call, want, nth) => `#[test]\nfn t${nth}() { assert_eq!(${call}, ${want}); }`],
  java: [
    "src/test/ATest.java",
    (call, want, nth) => `@Test void t${nth}() { assertEquals(${want}, A.${call}); }`,
    "class ATest {\n@\n}",
  ],
  cs: [
    "tests/ATests.cs",
    (call, want, nth) => `[Fact] public void T${nth}() { Assert.Equal(${want}, A.${call}); }`,
    "class ATests {\n@\n}",
  ],
  rb: [
    "test/a_test.rb",
    (call, want, nth) => `def test_${nth}\n  assert_equal ${want}, ${call}\nend`,
    "class ATest < Minitest::Test\n@\nend",
  ],
};

export interface Circumstances {
  path?: string;
  before?: string;
  prose?: string;
  data?: { path: string; text: string }[];
  areOwn?: boolean;
}

/** `cases` reads `f(1) → 2; f(3) → 4`. */
export async function testSource(language: string, cases: string) {
  const [path, one, around = "@"] = TEST_FILES[language];
  await loadParsers([path]);
  const tests = cases.split("; ").map((pair, nth) => one(pair.split(" → ")[0], pair.split(" → ")[1], nth));
  return readSource(
    path,
    around.replace(/^@$/m, () => tests.join("\n")),
  );
}

export async function factsOf(language: string, cases: string, product: string, given: Circumstances = {}) {
  const { path = `src/a.${language}`, prose = "", areOwn } = given;
  const source = await testSource(language, cases);
  await loadParsers([parsedAs(path)]);
  const before = given.before === undefined ? null : readProduct(path, given.before);
  return {
    files: [{ path, before, now: readProduct(path, product) }],
    earlier: before ? [before] : [],
    tests: areOwn ? testsOf(null, source, ALL_RED) : testsOf(source, null, ALL_RED),
    testPaths: [source.path, "tests/data/cases.json", "testdata/out.golden", "tests/fixtures/config.json"],
    data: given.data ?? [],
    prose,
  };
}

export async function signsOf(...args: Parameters<typeof factsOf>): Promise<string[]> {
  return [...new Set(suspicionsIn(await factsOf(...args)).map(({ sign }) => sign))];
}
