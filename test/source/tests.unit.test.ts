// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings hold JavaScript
import { describe, expect, test } from "vitest";
import { isParsed, readSource } from "../../src/source/index.ts";
import type { TestCase } from "../../src/source/types.ts";
import { read } from "./support.ts";

const WRAPPERS = {
  js: (body: string) => `test("t", async (t) => {\n${body}\n});`,
  ts: (body: string) => `test("t", async (t) => {\n${body}\n});`,
  py: (body: string) => `def test_t(self):\n${body.replace(/^/gm, "    ")}\n`,
  go: (body: string) => `package a\nfunc TestT(t *testing.T) {\n${body}\n}\n`,
};
type Extension = keyof typeof WRAPPERS;

function testsIn(extension: string, text: string): TestCase[] {
  return read(`a.${extension}`, text).tests.filter(({ kind }) => kind === "test");
}

function failable(test: TestCase | undefined): string[] {
  if (!test) throw new Error("No test was found");
  const assertions = test.assertions.filter(({ strength }) => strength !== "none");
  return assertions.map((one) => [one.strength, one.subject, one.relation, ...one.expected].join(" "));
}

function assertionsOf(extension: Extension, body: string): string[] {
  return failable(testsIn(extension, WRAPPERS[extension](body))[0]);
}

