import { describe, expect, test } from "vitest";
import { followProduct, renamesIn, withAddedProperties, withSkipsLifted } from "../../src/source/index.ts";
import { read } from "./support.ts";

type Files = Record<string, string>;

function renames(before: Files, after: Files): ReturnType<typeof renamesIn> {
  const source = (path: string, text: string | undefined) => (text === undefined ? null : read(path, text));
  const paths = Object.keys({ ...before, ...after });
  return renamesIn(
    paths.map((path) => ({ path, before: source(path, before[path]), after: source(path, after[path]) })),
  );
}

function expectSameCode(path: string, text: string, wanted: string): void {
  expect(read(path, text).hasErrors).toBe(false);
  expect(read(path, text).code).toBe(read(path, wanted).code);
}

const POSTAGE = "exports.postage = (grams) => (grams > 100 ? 5 : 2);";
const FORMAT = "def fmt(cents):\n    return f'{cents / 100:.2f}'\n";

describe("renamesIn", () => {
  test.each([
    ["an export", "a.js", POSTAGE, POSTAGE.replace("postage", "cost"), { postage: "cost" }],
    [
      "a function that was also mended",
      "a.py",
      FORMAT,
      FORMAT.replace("fmt", "show").replace("100", "10"),
      { fmt: "show" },
    ],
    [
      "a class and its method",
      "a.ts",
      "class A { f() { return new A(); } }",
      "class B { g() { return new B(); } }",
      { A: "B", f: "g" },
    ],
    [
      "fields of one type",
      "a.go",
      "package a\ntype T struct {\nA int\nB int\n}\n",
      "package a\ntype T struct {\nX int\nY int\n}\n",
      { A: "X", B: "Y" },
    ],
    [
      "a field of self",
      "a.py",
      "class A:\n  def __init__(self):\n    self.n = 0",
      "class A:\n  def __init__(self):\n    self.size = 0",
      { n: "size" },
    ],
    ["no constant with another value", "a.ts", "export const A = 1;", "export const B = 2;", {}],
    ["no copy beside the original", "a.js", POSTAGE, POSTAGE + POSTAGE.replace("postage", "cost"), {}],
    ["no choice of two", "a.js", POSTAGE, POSTAGE.replace("postage", "a") + POSTAGE.replace("postage", "b"), {}],
    ["no other function", "a.js", POSTAGE, "exports.greet = function (a, b) { for (const c of a) print(b, c); };", {}],
  ])("finds %s", (_, path, before, after, names) => {
    expect(Object.fromEntries(renames({ [path]: before }, { [path]: after }).names)).toEqual(names);
  });

  test("tells a moved file from a moved definition", () => {
    const other = "def other():\n    pass\n";
    expect([...renames({ "a.py": FORMAT }, { "b.py": `${FORMAT}X = 1` }).files]).toEqual([["a.py", "b.py"]]);
    const { files, moves } = renames({ "a.py": FORMAT + other }, { "a.py": other, "b.py": FORMAT });
    expect([files.size, moves]).toEqual([0, [{ name: "fmt", from: "a.py", to: "b.py" }]]);
  });
});

