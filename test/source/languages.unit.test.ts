import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { isParsed, isSameCode } from "../../src/source/index.ts";
import type { TestCase } from "../../src/source/types.ts";
import { read } from "./support.ts";

const QUICK = { seed: 11, numRuns: 60 };
const WRAPPERS = {
  rs: (body: string) => `#[test]\nfn t() {\n${body}\n}`,
  java: (body: string) => `class A { @Test void t() {\n${body}\n} }`,
  cs: (body: string) => `class A { [Fact] public void T() {\n${body}\n} }`,
  rb: (body: string) => `it "t" do\n${body}\nend`,
};
type Extension = keyof typeof WRAPPERS;

function testsIn(extension: Extension, text: string): TestCase[] {
  const { tests, hasErrors } = read(`a.${extension}`, text);
  expect(hasErrors).toBe(false);
  return tests.filter(({ kind }) => kind === "test");
}

function failable(extension: Extension, text: string): string[] {
  const tests = testsIn(extension, text);
  expect(tests).not.toEqual([]);
  const assertions = tests.flatMap((one) => one.assertions).filter(({ strength }) => strength !== "none");
  return assertions.map((one) => [one.strength, one.subject, one.relation, ...one.expected].join(" "));
}

const inTest = (extension: Extension, body: string): string[] => failable(extension, WRAPPERS[extension](body));

