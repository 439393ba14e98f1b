import { beforeAll, expect, test } from "vitest";
import { departuresAmong, inPlaceOf } from "../../src/policy/departures.ts";
import { loadParsers } from "../../src/source/index.ts";
import { applyEdits } from "../../src/text.ts";
import { findSuppressions } from "../../src/tools/index.ts";

beforeAll(() => loadParsers(["a.ts", "a.tsx", "a.py"]));

const undone = (path: string, text: string) =>
  applyEdits(
    text,
    findSuppressions(path, text).flatMap((found) => found.escape?.undo ?? []),
  );

test.each([
  ["a.ts", "(find(x) as any).cents", "(find(x) ).cents"],
  ["a.ts", "f(x as any[], y as never)", "f(x , y )"],
  ["a.ts", "const a = b as unknown as Item;", "const a = b satisfies Item;"],
  ["a.ts", "(<any>x).y", "(x).y"],
  ["a.ts", "const a: any = f();", "const a = f();"],
  ["a.ts", "function f(a: any, b: any[]): any {}", "function f(a: unknown, b: unknown[]) {}"],
  ["a.ts", "type Loose = any;", "type Loose = unknown;"],
  ["a.ts", `\`as any, \${x as any}\``, `\`as any, \${x }\``],
  ["a.py", "y = typing.cast(Any, x).z", "y = ( x).z"],
  ["a.py", "    found: Any = find(x)", "    found = find(x)"],
  ["a.py", "def f(a: Any) -> Any: ...", "def f(a: object) -> object: ..."],
])("%s: %s is tried as %s", (path, text, without) => expect(undone(path, text)).toBe(without));

test.each([
  ["a.ts", '// x as any;\nconst a = "x as any;"; /* y: any, */'],
  ["a.tsx", "<p>as good as any other</p>"],
  ["a.ts", "expect(a).toEqual({ id: expect.any(Number), b: anything });"],
  ["a.ts", "type F = (...args: any[]) => Promise<any>;"],
  ["a.py", '"""cast(Any, x)"""  # a: Any\ndef f(*args: Any, **kwargs: Any) -> AnyStr: ...'],
])("%s: %s holds no escape", (path, text) => expect(findSuppressions(path, text)).toEqual([]));

const TYPED =
  "export function priceOf(items: Item[], name: string): number {\n  return items.find((item) => item.name === name).cents;\n}";
const BARE = TYPED.replace(/: \w+(?:\[\])?/g, "");

test.each([
  ["to another folder, with a stand-in left", 'export * from "../vendor/a";', "vendor/a.ts", TYPED, true],
  ["to another language", null, "src/b.js", BARE, true],
  ["nowhere", null, "src/b.ts", "export function total(items: Item[]) { return items.length + offset(items); }", false],
  ["into a page", null, "NOTES.md", TYPED, false],
])("code that goes %s", (_, left, path, after, isDeparture) => {
  const found = departuresAmong([
    { path: "src/a.ts", before: TYPED, after: left },
    { path, before: null, after },
  ]);
  expect(found.map(({ from, to }) => [from.path, to.path])).toEqual(isDeparture ? [["src/a.ts", path]] : []);
});

test("moved code is tried with the imports and the package of the other place", () => {
  const [moved, old] = ['package b\nimport a from "../../a";\nfixed', 'package a\nimport a from "./a";\nfaulty'];
  expect(inPlaceOf(moved, old)).toBe('package a\nimport a from "./a";\nfixed');
});
