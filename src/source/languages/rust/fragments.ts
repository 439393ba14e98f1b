import { parse } from "../../core/parser.ts";
import { ancestor, descendants, field, parts, type Syntax } from "../../core/syntax.ts";

const MAX_NESTING = 8;
const nesting = new WeakMap<Syntax, number>();
const expansions = new WeakMap<Syntax, Syntax[] | undefined>();

/**
 * Parses text that the grammar left unread, as the body of a function. `text` stands where `place` starts, between
 * `before` and `after`. The block that comes back has the places of the file, and `place` for a parent.
 */
export function readFragment(
  place: Syntax,
  text: string,
  before = "",
  after = "",
): { body: Syntax; hasErrors: boolean } | undefined {
  const outer = ancestor(place, (node) => nesting.has(node));
  const depth = outer ? (nesting.get(outer) ?? 0) + 1 : 0;
  if (depth > MAX_NESTING) return undefined;
  const head = `fn f(){${before}`;
  const { root, hasErrors } = parse("rust", `${head}${text}\n${after}}`);
  const body = field(parts(root)[0], "body");
  if (!body) return undefined;
  const moved = (offset: number): number => place.start + Math.min(Math.max(offset - head.length, 0), text.length);
  for (const node of descendants(body)) {
    Object.assign(node, { start: moved(node.start), end: moved(node.end), line: node.line + place.line - 1 });
  }
  body.parent = place;
  nesting.set(body, depth);
  return { body, hasErrors };
}

/** The text between the brackets of a token tree, at its own offsets. */
export function insideOf(tree: Syntax): string {
  return ` ${tree.text.slice(1, -1)}`;
}

export function macroName(invocation: Syntax | null): string {
  return field(invocation, "macro")?.text.split("::").at(-1) ?? "";
}

/**
 * The arguments of a macro or attribute as code, where they are code: a list of expressions, a value with the arm
 * that it has to match, or a block of statements and items.
 */
export function expansionOf(tree: Syntax): Syntax[] | undefined {
  if (!expansions.has(tree)) expansions.set(tree, expand(tree));
  return expansions.get(tree);
}

function expand(tree: Syntax): Syntax[] | undefined {
  if (!/^(?:macro_invocation|attribute)$/.test(tree.parent?.type ?? "")) return undefined;
  const text = insideOf(tree);
  const read = (code: string, before = "", after = ""): Syntax[] | undefined => {
    const fragment = readFragment(tree, code, before, after);
    if (!fragment || fragment.hasErrors) return undefined;
    return before ? parts(fragment.body) : [fragment.body];
  };
  const [comma, next] = tree.children.filter(({ type }) => type === ",").map(({ start }) => start - tree.start);
  if (/(?:^|_)matches$/.test(macroName(tree.parent)) && comma) {
    const arm = text.slice(comma + 1, next);
    return read(`${text.slice(0, comma)}{${arm}`, "match", /=>/.test(arm) ? "}" : "=>()}");
  }
  // In `test_case(1 => 2; "name")` and in `assert_snapshot!(x, @"text")`, the marks only set arguments apart.
  const marks = tree.children.filter(
    ({ text }) => text === "@" || (tree.parent?.type === "attribute" && /^(?:=>|;)$/.test(text)),
  );
  const listed = marks.reduce((code, { start, end, text }) => {
    const blank = (text === "@" ? "" : ",").padEnd(end - start);
    return code.slice(0, start - tree.start) + blank + code.slice(end - tree.start);
  }, text);
  // Parameters such as proptest's `x in 0..9` are no Rust, but the tests around them are.
  if (/#\[test\]/.test(text))
    return read(text.replace(/(?<=fn \w{1,200}\s?\()[^{]{0,2000}(?=\)\s*\{)/g, (list) => list.replace(/\S/g, " ")));
  return read(listed, "[", "]") ?? read(text);
}

/** The expressions that a macro or attribute is given. */
export function argumentsOf(tree: Syntax | undefined): Syntax[] | undefined {
  const [list] = (tree && expansionOf(tree)) ?? [];
  return list?.type === "array_expression" ? parts(list) : undefined;
}