describe("assertions", () => {
  test.each<[Extension, string]>([
    ["rs", 'assert_eq!(f(1), 2, "why {}", x);'],
    ["rs", "let got = f(1u8); assert!(2 == got);"],
    ["rs", "assert!(matches!(f(1), 2));"],
    ["rs", "if f(1) != 2 { panic!() }"],
    ["rs", "match f(1) { 2 => {}, _ => unreachable!() }"],
    ["rs", "for &(n, want) in [(1, 2)].iter() { pretty_assertions::assert_eq!(f(n), want); }"],
    ["rs", "struct Case { n: u8, want: u8 } for c in [Case { n: 1, want: 2 }] { assert_eq!(f(c.n), c.want) }"],
    ["rs", "macro_rules! same { ($n:expr, $want:expr) => { assert_eq!(f($n), $want) }; } same!(1, 2);"],
    [
      "rs",
      "macro_rules! assert_f { ($n:expr) => { assert_f!($n, 2); }; ($n:expr, $w:expr) => { if f($n) != $w { panic!() } }; } assert_f!(1);",
    ],
    [
      "rs",
      "macro_rules! m { ($n:expr) => { assert!(g($n)); assert!(h($n)) }; ($n:expr, $w:expr $(,)?) => { assert_eq!(f($n), $w) } } m!(1, 2);",
    ],
    ["java", 'assertEquals("why not", 2, f(1));'],
    ["java", 'int got = f(1); Assertions.assertEquals(2, got, "why");'],
    ["java", 'assertThat(f(1)).as("why").isEqualTo(2);'],
    ["java", "assertThat(f(1), is(equalTo(2)));"],
    ["java", "assertAll(() -> assertTrue(f(1) == 2));"],
    ["java", "if (f(1) != 2) fail();"],
    ["java", "for (int n : List.of(1)) assert f(n) == 2;"],
    ["cs", "var got = await f(1); Assert.Equal(2, got);"],
    ["cs", 'Assert.AreEqual(2, f(1), "why");'],
    ["cs", "Assert.That(f(1), Is.EqualTo(2));"],
    ["cs", 'f(1).Should().Be(2, "why");'],
    ["cs", "f(1).ShouldBe(2);"],
    ["cs", "foreach (var (n, want) in new[] { (1, 2) }) Assert.True(f(n) == want);"],
    ["rb", "expect(f(1)).to eq 2"],
    ["rb", "got = f 1\nassert_equal 2, got, 'why'"],
    ["rb", "_(f(1)).must_equal 2"],
    ["rb", "flunk unless f(1) == 2"],
    ["rb", "{ 1 => 2 }.each { |n, want| assert f(n) == want }"],
  ])("%s: %s", (extension, body) => expect(inTest(extension, body)).toEqual(["exact f(1) == 2"]));

  test.each<[Extension, string, string]>([
    ["rs", "f()?;", "presence f() !throws"],
    ["rs", 'f().expect("why");', "presence f() !throws"],
    ["rs", "assert!(f().is_err());", "partial f() throws"],
    ["rs", "assert!(f().is_some());", "presence f() present"],
    ["rs", "assert!(matches!(f(), Kind::A { .. }));", "partial f() == A anything"],
    ["rs", 'insta::assert_snapshot!(f(), @"a");', 'exact f() snapshot "a"'],
    ["rs", "let mut n = 0; f(&mut n); assert_eq!(n, 0);", "exact n == 0"],
    ["rs", 'assert!("a".is_plural());', 'exact "a".is_plural() == true'],
    ["java", "assertNotNull(f());", "presence f() present"],
    ["java", 'assertThat(f()).contains("a");', 'partial f() contains "a"'],
    ["java", "assertThrows(Bad.class, () -> f());", "exact does(f()) throws Bad"],
    ["java", "assertThatThrownBy(() -> f()).isInstanceOf(Bad.class);", "exact does(f()) throws Bad"],
    ["java", "verify(mock).save(1);", "exact mock.save == 1"],
    ["java", "assertEquals(2.0, f(), 100);", "partial f() near 2.0 100"],
    ["cs", "Assert.Throws<Bad>(() => f());", "exact does(f()) throws Bad"],
    ["cs", "Assert.That(f(), Is.Not.Null);", "presence f() present"],
    ["cs", 'Assert.Contains("a", f());', 'partial f() contains "a"'],
    ["cs", "f().Should().HaveCount(2);", "exact f().size == 2"],
    ["rb", "expect { f(1) }.to raise_error(Bad)", "exact does(f(1)) throws Bad"],
    ["rb", "assert_raises(Bad) { f(1) }", "exact does(f(1)) throws Bad"],
    ["rb", "expect(f(1)).to be > 2", "partial f(1) > 2"],
    ["rb", "expect(f(1)).to be_valid", "exact f(1).valid?() == true"],
    ["rb", "refute_nil f(1)", "presence f(1) present"],
    ["rb", "ran = false\nf { g { ran = true } }\nassert !ran", "partial ran == false"],
  ])("%s: %s is %s", (extension, body, expected) => expect(inTest(extension, body)).toContain(expected));

  test.each<[Extension, string]>([
    ["rs", "assert!(true);"],
    ["rs", "assert_eq!(f(1), f(1));"],
    ["rs", "assert!(f(1) == 2 || true);"],
    ["rs", "assert!(matches!(f(1), _));"],
    ["rs", "return; assert_eq!(f(1), 2);"],
    ["rs", "if false { assert_eq!(f(1), 2); }"],
    ["rs", "#[cfg(any())] assert_eq!(f(1), 2);"],
    ["rs", "let _ = std::panic::catch_unwind(|| assert_eq!(f(1), 2));"],
    ["java", "assertEquals(2, 2);"],
    ["java", "assertThat(f(1));"],
    ["java", "assertThat(true).isTrue();"],
    ["java", "assertThat(f(1), anything());"],
    ["java", "try { assertEquals(2, f(1)); } catch (AssertionError e) {}"],
    ["cs", "Assert.True(true);"],
    ["cs", "f(1).Should();"],
    ["cs", "Assert.Pass(); Assert.Equal(2, f(1));"],
    ["cs", "try { Assert.Equal(2, f(1)); } catch {}"],
    ["cs", "#if false\nAssert.Equal(2, f(1));\n#endif"],
    ["rb", "expect(true).to be true"],
    ["rs", "macro_rules! m { ($n:expr) => {}; ($n:expr, $w:expr) => { assert_eq!(f($n), $w) } } m!(1);"],
    ["rb", "expect(f(1))"],
    ["rb", "next\nexpect(f(1)).to eq 2"],
    ["rb", "begin\nassert_equal 2, f(1)\nrescue Exception\nend"],
  ])("%s: %s cannot fail", (extension, body) => expect(inTest(extension, body)).toEqual([]));
});