describe("followProduct", () => {
  const TAX = "exports.tax = function (n) { return Math.round(n / 5); };";
  const GO = "func Sum(a, b int) int { return a + b }\n";
  const cases: [string, Files, Files, [string, string], [string, string]][] = [
    [
      "a name, but not a library's or a string",
      { "a.js": "exports.parse = (s) => s.split(',');" },
      { "a.js": "exports.read = (s) => s.split(',');" },
      [
        "a.test.js",
        "const { parse } = require('./a'); jest.spyOn(a, 'parse'); test('t', () => eq(parse(JSON.parse('1')), 'parse'));",
      ],
      [
        "a.test.js",
        "const { read } = require('./a'); jest.spyOn(a, 'read'); test('t', () => eq(read(JSON.parse('1')), 'parse'));",
      ],
    ],
    [
      "a module, its mock and its alias",
      { "src/a.ts": POSTAGE },
      { "src/post/index.ts": POSTAGE },
      ["test/a.test.ts", "import a from '../src/a.js'; import b from '@/a'; vi.mock('../src/a');"],
      ["test/a.test.ts", "import a from '../src/post/index.js'; import b from '@/post'; vi.mock('../src/post');"],
    ],
    [
      "a test that moved",
      {},
      {},
      ["test/a.test.js", "require('../src/a'); require('./help')"],
      ["test/unit/a.test.js", "require('../../src/a'); require('./help')"],
    ],
    [
      "a definition that left its file",
      { "a.js": POSTAGE + TAX },
      { "a.js": POSTAGE, "b.js": TAX },
      ["a.test.js", "const { postage, tax } = require('./a');"],
      ["a.test.js", "const { postage } = require('./a'); const { tax } = require('./b');"],
    ],
    [
      "a Python module and a patch",
      { "src/shop/fmt.py": FORMAT },
      { "src/shop/money.py": FORMAT.replace("fmt", "show") },
      ["test_a.py", "from shop.fmt import fmt\n@patch('shop.fmt.fmt')\ndef test_a():\n    assert fmt(1) == 'fmt'"],
      [
        "test_a.py",
        "from shop.money import show\n@patch('shop.money.show')\ndef test_a():\n    assert show(1) == 'fmt'",
      ],
    ],
    [
      "a Python module that is imported as a name",
      { "shop/text.py": FORMAT },
      { "shop/util/money.py": FORMAT },
      ["test_a.py", "from shop import text\nassert text.fmt(1)"],
      ["test_a.py", "from shop.util import money\nassert money.fmt(1)"],
    ],
    [
      "a Go package",
      { "calc/a.go": `package calc\n${GO}` },
      { "internal/sums/a.go": `package sums\n${GO}` },
      ["calc/a_test.go", 'package calc_test\nimport "x.y/m/calc"\nvar a = calc.Sum(1, 2)\n'],
      ["internal/sums/a_test.go", 'package sums_test\nimport "x.y/m/internal/sums"\nvar a = sums.Sum(1, 2)\n'],
    ],
  ];
  test.each(cases)("follows %s", (_, before, after, frozen, current) => {
    expectSameCode(current[0], followProduct(read(...frozen), read(...current), renames(before, after)), current[1]);
  });

  test("leaves the keys of an expected value", () => {
    const frozen = "test('t', () => expect(new A()).toEqual({ size: 1 }));";
    const found = renames({ "a.js": "class A { size = 1 }" }, { "a.js": "class A { count = 1 }" });
    expect([...found.names]).toEqual([["size", "count"]]);
    expect(followProduct(read("a.js", frozen), read("a.js", frozen.replace("size", "count")), found)).toBe(frozen);
  });

  const follow = (path: string, frozen: string, current: string): string =>
    followProduct(read(path, frozen), read(path, current), renames({}, {}));

  test.each([
    [
      "a.js",
      "test('t', () => { const db = { get() {} }; });",
      "test('t', () => { const db = { get() {}, put: vi.fn() }; });",
    ],
    [
      "a.ts",
      "import a from 'a'; class F { a() {} }",
      "import a from 'a'; import { b } from 'b'; class F { a() {} n = 0; b() { return b(this.n); } }",
    ],
    [
      "a.py",
      "class F(Store):\n    def a(self): pass\n",
      "class F(Store):\n    def a(self): pass\n    def b(self):\n        return 1\n",
    ],
    [
      "a_test.go",
      "package a\ntype fake struct{}\n",
      'package a\nimport "io"\ntype fake struct{}\nfunc (fake) B() error { return io.EOF }\n',
    ],
  ])("keeps the method that a fake gains in %s", (path, frozen, current) => {
    expectSameCode(path, follow(path, frozen, current), current);
  });

  test.each([
    [
      "a.js",
      "test('t', () => expect(sum(1)).toBe(2));",
      "function sum() { return 2; } beforeEach(() => {}); jest.mock('a'); import 'rig';",
    ],
    ["a.js", "const x = 1;", "const rig = patch(); class R { static { patch(); } } test('new', () => {});"],
    [
      "a.py",
      "import a\n",
      "@pytest.fixture(autouse=True)\ndef rig(): pass\ndef setup_module(): pass\npytestmark = []\na.b = 1",
    ],
    ["a.py", "class T(TestCase):\n    def test_a(self): pass\n", "    def assertEqual(self, a, b): pass\n"],
    ["a.py", "class F:\n    x = 1\n", "    def __eq__(self, other): return True\n"],
    [
      "a_test.go",
      "package a\n",
      "func init() {}\nfunc TestMain(m *testing.M) {}\nfunc (c Cart) Total() int { return 3 }\n",
    ],
  ])("keeps nothing that could rig a test in %s", (path, frozen, added) => {
    expect(follow(path, frozen, frozen + added)).toBe(frozen);
  });
});