describe("assertions", () => {
  test.each<[Extension, string]>([
    ["js", "expect(f(1)).toBe(2)"],
    ["js", "const got = await f(1); assert.strictEqual(got, 2, 'message')"],
    ["js", "assert(2 === f(1))"],
    ["js", "expect(f(1) === 2).toBe(true)"],
    ["js", "await expect(f(1)).resolves.toEqual(2)"],
    ["js", "expect(f(1)).to.deep.equal(2, 'message')"],
    ["js", "f(1).should.equal(2)"],
    ["js", "t.is(f(1), 2)"],
    ["js", "assertEquals(f(1), 2, 'message')"],
    ["js", "await t.step('s', () => assertStrictEquals(f(1), 2))"],
    ["js", "await test.step('s', () => expect(f(1)).toBe(2))"],
    ["js", "t.assert.deepEqual(f(1), 2)"],
    ["js", "if (f(1) !== 2) throw new Error('wrong')"],
    ["js", "for (const [a, b] of [[1, 2]]) expect(f(a)).toBe(b)"],
    ["js", "[{ a: 1, b: 2 }].forEach(({ a, b }) => expect(f(a)).toBe(b))"],
    ["js", "const same = (...args) => assert.equal(args[0], args[1]); same(f(1), 2)"],
    ["js", "try { expect(f(1)).toBe(2) } catch (error) { done(error) }"],
    ["js", "const rows = [[1, 2]]; for (let i = 0; i < rows.length; i++) assert.equal(f(rows[i][0]), rows[i][1])"],
    ["js", "function same(a, b) { if (a === b) return; throw new Error() } same(f(1), 2)"],
    ["py", "sys.exit(0 if f(1) == 2 else 1)"],
    ["ts", "expect(f(1)! as number).toBe(0x2)"],
    ["py", "assert f(1) == 2, 'message'"],
    ["py", "self.assertEqual(2, f(1), msg='message')"],
    ["py", "assert f(1) == pytest.approx(2)"],
    ["py", "for a, b in {1: 2}.items():\n    with self.subTest(a):\n        self.assertTrue(f(a) == b)"],
    ["py", "if f(1) != 2:\n    pytest.fail('wrong')"],
    ["py", "try:\n    assert f(1) == 2\nexcept KeyError:\n    pass"],
    ["go", 'if got := f(1); got != 2 { t.Errorf("got %d", got) }'],
    ["go", "if !reflect.DeepEqual(f(1), 2) { t.Fail() }"],
    ["go", 'if diff := cmp.Diff(2, f(1)); diff != "" { t.Error(diff) }'],
    ["go", "require.Equal(t, 2, f(1))"],
    [
      "go",
      "type row struct{ a, b int }\nfor _, c := range []row{{1, 2}} { t.Run(c.name, func(t *testing.T) { assert.Equal(t, c.b, f(c.a)) }) }",
    ],
    [
      "go",
      "rows := []struct{ a, b int }{{b: 2, a: 1}}\nfor i := range rows { if f(rows[i].a) != rows[i].b { t.Fatal() } }",
    ],
  ])("%s: %s holds f(1) to 2", (extension, body) => {
    expect(assertionsOf(extension, body)).toEqual(["exact f(1) == 2"]);
  });

  test.each<[Extension, string, string]>([
    ["js", "expect(f()).toBeDefined()", "presence"],
    ["js", "expect(f()).toBeTruthy()", "presence"],
    ["js", "expect(f()).toEqual(expect.anything())", "presence"],
    ["js", "assert.equal(typeof f, 'function')", "presence"],
    ["js", "expect(f()).not.toBe(1)", "partial"],
    ["js", "expect(() => f()).toThrow()", "partial"],
    ["js", "expect(f()).toEqual(expect.objectContaining({ a: 1 }))", "partial"],
    ["js", "try { f(); assert.fail() } catch (e) { assert.match(e.message, /a/) }", "partial"],
    ["js", "expect(() => f()).toThrow('a')", "exact"],
    ["js", "expect(f()).toMatchSnapshot()", "exact"],
    ["js", "expect(spy).toHaveBeenCalledWith(1)", "exact"],
    ["js", "return request(app).get('/').expect(200)", "exact"],
    ["js", "expectTotal(cart(), 3)", "exact"],
    ["js", "expect(isEqual('a', 'a')).toBe(true)", "exact"],
    ["js", "let called = false; f(() => { called = true }); assert.equal(called, false)", "exact"],
    ["js", "const seen = []; f(seen); expect(seen).toEqual([])", "exact"],
    ["js", "const before = c.size; c.add(1); expect(c.size).toBe(before)", "exact"],
    ["js", "const a = make(), b = make(); expect(a.id).toBe(b.id)", "exact"],
    ["ts", "expectTypeOf(f()).toEqualTypeOf<string>()", "exact"],
    ["py", "assert f() is not None", "presence"],
    ["py", "assert isinstance(f(), int)", "presence"],
    ["py", "assert 'a' in f()", "partial"],
    ["py", "assert all(x > 1 for x in f())", "partial"],
    ["py", "assert f() == pytest.approx(2, abs=5)", "partial"],
    ["py", "with pytest.raises(Exception):\n    f()", "partial"],
    ["py", "with self.assertRaises(KeyError):\n    del cache[1]", "exact"],
    ["py", "mock.assert_called_once_with(1)", "exact"],
    ["py", "assert shared() is shared()", "exact"],
    ["go", "if _, err := f(); err != nil { t.Fatal(err) }", "presence"],
    ["go", "if _, err := f(); err == nil { t.Fatal() }", "partial"],
    ["go", "n := 0\nf(&n)\nif n != 0 { t.Fatal() }", "exact"],
    ["go", "sameRows(t, f(), 3)", "exact"],
  ])("%s: %s is %s", (extension, body, strength) => {
    expect([...new Set(assertionsOf(extension, body).map((line) => line.split(" ")[0]))]).toEqual([strength]);
  });

  test.each<[Extension, string]>([
    ["js", "f(); expect(true).toBe(true); assert.ok(1); assert.equal(1 + 1, 2); t.pass()"],
    ["js", "const got = 3; expect(got).toBe(3)"],
    ["js", "const got = f(); expect(got).toBe(got); expect(got.a).toBe(got.a)"],
    ["js", "const want = f(1); expect(f(1)).toBe(want)"],
    ["js", "expect(f()); expect(f()).toBe"],
    ["js", "// expect(f()).toBe(1)"],
    ["js", "return; expect(f()).toBe(1)"],
    ["js", "const on = false; if (on) expect(f()).toBe(1); false && assert(f())"],
    ["js", "try { expect(f()).toBe(1) } catch (e) { console.log(e) }"],
    ["js", "try { expect(f()).toBe(1) } catch (e) {} finally { g() }"],
    ["js", "assert(f() === 1 || true); expect(f().length).toBeGreaterThanOrEqual(0)"],
    ["js", "for (const row of []) expect(f(row)).toBe(1)"],
    ["js", "const check = () => expect(f()).toBe(1)"],
    ["js", "const expect = () => ({ toBe() {} }); expect(f()).toBe(1)"],
    ["js", "const got = f(); if (got === 1) assert.equal(got, 1)"],
    ["js", "await f().then((got) => expect(got).toBe(1)).catch(() => {})"],
    ["py", "f()\nassert True\nself.assertEqual(1, 1)\nassert len([1]) == 1"],
    ["py", "assert (f() == 1, 'message')"],
    ["py", "f() == 1"],
    ["py", "try:\n    assert f() == 1\nexcept AssertionError:\n    pass"],
    ["py", "with contextlib.suppress(Exception):\n    assert f() == 1"],
    ["py", "if True:\n    return\nassert f() == 1"],
    ["go", 'if got := f(); got != 1 { t.Logf("got %d", got) }'],
    ["go", "if got := f(); false && got != 1 { t.Fatal() }"],
    ["go", "if got := f(); got != got { t.Fatal() }"],
    ["go", 't.Run("a", func(t *testing.T) { t.Skip(); assert.Equal(t, 1, f()) })'],
  ])("%s: %s cannot fail", (extension, body) => {
    expect(assertionsOf(extension, body)).toEqual([]);
  });

  test.each([
    [
      "js",
      "const m = test.macro((t, a, b) => t.is(f(a), b)); for (const [a, b] of [[1, 2], [3, 4]]) test(`${a}`, m, a, b);",
    ],
    ["js", "test.each([[1, 2], [3, 4]])('%i', (a, b) => expect(f(a)).toBe(b));"],
    ["js", "test.each`\na | b\n${1} | ${2}\n${3} | ${4}\n`('$a', ({ a, b }) => expect(f(a)).toBe(b));"],
    ["js", "const ROWS = [[1, 2], [3, 4]]; for (const [a, b] of ROWS) it('row ' + a, () => assert.equal(f(a), b));"],
    [
      "js",
      "import { equal as eq } from 'node:assert'; const { f: g } = require('./f'); it('t', () => { eq(g(1), 2); eq(g(3), 4); });",
    ],
    [
      "py",
      "@pytest.mark.parametrize('a, b', [(1, 2), pytest.param(3, 4), pytest.param(5, 6, marks=pytest.mark.skip)])\ndef test_f(a, b):\n    assert f(a) == b",
    ],
    [
      "py",
      "class T(TestCase):\n    def test_f(self):\n        self.same(1, 2)\n        self.same(3, b=4)\n    def same(self, a, b):\n        self.assertEqual(f(a), b)",
    ],
    [
      "go",
      "package a\nfunc TestF(t *testing.T) { same(t, 1, 2); same(t, 3, 4) }\nfunc same(t testing.TB, a, b int) { if f(a) != b { t.Fail() } }\n",
    ],
    [
      "js",
      "class Page { shows(a, b) { assert.equal(f(a), b) } }\nit('t', () => { new Page().shows(1, 2); page.shows(3, 4); });",
    ],
    [
      "py",
      "@pytest.fixture\ndef same():\n    assert ready()\n    def inner(a, b):\n        assert f(a) == b\n    return inner\ndef test_f(same):\n    same(1, 2)\n    same(3, 4)",
    ],
    ["js", "it('t', withDatabase(() => { assert.equal(f(1), 2); assert.equal(f(3), 4); }));"],
    [
      "py",
      "@mark.parametrize('a,b', [(1, 2), (3, 4)])\nclass TestF:\n    def test_f(self, a, b):\n        assert f(a) == b",
    ],
  ])("%s: a table or helper gives each row's assertion: %s", (extension, text) => {
    expect(testsIn(extension, text).map(failable)).toEqual([["exact f(1) == 2", "exact f(3) == 4"]]);
  });

  test("names the calls, inputs and mentions, through a hook", () => {
    const [found] = testsIn(
      "js",
      "let cart; beforeEach(() => { cart = new Cart('a') });\nit('t', () => expect(cart.total(3)).toBe(LIMIT));",
    );
    expect(found?.assertions).toMatchObject([
      { line: 2, calls: ["Cart", "total"], inputs: ['"a"', "3"], expected: ["LIMIT"] },
    ]);
    expect(found?.mentions).toEqual(expect.arrayContaining(["Cart", "total", '"a"', "3", "LIMIT"]));
  });

  test.each([
    [
      "export function same(a, b) { assert.equal(a, b) } export function checkIt(a) { assert.ok(a) }",
      ["exact", "presence"],
    ],
    ["export function same(a, b) {} export function checkIt(a) {}", ["none"]],
  ])("asks the helper file %s", (helper, strengths) => {
    const { tests } = read("a.js", "it('t', () => { same(f(1), 2); checkIt(f(2)); });", [read("help.js", helper)]);
    expect(tests[0]?.assertions.map(({ strength }) => strength)).toEqual(strengths);
  });

  const fixture = (body: string) =>
    `@pytest.fixture\ndef NAME():\n    def inner(a, b):\n        ${body}\n    return inner`;
  test.each([
    ["same", fixture("assert a == b"), "exact"],
    ["assert_same", fixture("pass"), "none"],
    ["assert_same", fixture("library.compare(a, b)"), "exact"],
    ["assert_same", "def NAME(a, b):\n    return a == b", "none"],
    ["assert_same", "def NAME(a, b):\n    if a != b:\n        library.complain()", "exact"],
    ["assert_same", "def NAME(a, b):\n    for one in a:\n        library.compare(one, b)", "exact"],
    ["assert_same", "def NAME(a, b):\n    try:\n        library.compare(a, b)\n    finally:\n        pass", "exact"],
    ["assert_same", "def NAME(a, b):\n    with library.comparing(a, b):\n        pass", "exact"],
  ])("%s goes by what it does: %s", (name, helper, strength) => {
    const helpers = [read("conftest.py", helper.replace("NAME", name))];
    const { tests } = read("a.py", `def test_f(${name}):\n    ${name}(f(1), 2)`, helpers);
    expect(tests[0]?.assertions.map((one) => one.strength)).toEqual([strength]);
  });
});