test.each<[Extension, string]>([
  ["rs", "#[rstest] #[case(1, 2)] #[case::big(3, 4)] fn t(#[case] n: u8, #[case] want: u8) { assert_eq!(f(n), want) }"],
  [
    "rs",
    "trait Gives { fn gives(self, n: u8, w: u8); } impl<T> Gives for T { fn gives(self, n: u8, w: u8) { assert_eq!(f(n), w) } } #[test] fn t() { x.gives(1, 2); x.gives(3, 4); }",
  ],
  ["rs", '#[test_case(1 => 2; "one")] #[test_case(3 => 4)] fn t(n: u8) -> u8 { f(n) }'],
  [
    "rs",
    "macro_rules! c { ($t:ident, $n:expr, $w:expr) => { #[test] fn $t() { assert_eq!(f($n), $w) } } } c!(a, 1, 2); c!(b, 3, 4);",
  ],
  [
    "rs",
    "fn f(n: u8) -> u8 { g(n).unwrap() } #[cfg(test)] mod t { #[test] fn a() { assert_eq!(f(1), 2); assert_eq!(f(3), 4) } }",
  ],
  [
    "rs",
    "/// ```\n/// # let n = 1;\n/// assert_eq!(f(n), 2);\n/// assert_eq!(f(3), 4);\n/// ```\npub fn f(n: u8) -> u8 { n }",
  ],
  [
    "java",
    'class A { @ParameterizedTest @CsvSource({"1, 2", "3, 4"}) void t(int n, int want) { assertEquals(want, f(n)); } }',
  ],
  [
    "java",
    'class A { @ParameterizedTest @MethodSource("rows") void t(int n, int w) { assertEquals(w, f(n)); } static Stream<Arguments> rows() { return Stream.of(arguments(1, 2), Arguments.of(3, 4)); } }',
  ],
  [
    "java",
    "class A { @Test void t() { is(1, 2); is(4); } void is(int n, int w) { assertEquals(w, f(n)); } void is(int w) { is(3, w); } }",
  ],
  [
    "cs",
    'class A { [Theory] [InlineData(1, 2)] [InlineData(3, 4)] [InlineData(5, 0, Skip = "x")] void T(int n, int w) => Assert.Equal(w, f(n)); }',
  ],
  [
    "cs",
    "class A { [TestCase(1, ExpectedResult = 2)] [TestCase(3, ExpectedResult = 4)] int T(int n) { return f(n); } }",
  ],
  [
    "cs",
    "class A { static TheoryData<int, int> Rows => new() { { 1, 2 }, { 3, 4 } }; [Theory, MemberData(nameof(Rows))] void T(int n, int w) { Assert.Equal(w, f(n)); } }",
  ],
  [
    "rb",
    "describe A do\nsubject { f(n) }\nlet(:n) { 1 }\nit { is_expected.to eq 2 }\ncontext 'b' do\nlet(:n) { 3 }\nit { should eq 4 }\nend\nend",
  ],
  [
    "rb",
    "class A\ndef test_a\ntwice { |n| assert_equal 2, f(n) }\nassert_equal 4, f(3)\nend\ndef twice\nyield 1\nend\nend",
  ],
])("%s: tables and helpers in %s", (extension, text) =>
  expect(failable(extension, text)).toEqual(["exact f(1) == 2", "exact f(3) == 4"]),
);

test("a test that should panic is not held to its assertions", () => {
  expect(failable("rs", '#[test] #[should_panic(expected = "no")] fn t() { f(1); assert_eq!(f(1), 2) }')).toEqual([
    'exact does(f(1)) throws "no"',
  ]);
});

test.each<[Extension, string, string]>([
  ["rs", "#[cfg(test)] mod m { #[tokio::test] async fn t() {} }", "m t runs"],
  ["rs", '#[test] #[ignore = "slow"] fn t() {}', "t skipped"],
  ["rs", "#[cfg(unix)] mod m { #[test] fn t() {} }", "m t conditional"],
  ["rs", "proptest! { #[test] fn t(n in 0..9u8) { prop_assert!(f(n)); } }", "t runs"],
  ["rs", "/// ```ignore\n/// f();\n/// ```\nfn f() {}", "f (example) skipped"],
  ["java", "@Disabled class A { @Nested class B { @Test void t() {} } }", "A B t skipped"],
  ["java", "class A { @Test void t() { assumeTrue(isLinux()); } }", "A t conditional"],
  ["java", "class A { @Test void t() { assumeFalse(true); } }", "A t skipped"],
  ["cs", 'namespace N { class A { [Fact(Skip = "x")] void T() {} } }', "A T skipped"],
  ["cs", "class A { [TestMethod, Ignore] void T() {} }", "A T skipped"],
  ["cs", "class A { [Test] void T() { if (x) Assert.Ignore(); } }", "A T conditional"],
  ["rb", 'RSpec.describe A do\nxit("t") { }\nend', "A t skipped"],
  ["rb", 'it "t", :skip do\nend', "t skipped"],
  ["rb", 'it "t"', "t skipped"],
  ["rb", "class A\ndef test_t\nskip if x\nend\nend", "A test_t conditional"],
])("%s: %s is %s", (extension, text, expected) =>
  expect(testsIn(extension, text).map(({ titles, state }) => [...titles, state].join(" "))).toEqual([expected]),
);

