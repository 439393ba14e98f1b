import type { Lower } from "../../core/language.ts";
import { childOfType, descendants, field, parts, type Syntax } from "../../core/syntax.ts";
import * as make from "../../core/terms.ts";
import { block, collection, name, operation, type Term, type TermOf } from "../../core/terms.ts";
import { asserting, asValue, failing } from "../common/forms.ts";
import { argumentsOf, expansionOf, macroName } from "./fragments.ts";
import { calleeOf, definitionOf } from "./macro-rules.ts";
import { armCondition } from "./patterns.ts";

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
  return make.call(node, calleeOf(node, args.length), args);
}

/** `case!(name, …)` among the items of a module, where the macro declares a test. */
export function lowerMacroTest(node: Syntax, down: Lower): TermOf<"test"> | undefined {
  const word = macroName(node);
  const [titleAt, ...rest] = argumentsOf(childOfType(node, "token_tree")) ?? [];
  const isOwn = definitionOf(node)?.text.includes("test]") ?? false;
  const isTest = isOwn || /test/.test(word);
  if (titleAt?.type !== "identifier" || !isTest) return undefined;
  const closure = rest.find(({ type }) => type === "closure_expression");
  const params = parts(field(closure, "parameters")).map((param) => name(field(param, "pattern") ?? param));
  const args = [make.local(titleAt, "name"), ...rest.map(down)];
  const called = make.call(node, calleeOf(node, args.length), args);
  const body = make.lambda(node, params, closure && !isOwn ? down(field(closure, "body")) : block(node, [called]));
  return { kind: "test", at: node, role: "test", title: titleAt.text, titleAt, body, state: "runs" };
}
