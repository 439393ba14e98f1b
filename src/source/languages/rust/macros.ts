import type { Lower } from "../../core/language.ts";
import { ancestor, childOfType, descendants, field, parts, type Syntax } from "../../core/syntax.ts";
import * as make from "../../core/terms.ts";
import { block, collection, name, operation, type Term, type TermOf } from "../../core/terms.ts";
import { asserting, asValue, failing, returning } from "../common/forms.ts";
import { argumentsOf, expansionOf, insideOf, macroName, readFragment } from "./fragments.ts";
import { isTestFunction, itemsIn } from "./items.ts";
import { armCondition } from "./patterns.ts";

const CHECKS = /\b(?:assert\w*|panic)!/g;

export function lowerMacro(node: Syntax, down: Lower): Term {
  const word = macroName(node).replace(/^(?:debug|prop)_(?=assert)/, "");
  if (/^(?:panic|unreachable|unimplemented|todo|bail)$/.test(word)) return failing(node);
  const tree = childOfType(node, "token_tree");
  const [code] = (tree && expansionOf(tree)) ?? [];
  const matched = code?.type === "expression_statement" ? parts(code)[0] : code;
  const [arm] = matched?.type === "match_expression" ? parts(field(matched, "body")) : [];
  if (arm) {
    const condition = armCondition(down(field(matched, "value")), arm, down);
    return word.startsWith("assert") ? asserting(node, condition) : condition;
  }
  const tokens = (): Term[] =>
    tree
      ? descendants(tree)
          .filter(({ type }) => /identifier$|_literal$/.test(type))
          .map(down)
      : [];
  const args = argumentsOf(tree)?.map((arg) => asValue(down(arg))) ?? (code ? [asValue(down(code))] : tokens());
  const [first, second] = args;
  if (word === "vec") return childOfType(code, ";") ? operation(node, "repeat", args) : collection(node, args);
  if (code && first && /^(?:assert|ensure)$/.test(word)) return asserting(node, first);
  if (code && first && second && /^assert_(?:str_)?(?:eq|ne)$/.test(word)) {
    return asserting(node, operation(node, word.endsWith("eq") ? "==" : "!=", [first, second]));
  }
  return make.call(node, name(node, `${word}!`), args);
}

/** A `macro_rules!` that asserts or declares a test is read as a function, by the rule that checks the most. */
export function lowerMacroRules(node: Syntax, down: Lower): Term {
  const checksIn = (rule: Syntax): number => rule.text.match(CHECKS)?.length ?? 0;
  const [rule] = parts(node)
    .filter(({ type }) => type === "macro_rule")
    .sort((a, b) => checksIn(b) - checksIn(a));
  const tree = field(rule, "right");
  // `$x` becomes `_x`, and a repetition `$( … ),*` is read once.
  const repetitions = tree ? descendants(tree).filter(({ type }) => type === "token_repetition") : [];
  const marks = repetitions.flatMap(({ start, end, text }) => [
    [start, start + 2],
    [start + text.lastIndexOf(")"), end],
  ]);
  const text = marks.reduce(
    (code, [from = 0, to = 0]) => {
      const offset = tree?.start ?? 0;
      return code.slice(0, from - offset) + " ".repeat(to - from) + code.slice(to - offset);
    },
    tree ? insideOf(tree) : "",
  );
  const body = tree && readFragment(tree, text.replaceAll("$", "_"))?.body;
  if (!rule || !body) return block(node, []);
  const variables = descendants(field(rule, "left") ?? rule).filter(({ type }) => type === "metavariable");
  const params = variables.map((one) => name(one, one.text.replace("$", "_")));
  const test = itemsIn(body).find(isTestFunction);
  const steps = test ? down(field(test.node, "body")) : returning(down(body));
  return { ...make.lambda(node, params, steps), name: `${field(node, "name")?.text}!` };
}

/** `case!(name, …)` among the items of a module, where the macro declares a test. */
export function lowerMacroTest(node: Syntax, down: Lower): TermOf<"test"> | undefined {
  const word = macroName(node);
  const [titleAt, ...rest] = argumentsOf(childOfType(node, "token_tree")) ?? [];
  const declares = (one: Syntax): boolean =>
    one.type === "macro_definition" && field(one, "name")?.text === word && one.text.includes("test]");
  const isTest = /test/.test(word) || ancestor(node, ({ children }) => children.some(declares));
  if (titleAt?.type !== "identifier" || !isTest) return undefined;
  const closure = rest.find(({ type }) => type === "closure_expression");
  const params = parts(field(closure, "parameters")).map((param) => name(field(param, "pattern") ?? param));
  const isOwn = ancestor(node, ({ children }) => children.some(declares)) !== undefined;
  const args = [make.local(titleAt, "name"), ...rest.map(down)];
  const called = make.call(node, name(node, `${word}!`), args);
  const body = make.lambda(node, params, closure && !isOwn ? down(field(closure, "body")) : block(node, [called]));
  return { kind: "test", at: node, role: "test", title: titleAt.text, titleAt, body, state: "runs" };
}