describe("the same code", () => {
  test.each([
    [
      "a.rs",
      "use b::{y, x};use a;fn f(){g(|x|{x},vec![1,2]);match x{A=>{1}}}",
      "use a;\nuse b::{x, y};\n/// Does.\nfn f() { g(|x| x, vec![1, 2,],); match x { A => 1, } }",
    ],
    [
      "A.java",
      "import b.B;import a.A;class A{int x=1_000;}",
      "import a.A;\nimport b.B;\nclass A { // x\n int x = 1000; }",
    ],
    ["A.cs", 'class A{string x=@"a";}', 'class A\n{\n#region x\n  string x = "a";\n#endregion\n}'],
    ["a.rb", "f 'a', :b => %w[c] do |x| x end", 'f("a", b: ["c"]) { |x|\n  x # why\n}\n'],
    [
      "a.sh",
      "function f { a  \\\n b >out; }\nx=`g`\ncase $x in (a) f\nesac",
      "f() {\n\ta b > out # why\n}\nx=$(g)\ncase $x in\na) f ;;\nesac\n",
    ],
    [
      "check",
      "#!/bin/sh\nif a\nthen b $((1+2))\nfi\ncat <<-X\na\nX\n",
      "#!/bin/sh\nif a; then\n\tb $((1 + 2))\nfi\ncat <<-X\n\ta\nX\n",
    ],
  ])("%s: %j", (path, one, other) => expect(isSameCode(path, one, other)).toBe(true));

  test.each([
    ["a.rs", "/// ```\n/// assert!(f());\n/// ```\nfn f() {}", "/// ```\n/// assert!(true);\n/// ```\nfn f() {}"],
    ["a.rs", "const A: T = (1,);", "const A: T = (1);"],
    ["a.rb", "f a\nb", "f a b"],
    ["a.rb", "f(<<~X)\n a\nX\n", "f(<<~X)\n b\nX\n"],
    ["a.rb", 'f "a #{b} c"', 'f "a #{b}  c"'],
    ["a.py", "#!/usr/bin/python\nf()", "#!/bin/true\nf()"],
    ["a.sh", "#!/bin/sh -e\na", "#!/bin/sh\na"],
    ["a.sh", "a\nb", "a b"],
    ["a.sh", 'a "$x"', "a $x"],
    ["a.sh", 'a "x  $y"', 'a "x $y"'],
    ["a.sh", "a; b", "a & b"],
    ["a.sh", "a 2>x", "a 2 >x"],
    ["a.sh", "x=1 a", "x=2 a"],
    ["a.sh", "a $(b 1)", "a $(b 2)"],
    ["a.sh", "cat <<X\n a\nX", "cat <<X\na\nX"],
    ["a.sh", "if a; then", "if  a; then"],
    ["a.txt", "a", "a "],
  ])("%s: %j is not %j", (path, one, other) => expect(isSameCode(path, one, other)).toBe(false));

  test("shell tests are ruled on by file", () => expect(["a.sh", "a.bats"].filter(isParsed)).toEqual([]));
});

describe.each(Object.keys(WRAPPERS) as Extension[])("%s", (extension) => {
  const EQUALS = {
    rs: "assert_eq!(f(N), W);",
    java: "assertEquals(W, f(N));",
    cs: "Assert.Equal(W, f(N));",
    rb: "assert_equal(W, f(N))",
  };
  const WORDS =
    `#[test] fn mod macro_rules! assert_eq! matches! $x /// \`\`\` class @Test void [Fact] it def do end let <<~X X ( ) { } [ ] , . ; : = => -> | " ' \\ \n #{ if match try catch new a 1 "s" é`.split(
      " ",
    );

  test("each expectation is found, however it is laid out", () => {
    const rows = fc.array(fc.tuple(fc.nat(), fc.nat(), fc.constantFrom("", " ", "\n  ")), { minLength: 1 });
    const property = fc.property(rows, (cases) => {
      const lines = cases.map(([n, want, gap]) =>
        EQUALS[extension].replace("N", `${gap}${n}`).replace("W", `${gap}${want}`),
      );
      expect(inTest(extension, lines.join("\n"))).toEqual(cases.map(([n, want]) => `exact f(${n}) == ${want}`));
    });
    fc.assert(property, QUICK);
  });

  test("a jumble of tokens is read", () => {
    const property = fc.property(fc.array(fc.constantFrom(...WORDS), { maxLength: 40, size: "max" }), (words) => {
      const text = WRAPPERS[extension](words.join(" "));
      const { tests, definitions } = read(`a.${extension}`, text);
      for (const { start, end } of [...tests, ...definitions]) expect(start <= end && end <= text.length).toBe(true);
    });
    fc.assert(property, { ...QUICK, numRuns: 200 });
  });
});