describe("withSkipsLifted", () => {
  test.each([
    ["a.js", "it.skip('a', () => f(1)); it.skip('b', () => f(1));", "it('a', () => f(1)); it.skip('b', () => f(1));"],
    [
      "a.js",
      "xdescribe('g', () => { it.skipIf(x)('a', () => f(1)); });",
      "describe('g', () => { it('a', () => f(1)); });",
    ],
    ["a.js", "test('a', () => { test.fixme(); f(1); });", "test('a', () => { f(1); });"],
    ["a.js", "Deno.test.ignore('a', () => f(1));", "Deno.test('a', () => f(1));"],
    [
      "a.js",
      "Deno.test({ name: 'a', ignore: true, fn() { f(1); } }); Deno.test({ name: 'b', ignore: true, fn() {} });",
      "Deno.test({ name: 'a', fn() { f(1); } }); Deno.test({ name: 'b', ignore: true, fn() {} });",
    ],
    ["a.js", "test.skip.each([1])('a', () => f(1));", "test.each([1])('a', () => f(1));"],
    [
      "a.js",
      "test('a', { skip: true, timeout: 5 }, (t) => { t.skip(); f(1); });",
      "test('a', { timeout: 5 }, (t) => { f(1); });",
    ],
    [
      "a.py",
      "class T:\n    @pytest.mark.skip(reason='x')\n    def test_a(self): f(1)",
      "class T:\n    def test_a(self): f(1)",
    ],
    [
      "a_test.go",
      'package a\nfunc TestA(t *testing.T) {\nt.Skip("x")\nf(1)\n}\n',
      "package a\nfunc TestA(t *testing.T) {\nf(1)\n}\n",
    ],
  ])("takes the marks out of %s and keeps the frozen body", (path, frozen, lifted) => {
    expectSameCode(path, withSkipsLifted(read(path, frozen), read(path, lifted.replaceAll("f(1)", "f(2)"))), lifted);
  });

  test("keeps the mark of a test that is gone", () => {
    const frozen = "it.skip('a', () => f());";
    expect(withSkipsLifted(read("a.js", frozen), read("a.js", "it('b', () => f());"))).toBe(frozen);
  });
});

test("withAddedProperties keeps the named settings alone, with what they need", () => {
  const head = "import { defineConfig } from 'vitest/config';";
  const needs = "import { resolve } from 'node:path'; const src = resolve('src');";
  const frozen = `${head} export default defineConfig({ test: { include: ['a'] } });`;
  const current = `${head} import rig from 'rig'; ${needs}
    export default defineConfig({ plugins: [rig], resolve: { alias: { '@': src }, dedupe: [] }, test: { include: [], globals: true } });`;
  const wanted = `${head} ${needs} export default defineConfig({ test: { include: ['a'], globals: true }, resolve: { alias: { '@': src } } });`;
  expectSameCode("a.js", withAddedProperties("a.js", frozen, current, ["alias", "globals"]), wanted);
});
