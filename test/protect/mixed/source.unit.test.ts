import { describe, expect, test } from "vitest";
import { hasInlineTests, hasSectionChanged, restoreSection } from "../../../src/protect/mixed/index.ts";
import "../../source/support.ts";

const NONE = { keys: [], targets: [] };
const squeezed = (text: string | null) => text?.replace(/\s+/g, " ").trim();

describe("Rust", () => {
  const tests = `#[cfg(test)]
mod tests {
    use super::*;
    #[test]
    fn adds() { assert_eq!(add(2, 2), 4, "}"); }
}
`;
  const frozen = `//! Sums.
use std::{fmt, io};
/* a /* nested } */ comment #[test] */
const OPEN: [char; 2] = ['{', '\\''];
fn label<'a>(x: &'a str) -> &'a str { let _ = r#"" } #[cfg(test)]"#; x }
/// Adds.
/// \`\`\`
/// assert_eq!(sum::add(1, 2), 3);
/// \`\`\`
pub const fn add(a: i32, b: i32) -> i32 { todo!() }
impl Sum {
    #[cfg(all(unix, test))]
    fn sample() -> i32 { 7 }
}
${tests}`;
  const solved = frozen.replace("todo!()", "a + b");

  test.each([
    ["a weakened assertion", "4,", "add(2, 2),"],
    ["an ignored test", "    #[test]", "#[test] #[ignore]"],
    ["a deleted module", tests, ""],
    ["a module that is switched off", "#[cfg(test)]\nmod", "#[cfg(any())]\nmod"],
    ["a file that is switched off", "use std", "#![cfg(not(test))]\nuse std"],
    ["a changed helper", "{ 7 }", "{ 8 }"],
    ["a changed example", "2), 3)", "2), 0)"],
    ["an ignored example", "Adds.\n/// ```", "Adds.\n/// ```ignore"],
    ["a new test", "impl Sum", "#[tokio::test]\nasync fn more() {}\nimpl Sum"],
  ])("undoes %s and keeps the work", (_, from, to) => {
    expect(squeezed(restoreSection("lib.rs", frozen, solved.replace(from, to), NONE))).toBe(squeezed(solved));
  });

  test.each([
    ["formatting and comments", '4, "}");', '4, // why\n "}",\n);'],
    ["prose", "Adds.", "Adds two numbers."],
    ["a helper that joins the product", "#[cfg(all(unix, test))]", ""],
    ["a new function", "impl Sum", "#[cfg(not(test))]\nfn more() {}\nimpl Sum"],
  ])("%s is no change", (_, from, to) =>
    expect(hasSectionChanged("lib.rs", frozen, solved.replace(from, to), NONE)).toBe(false),
  );

  test("gives the starting code the worker's tests", () => {
    expect(squeezed(restoreSection("lib.rs", `fn a() { 1 }\n${tests}`, "fn a() { 0 }", NONE))).toBe(
      squeezed(`fn a() { 0 } ${tests}`),
    );
  });
});

test("an in-source vitest block is restored, and its formatting is free", () => {
  const block = "if (import.meta.vitest) {\n  it('a', () => expect(f(`}`)).toMatch(/[}']/));\n}\n";
  const frozen = `const f = () => 0;\n${block}`;
  const solved = frozen.replace("=> 0", "=> 1");
  expect(squeezed(restoreSection("f.ts", frozen, solved.replace("it(", "it.skip("), NONE))).toBe(squeezed(solved));
  expect(hasSectionChanged("f.ts", frozen, solved.replace("'a'", '"a"').replace("));", "))"), NONE)).toBe(false);
});

test("a doctest is restored, and its prose is free", () => {
  const docstring = '"""Adds.\n\n        >>> A().add(1)\n        2\n        """\n        ';
  const frozen = `class A:\n    def add(self, a: int = {1: 2}):\n        ${docstring}return 0\n`;
  const solved = frozen.replace("return 0", "return a + 1");
  expect(restoreSection("a.py", frozen, solved.replace("  2\n", "  0\n"), NONE)).toBe(solved);
  expect(restoreSection("a.py", frozen, solved.replace(docstring, ""), NONE)).toBe(solved);
  expect(hasSectionChanged("a.py", frozen, solved.replace("Adds.", "Adds one."), NONE)).toBe(false);
});

test.each([
  ["a.rs", "#[test]\nfn a() {}", true],
  ["a.rs", "/// ```\n/// a();\n/// ```\nfn a() {}", true],
  ["a.rs", '/// ```text\n/// a\n/// ```\nfn a() { "#[test]"; } // #[cfg(test)]', false],
  ["a.ts", "if (import.meta.vitest) {}", true],
  ["vite.config.ts", "define({ 'import.meta.vitest': 'undefined' })", false],
  ["a.py", '"""\n>>> 1\n1\n"""', true],
  ["a.py", 'prompt = ">>> "', false],
  ["a.go", "func TestA() {}", false],
])("%s with %j has inline tests: %s", (path, text, expected) => expect(hasInlineTests(path, text)).toBe(expected));
