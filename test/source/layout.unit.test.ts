import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { read } from "./support.ts";

const QUICK = { seed: 11, numRuns: 100 };
const codeOf = (extension: string, text: string): string => read(`a.${extension}`, text).code;

describe("code", () => {
  test.each([
    ["js", "f('a', \"b'\", [1,],) // c", "f(\"a\", 'b\\'', [1]);"],
    [
      "js",
      "x = a => (a + (1 * 2)); new A; y = { 'k': 0XAB, n: 1.50 }",
      "x = (a) => a + 1 * 2;\nnew A();\ny = { k: 0xab, n: 1.5 };",
    ],
    ["js", "a && (b && c)", "a && b && c"],
    [
      "ts",
      "type A = | 'a' | 'b'; interface B { a: 1, b(): void }",
      'type A = "a" | "b";\ninterface B {\n  a: 1;\n  b(): void;\n}',
    ],
    ["tsx", "x = <a b='c'>d e</a>", 'x = (\n  <a b="c">\n    d\n    e\n  </a>\n);'],
    ["py", "x = 'a' 'b'; y = 1,\nfor (a, b) in z: f(a,)", 'x = "ab"\ny = (1,)\nfor a, b in z:\n    f(a)  # c'],
    [
      "py",
      "from a import (b, c,)\nclass A():\n  ''' d '''\n  x = 0XAB",
      'from a import b, c\nclass A:\n    """d"""\n    x = 0xAB',
    ],
    [
      "go",
      'package a\nimport ("b"; "a")\nfunc f() (int) { if (x) { g(); h(`a`) } }\n',
      'package a\nimport (\n"a"\n"b"\n)\nfunc f() int {\nif x {\ng()\nh("a")\n}\n}\n',
    ],
  ])("%s: %s is only laid out differently", (extension, one, other) => {
    expect(codeOf(extension, one)).toBe(codeOf(extension, other));
  });

  test.each([
    ["js", "(a + b) * c", "a + b * c"],
    ["js", "f('a b')", "f('a  b')"],
    ["js", "function f() { return\n1 }", "function f() { return 1 }"],
    ["js", "x = [1,,]", "x = [1,]"],
    ["js", "if (a); b()", "if (a) b()"],
    ["py", "if a:\n    b()\n    c()", "if a:\n    b()\nc()"],
    ["py", "x = (1,)", "x = (1)"],
    ["py", "x = 1.0", "x = 1"],
    ["py", "x = r'\\n'", "x = '\\n'"],
    ["py", "x = b'a'", "x = 'a'"],
    ["go", "package a\nfunc Example() {\n// Output: 1\n}\n", "package a\nfunc Example() {\n// Output: 2\n}\n"],
    ["go", "//go:build never\n\npackage a\n", "package a\n"],
  ])("%s: %s does not mean %s", (extension, one, other) => {
    expect(codeOf(extension, one)).not.toBe(codeOf(extension, other));
  });

  type Tree = string | [Tree, string, Tree];
  const { tree } = fc.letrec<{ tree: Tree }>((tie) => ({
    tree: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom("a", "1", '"s"', "f(b)"),
      fc.tuple(tie("tree"), fc.constantFrom("+", "-", "*"), tie("tree")),
    ),
  }));
  const plain = (node: Tree): string =>
    typeof node === "string" ? node : `(${plain(node[0])}${node[1]}${plain(node[2])})`;
  const loose = (node: Tree): string =>
    typeof node === "string"
      ? `(${node.replace("b)", "b,\n)")})`
      : `((${loose(node[0])}  ${node[1]}\n ${loose(node[2])}))`;

  test.each([
    ["js", "x = "],
    ["py", "x = "],
    ["go", "package a\nvar x = "],
  ])("%s: two expressions have one code only if they are one tree", (extension, head) => {
    const property = fc.property(tree, tree, (one, other) => {
      const code = codeOf(extension, `${head}${plain(one)}\n`);
      expect(codeOf(extension, `${head}${loose(one)}\n`)).toBe(code);
      expect(codeOf(extension, `${head}${plain(other)}\n`) === code).toBe(plain(one) === plain(other));
    });
    fc.assert(property, QUICK);
  });
});

describe("any input is read", () => {
  const WORDS =
    `test( it.each( describe( expect( assert ) ) ( { } [ ] , . ; : = == => \n \n\t " ' \` \\ $\{ ... * & @ # // def test_a class func TestA(t *testing.T) t.Run( t.Fatal() if else for in range try catch except with return import from a b 1 "s" é 😀`.split(
      " ",
    );

  test.each(["js", "tsx", "py", "go"])("%s: a jumble of tokens", (extension) => {
    const property = fc.property(fc.array(fc.constantFrom(...WORDS), { maxLength: 60, size: "max" }), (words) => {
      const text = words.join(" ");
      const { tests, definitions } = read(`a.${extension}`, text);
      for (const { start, end } of [...tests, ...definitions]) expect(start <= end && end <= text.length).toBe(true);
    });
    fc.assert(property, QUICK);
  });

  test("nesting too deep to follow is an error, not a crash", () => {
    expect(read("a.js", `x = ${"[".repeat(5000)}${"]".repeat(5000)}`).hasErrors).toBe(true);
  });

  test("values and helpers that double at each step stay small", () => {
    const values = Array.from({ length: 200 }, (_, n) => `const v${n + 1} = f(v${n}, v${n});`);
    const helpers = Array.from({ length: 40 }, (_, n) => `function h${n}() { h${n + 1}(); h${n + 1}(); }`);
    const text = `${helpers.join("\n")}\ntest("t", () => { ${values.join("\n")} h0(); expect(v200).toBe(1); });`;
    const [assertion] = read("a.js", text).tests.flatMap(({ assertions }) => assertions);
    expect(assertion).toMatchObject({ strength: "exact", expected: ["1"] });
    expect(assertion?.subject.length).toBeLessThan(1000);
  });
});