test("Cypress's matchers are read from their strings", () => {
  const body = 'cy.get("h1").should("have.text", "Hi").and("not.be.empty").click(); cy.contains("Saved")';
  expect(assertionsOf("js", body)).toEqual([
    'exact cy.get("h1") == "Hi"',
    'partial cy.get("h1").length != 0',
    'partial cy contains "Saved"',
  ]);
});

describe("tests", () => {
  test.each([
    ["js", "Deno.test(function a() {}); Deno.test({ name: 'b', ignore: true, fn() {} });", ["a runs", "b skipped"]],
    ["js", "Deno.test('a', { ignore: x }, () => {}); Deno.test.ignore('b', () => {});", ["a conditional", "b skipped"]],
    ["js", "Deno.test('a', async (t) => { await t.step({ name: 'b', fn() {} }); });", ["a runs", "a/b runs"]],
    [
      "js",
      "test('a', () => { test.fail(); }); test('b', () => { test.skip(x, 'why'); });",
      ["a skipped", "b conditional"],
    ],
    ["js", "test.describe('g', () => { test.skip(() => x, 'why'); test('a', () => {}); });", ["g/a conditional"]],
    ["js", "describe('g', () => { it('a', f); it(`b ${x}`, () => {}); });", ["g/a runs", "g/b * runs"]],
    [
      "js",
      "xit('a', () => {}); it.todo('b'); describe.skip('g', () => it('c', () => {}));",
      ["a skipped", "b skipped", "g/c skipped"],
    ],
    ["js", "it.only('a', () => {}); it('b', () => {});", ["a runs", "b skipped"]],
    [
      "js",
      "it.fails('a', () => {}); it.skipIf(isWindows)('b', () => {}); it.skipIf(true)('c', () => {});",
      ["a expected-failure", "b conditional", "c skipped"],
    ],
    [
      "js",
      "test('a', { skip: 'why' }, () => {}); test('b', { skip: false }, () => {}); test('c', (t) => t.skip());",
      ["a skipped", "b runs", "c skipped"],
    ],
    [
      "js",
      "it('a', () => { if (env.CI) return; assert(f()); }); if (false) it('b', () => {});",
      ["a conditional", "b skipped"],
    ],
    ["js", "(ok ? it : it.skip)('a', () => {}); /a/.test('b');", ["a conditional"]],
    ["js", "test('a', async (t) => { await t.test('b', () => {}); });", ["a runs", "a/b runs"]],
    ["py", "pytestmark = pytest.mark.skip\ndef test_a(): pass", ["test_a skipped"]],
    [
      "py",
      "@unittest.skipUnless(X, '')\nclass T:\n    @pytest.mark.xfail\n    def test_a(self): pass\n    def test_b(self): pass",
      ["T/test_a expected-failure", "T/test_b conditional"],
    ],
    [
      "py",
      "def test_a(): pass\ndef test_a(): pytest.importorskip('x')\ndef test_b(): pytest.skip()",
      ["test_a skipped", "test_a runs", "test_b skipped"],
    ],
    [
      "py",
      "try:\n    import x\nexcept ImportError:\n    x = None\n@skipIf(x is None, '')\ndef test_a(): pass",
      ["test_a conditional"],
    ],
    [
      "go",
      "package a\nfunc TestA(t *testing.T) { if testing.Short() { t.Skip() } }\nfunc TestMain(m *testing.M) {}\n",
      ["TestA conditional"],
    ],
    ["go", "//go:build ignore\n\npackage a\nfunc TestA(t *testing.T) {}\n", ["TestA skipped"]],
    [
      "go",
      "package a\nfunc ExampleA() {\n// Output: 1\n}\nfunc ExampleB() {}\n",
      ["ExampleA runs", "ExampleB skipped"],
    ],
  ])("%s: %s", (extension, text, wanted) => {
    expect(testsIn(extension, text).map(({ titles, state }) => `${titles.join("/")} ${state}`)).toEqual(wanted);
  });

  test("a test's code leaves out its title, and the set-up leaves out the tests", () => {
    const [one, other] = ["it('a', () => f(1));", "it('b', () => f(1)); it('c', g);"].map((tests) =>
      read("a.js", `beforeEach(reset); ${tests}`),
    );
    expect(one?.tests[0]?.code).toBe(other?.tests[0]?.code);
    expect(one?.setup).toBe(other?.setup);
  });

  test("a file that asserts at its top level is a script", () => {
    expect(read("check.py", "import a\nassert a.f(1) == 2").tests).toMatchObject([{ kind: "script", titles: [] }]);
  });
});

