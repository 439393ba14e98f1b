import type { Lower } from "../../core/language.ts";
import { numeral, quoted, unescaped } from "../../core/literals.ts";
import { ancestor, childOfType, field, parts, type Syntax } from "../../core/syntax.ts";
import * as make from "../../core/terms.ts";
import { bind, block, collection, literal, local, name, not, operation, type Term } from "../../core/terms.ts";
import { asValue, exit, failing, optional, returning, swallowing } from "../common/forms.ts";
import { isTestFunction, itemsIn } from "./items.ts";
import { lowerMacroRules } from "./macro-rules.ts";
import { lowerMacro } from "./macros.ts";
import { armCondition, matching, targetOf, VARIANT } from "./patterns.ts";
import { group, lowerItems } from "./tests.ts";

export function literalOf({ type, text }: Syntax): string | undefined {
  if (type === "string_literal" || type === "raw_string_literal") {
    const content = text.slice(text.indexOf('"') + 1, text.lastIndexOf('"'));
    const value =
      type === "string_literal"
        ? unescaped(content.replace(/(?<!\\)\\\r?\n\s*/g, ""))
        : content.replaceAll("\r\n", "\n");
    return `${text.startsWith("b") ? "b" : ""}${quoted(value)}`;
  }
  if (type === "integer_literal" || type === "float_literal") return numeral(text, true);
  return /^(?:char_literal|boolean_literal|unit_expression)$/.test(type) ? text.replace(/^\(\s+/, "(") : undefined;
}

export function lower(node: Syntax, down: Lower): Term | undefined {
  const value = literalOf(node);
  if (value === undefined) return lowerValue(node, down) ?? lowerStatement(node, down);
  return literal(node, /^\d/.test(value) ? value.replace(/[iuf](?:\d+|size)$/, "") : value);
}

function lowerValue(node: Syntax, down: Lower): Term | undefined {
  const part = (role: string): Term => down(field(node, role));
  const all = (): Term[] => parts(node).map((child) => asValue(down(child)));
  switch (node.type) {
    case "identifier":
      return node.text === "None" ? literal(node, "None") : undefined;
    case "self":
      return local(node);
    case "scoped_identifier":
    case "scoped_type_identifier":
      return make.member(node, part("path"), field(node, "name")?.text ?? "");
    case "field_expression":
      return make.member(node, part("value"), field(node, "field")?.text ?? "");
    case "call_expression":
      return lowerCall(node, down);
    case "try_expression":
      return make.call(node, local(node, "unwrap"), all());
    case "macro_invocation":
      return lowerMacro(node, down);
    case "reference_expression":
      return childOfType(node, "mutable_specifier") && field(node, "value")?.type === "identifier"
        ? operation(node, "&", [part("value")])
        : part("value");
    case "unary_expression":
      return node.text.startsWith("*") ? all()[0] : operation(node, node.text.charAt(0), all());
    case "index_expression":
      return operation(node, "[]", all());
    case "array_expression":
    case "tuple_expression":
      return field(node, "length") ? undefined : collection(node, all());
    case "struct_expression": {
      const entries = parts(field(node, "body")).map(down);
      const type = field(node, "name")?.text;
      // A struct that the tests declare themselves is a row of a table.
      const isRow = ancestor(
        node,
        (above) =>
          above.parent !== null &&
          above.children.some((one) => one.type === "struct_item" && field(one, "name")?.text === type),
      );
      return isRow ? collection(node, entries) : make.call(node, part("name"), entries);
    }
    case "field_initializer":
    case "shorthand_field_initializer":
      return make.pair(node, name(parts(node)[0] ?? node), asValue(down(parts(node).at(-1))));
    case "closure_expression": {
      const params = field(node, "parameters")?.children.filter((child) => child.isNamed || child.type === "_") ?? [];
      return make.lambda(
        node,
        params.map((param) => targetOf(field(param, "pattern") ?? param)),
        returning(part("body")),
      );
    }
    case "async_block":
      return asValue(down(parts(node).at(-1)));
    case "let_condition":
      return matching(part("value"), field(node, "pattern") ?? node, down);
    case "let_chain":
      return operation(node, "&&", all());
    default:
      return undefined;
  }
}

function lowerCall(node: Syntax, down: Lower): Term {
  const callee = down(field(node, "function"));
  const args = parts(field(node, "arguments")).map((arg) => asValue(down(arg)));
  if (make.lastName(callee) === "catch_unwind") return make.call(node, callee, args.map(caught));
  if (callee.kind === "name" && VARIANT.test(callee.name)) return operation(node, callee.name, args);
  if (callee.kind !== "member" || callee.at.type !== "field_expression") return make.call(node, callee, args);
  const { object, name: method } = callee;
  const fails = operation(node, "fails", [object]);
  if (method === "unwrap" || (method === "expect" && args.length === 1))
    return make.call(node, local(node, "unwrap"), [object]);
  if (method === "unwrap_err" || method === "expect_err") return make.call(node, local(node, "unwrap_err"), [object]);
  if (method === "is_ok" || method === "is_err") return method === "is_ok" ? not(fails) : fails;
  if (method === "is_some" || method === "is_none")
    return operation(node, method === "is_none" ? "==" : "!=", [object, literal(node, "None")]);
  return make.call(node, callee, args);
}

/** A closure whose panic is caught, alone or in `AssertUnwindSafe(…)`. */
function caught(term: Term): Term {
  if (term.kind === "call") return { ...term, args: term.args.map(caught) };
  return term.kind === "function" ? { ...term, body: swallowing(term.body) } : term;
}

function lowerStatement(node: Syntax, down: Lower): Term | undefined {
  const part = (role: string): Term => down(field(node, role));
  switch (node.type) {
    case "source_file":
      return group(node, undefined, node, [], down, false);
    case "block":
      return block(node, lowerItems(node, down));
    case "macro_definition":
      return lowerMacroRules(node, down);
    case "const_item":
    case "static_item":
      return bind(node, part("name"), optional(field(node, "value"), down), "block");
    case "let_declaration":
      return lowerLet(node, down);
    case "assignment_expression":
      return bind(node, part("left"), asValue(part("right")), null);
    case "compound_assignment_expr":
      return bind(node, part("left"), operation(node, "updated", [part("left"), part("right")]), null);
    case "if_expression": {
      const condition = field(node, "condition");
      const pattern = field(condition, "pattern");
      const yes = pattern
        ? withPattern(pattern, down(field(condition, "value")), part("consequence"))
        : part("consequence");
      return { kind: "if", at: node, condition: down(condition), yes, no: optional(field(node, "alternative"), down) };
    }
    case "match_expression": {
      const subject = name(node, "#matched");
      const arms = parts(field(node, "body")).map((arm) => {
        const condition = armCondition(subject, arm, down);
        const body = withPattern(field(arm, "pattern")?.children[0] ?? arm, subject, down(field(arm, "value")));
        return { condition: condition.kind === "literal" ? null : condition, body };
      });
      return block(node, [bind(node, subject, part("value"), "block"), make.branches(node, arms)]);
    }
    case "for_expression":
    case "while_expression":
    case "loop_expression": {
      const pattern = field(node, "pattern");
      const source = down(field(node, "value") ?? field(node, "condition"));
      return {
        kind: "loop",
        at: node,
        key: null,
        target: pattern ? targetOf(pattern) : null,
        source,
        body: part("body"),
      };
    }
    case "return_expression":
      return /^return\s+Err\b/.test(node.text) && isInTest(node)
        ? failing(node)
        : exit(node, "function", optional(parts(node)[0], down));
    case "break_expression":
    case "continue_expression":
      return exit(node, "loop");
    default:
      return undefined;
  }
}

function lowerLet(node: Syntax, down: Lower): Term {
  const [pattern = node, given, otherwise] = [field(node, "pattern"), field(node, "value"), field(node, "alternative")];
  const target = targetOf(pattern);
  const value = given ? asValue(down(given)) : null;
  const steps = [bind(node, target, value, "block")];
  // Any method may change a `mut` variable.
  if (childOfType(node, "mutable_specifier")) steps.push(operation(node, "&", [target]));
  if (value && otherwise)
    steps.unshift({
      kind: "if",
      at: node,
      condition: not(matching(value, pattern, down)),
      yes: down(otherwise),
      no: null,
    });
  return steps.length === 1 && steps[0] ? steps[0] : operation(node, "let", steps);
}

function withPattern(pattern: Syntax, value: Term, body: Term): Term {
  return block(body.at, [bind(pattern, targetOf(pattern), value, "block"), body]);
}

function isInTest(node: Syntax): boolean {
  const owner = ancestor(node, ({ type }) => /^(?:function_item|closure_expression|async_block)$/.test(type));
  return itemsIn(owner?.parent ?? undefined).some((item) => item.node === owner && isTestFunction(item));
}
