import { expect, test } from "vitest";
import { changedCode, withBroken } from "../../src/source/breaking/index.ts";
import type { Way } from "../../src/source/breaking/types.ts";
import { loadParsers } from "../../src/source/index.ts";
import { project } from "../support/project.ts";
import { has } from "../support/toolchain.ts";

/** Runs a program with all its functions but `main` broken in each way. */
async function outputs(path: string, text: string, command: string, ways: Way[]) {
  await loadParsers([path]);
  const functions = changedCode(path, null, text)?.functions.filter(({ name }) => name !== "main") ?? [];
  const repo = project(Object.fromEntries(ways.map((way) => [`${way}/${path}`, withBroken(text, functions, way)])));
  return ways.map((way) => repo.sh(`cd ${way}; ${command}`).trim());
}

test("broken TypeScript compiles under strict rules", async () => {
  const text = `declare const console: { log(...values: unknown[]): void };
class Base { constructor(readonly id: number) {} }
class Box extends Base {
  size = 0;
  constructor() { super(1); this.size = 2; }
  set width(value: number) { this.size = value; }
  *items(): Generator<number> { yield 1; }
}
const pair = <T,>(one: T) => ({ one });
async function later(text: string | null): Promise<string> { if (!text) throw new Error(); return text.trim(); }
function even(n: number): n is 2 { return n % 2 === 0; }
console.log(new Box().size, pair(1), even(2), typeof later("a"));`;
  const tsc = `${process.cwd()}/node_modules/.bin/tsc --strict --noImplicitReturns --allowUnreachableCode false --lib es2020 --target es2020`;
  expect(await outputs("a.ts", text, `${tsc} a.ts && node a.js`, ["blank", "odd", "untrue"])).toEqual([
    "0 undefined undefined object",
    "0 wrong wrong object",
    "2 { one: 1 } false object",
  ]);
});

test.runIf(has("python3"))("broken Python runs", async () => {
  const text = `
class Box:
    size = 0
    def __init__(self): self.size = 2
async def items():
    yield 1
def even(n):
    """Doc."""
    if n < 0:
        raise ValueError
    return n % 2 == 0
twice = lambda n: n * 2
print(Box().size, even(2), even.__doc__, twice(2))`;
  expect(await outputs("a.py", text, "python3 a.py", ["blank", "odd", "untrue"])).toEqual([
    "0 None Doc. None",
    "0 wrong Doc. wrong",
    "2 False Doc. 4",
  ]);
});

test.runIf(has("go"))("broken Go compiles", async () => {
  const text = `package main

import "fmt"

type Cents int
type Box struct{ Size int; hidden bool }

func parse(new string) (Cents, error) { return 5, nil }
func (b Box) grow() (_ *Box, ok bool) { return &b, true }
func first[T any](all []T) []T { return all[:1] }
func index() map[string]int { return nil }
func say() { fmt.Print("said") }
func main() { say(); fmt.Print(parse("")); fmt.Print(Box{}.grow()); fmt.Print(first([]int{1}), index()) }
`;
  expect(await outputs("a.go", text, "go run a.go", ["blank", "odd"])).toEqual([
    "0 <nil><nil> false[] map[]",
    "77 wrong&{77 false} true[77] map[wrong:77]",
  ]);
});

test.runIf(has("rustc"))("broken Rust compiles without a warning", async () => {
  const text = `#![deny(warnings)]
#[derive(Debug)]
struct Own;
fn own() -> Own { Own }
fn parse(text: &str) -> Result<u32, String> { text.parse().map_err(|_| "no".to_string()) }
fn find() -> Option<(bool, &'static str)> { Some((true, "a")) }
fn all() -> Vec<String> { vec!["a".into()] }
fn say() { print!("said"); }
fn main() { say(); print!("{:?}", (own(), parse("5"), find(), all())); }`;
  expect(await outputs("a.rs", text, "rustc a.rs && ./a", ["blank", "odd"])).toEqual([
    "(Own, Ok(0), None, [])",
    '(Own, Err("wrong"), Some((true, "wrong")), ["wrong"])',
  ]);
});

test.runIf(has("javac"))("broken Java compiles", async () => {
  const text = `public class A {
  static long twice(long n) { return n * 2; }
  static String name() { return "a"; }
  static void say() { System.out.print("said"); }
  public static void main(String[] args) { say(); System.out.print(twice(2) + name()); }
}`;
  expect(await outputs("A.java", text, "java A.java", ["blank", "odd"])).toEqual(["0", "77wrong"]);
});

test.each([
  [
    "a.js",
    "function a() { return 1 }\nconst b = () => 2",
    "function a() {\n  // one\n  return 1;\n}\nconst b = () => 3",
    ["b"],
  ],
  ["a.py", "def a():\n    return 1\n", "@cache\ndef a():\n    return 1\ndef stub(): ...\n", ["a"]],
  ["a.rs", "", "fn a() { b() }\n#[cfg(test)]\nmod tests { fn helper() { a() } }", ["a"]],
])("the changed functions of %s", async (path, before, after, names) => {
  await loadParsers([path]);
  expect(changedCode(path, before, after)?.functions.map(({ name }) => name)).toEqual(names);
});