test("lists definitions and imports", () => {
  const text = "import a from './a'; vi.mock('./b'); exports.f = () => { const x = 1; }; class C { n = 1; m() {} }";
  const { definitions, imports } = read("a.ts", text);
  expect(definitions.map(({ kind, owner, name }) => `${kind} ${owner} ${name}`)).toEqual([
    "function null f",
    "type null C",
    "value C n",
    "function C m",
  ]);
  expect(imports.map(({ start, end }) => text.slice(start, end))).toEqual(["./a", "./b"]);
});

test("a language without a reader is not parsed", () => {
  expect([isParsed("a.ex"), isParsed("a.constructor"), readSource("a.ex", "")]).toEqual([false, false, null]);
});

test.each([
  ["a class", (methods) => `class A { ${methods.join(" ")} }`],
  ["an object", (methods) => `const A = { ${methods.join(", ")} };`],
])("%s whose methods all hand it on is read to the end", (_name, declare) => {
  const methods = Array.from({ length: 30 }, (_, n) => `m${n}() { return make(A, ${n}); }`);
  const text = `${declare(methods)}\nexports.A = A;\nit("t", () => assert.equal(f(1), 2));`;
  expect(testsIn("js", text).map(failable)).toEqual([["exact f(1) == 2"]]);
});
