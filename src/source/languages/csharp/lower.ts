import type { Lower } from "../../core/language.ts";
import { numeral, quoted, unescaped } from "../../core/literals.ts";
import { childOfType, field, parts, type Syntax } from "../../core/syntax.ts";
import * as make from "../../core/terms.ts";
import { bind, block, collection, literal, name, not, operation, type Term } from "../../core/terms.ts";
import { incremented, lowerBraced, lowerTry, ownMethod, stepOf } from "../common/classes.ts";
import { anyOf, assuming, exit, optional } from "../common/forms.ts";
import { lowerClass, lowerConditional, lowerMethod } from "./tests.ts";

const CATCHES_FAILURE = /\b(?:Exception|(?:Assert|Xunit)\w*Exception)\b/;
const ASSUMES = /^(?:Skip\.If(?:Not)?|Assert\.Skip(?:When|Unless)|Assume\.That)$/;

export function literalOf({ type, text }: Syntax): string | undefined {
  if (type === "string_literal") return quoted(unescaped(text.replace(/u8$/, "").slice(1, -1)));
  if (type === "verbatim_string_literal")
    return quoted(text.slice(2, -1).replaceAll('""', '"').replaceAll("\r\n", "\n"));
  if (type === "raw_string_literal") {
    const quotes = text.search(/[^"]|$/);
    const lines = text.slice(quotes, -quotes).split(/\r?\n/);
    const indent = lines.at(-1)?.length;
    return quoted((lines.length > 1 ? lines.slice(1, -1).map((line) => line.slice(indent)) : lines).join("\n"));
  }
  if (type === "integer_literal" || type === "real_literal") return numeral(text, true);
  return /^(?:character|null|boolean)_literal$/.test(type) ? text : undefined;
}

export function lower(node: Syntax, down: Lower): Term | undefined {
  const value = literalOf(node);
  if (value !== undefined) return literal(node, value);
  return lowerValue(node, down) ?? lowerStatement(node, down) ?? lowerBraced(node, down);
}

function lowerValue(node: Syntax, down: Lower): Term | undefined {
  const part = (role: string): Term => down(field(node, role));
  const all = (): Term[] => parts(node).map(down);
  switch (node.type) {
    case "string_content":
      return literal(node, quoted(unescaped(node.text)));
    case "interpolated_string_expression":
      return operation(
        node,
        "template",
        parts(node)
          .filter(({ type }) => !type.startsWith("interpolation_"))
          .map(down),
      );
    case "interpolation":
      return down(parts(node)[1]);
    case "generic_name":
      return name(node, node.text.replace(/\s/g, ""));
    case "member_access_expression":
      return field(node, "expression")?.type === "this"
        ? part("name")
        : make.member(node, part("expression"), wordOf(field(node, "name")));
    case "conditional_access_expression": {
      const bound = childOfType(node, "member_binding_expression");
      return bound && make.member(node, part("condition"), wordOf(field(bound, "name")));
    }
    case "invocation_expression":
      return lowerCall(node, down);
    case "argument":
    case "attribute_argument": {
      const [first, second] = parts(node);
      if (first && second) return make.pair(node, name(first), down(second));
      // The callee writes to it.
      if (childOfType(node, "out", "ref")) return operation(node, "&", [down(field(first, "name") ?? first)]);
      return node.type === "argument" ? down(first) : lowerEntry(first, down);
    }
    case "object_creation_expression":
    case "implicit_object_creation_expression": {
      const [args, items] = [childOfType(node, "argument_list"), childOfType(node, "initializer_expression")];
      const type = field(node, "type");
      const isList = items && parts(args).length === 0 && (!type || /^(?:(?:List|TheoryData)\b)/.test(type.text));
      if (isList && !childOfType(items, "assignment_expression")) return down(items);
      return make.call(
        node,
        type ? down(type) : make.local(node, "new"),
        [...parts(args), ...(items ? [items] : [])].map(down),
      );
    }
    case "array_creation_expression":
    case "implicit_array_creation_expression":
      return (
        optional(childOfType(node, "initializer_expression"), down) ?? make.call(node, make.local(node, "array"), all())
      );
    case "initializer_expression":
      return collection(
        node,
        parts(node).map((item) => lowerEntry(item, down)),
      );
    case "tuple_expression":
    case "tuple_pattern":
    case "collection_expression":
    case "element_binding_expression":
      return collection(node, all());
    case "element_access_expression":
      return operation(node, "[]", [part("expression"), ...parts(field(node, "subscript")).map(down)]);
    case "prefix_unary_expression":
    case "postfix_unary_expression": {
      const operator = node.children.find(({ isNamed }) => !isNamed)?.text ?? "";
      if (operator === "++" || operator === "--") return incremented(node, down);
      return node.type.startsWith("prefix") ? operation(node, operator, all()) : all()[0];
    }
    case "is_pattern_expression":
      return lowerPattern(part("expression"), field(node, "pattern") ?? node, down);
    default:
      return undefined;
  }
}

/** A name without its type arguments. */
function wordOf(node: Syntax | undefined): string {
  return (node?.type === "generic_name" ? parts(node)[0] : node)?.text ?? "";
}

function lowerEntry(node: Syntax | undefined, down: Lower): Term {
  const isNamed = node?.type === "assignment_expression";
  return isNamed ? make.pair(node, down(field(node, "left")), down(field(node, "right"))) : down(node);
}

/** Type arguments come last among the arguments, as the entry `<>`. */
function lowerCall(node: Syntax, down: Lower): Term {
  const callee = field(node, "function");
  const args = parts(field(node, "arguments")).map(down);
  const [first] = args;
  if (callee && first && ASSUMES.test(callee.text)) {
    const condition = args.length > 1 && callee.text === "Assume.That" ? operation(node, "that", args) : first;
    return assuming(node, /(?:If|When)$/.test(callee.text) ? not(condition) : condition);
  }
  if (callee?.text === "Assert.Pass") return exit(node, "function");
  if (callee?.text === "nameof" && first) return literal(node, quoted(make.lastName(first)));
  const named = field(callee, "name") ?? callee;
  const types = parts(childOfType(named, "type_argument_list")).map(down);
  const isOwn =
    /^(?:identifier|generic_name)$/.test(callee?.type ?? "") || field(callee, "expression")?.type === "this";
  const generic = types.map((type) => make.pair(type.at, make.local(type.at, "<>"), type));
  return make.call(node, isOwn ? ownMethod(node, wordOf(named), args.length) : down(callee), [...args, ...generic]);
}

function lowerPattern(subject: Term, pattern: Syntax, down: Lower): Term {
  const [inner = pattern] = parts(pattern);
  if (pattern.type === "negated_pattern") return not(lowerPattern(subject, inner, down));
  const isType = pattern.type !== "constant_pattern" || inner.type === "identifier";
  return operation(pattern, isType ? "instanceof" : "==", [subject, down(field(pattern, "type") ?? pattern)]);
}

function lowerStatement(node: Syntax, down: Lower): Term | undefined {
  switch (node.type) {
    case "compilation_unit":
    case "declaration_list":
      return block(node, parts(node).map(down));
    case "namespace_declaration":
      return down(field(node, "body"));
    case "class_declaration":
      return lowerClass(node, down);
    case "method_declaration":
    case "constructor_declaration":
    case "local_function_statement":
      return lowerMethod(node, down);
    case "property_declaration": {
      const value = field(node, "value");
      const given = value?.type === "arrow_expression_clause" ? parts(value)[0] : value;
      return bind(node, down(field(node, "name")), optional(given, down), "block");
    }
    case "arrow_expression_clause":
      return exit(node, "function", down(parts(node)[0]));
    case "preproc_if":
    case "preproc_elif":
      return lowerConditional(node, down);
    case "using_statement":
      return block(
        node,
        parts(node).flatMap((step) => stepOf(step, down)),
      );
    case "try_statement":
      return lowerTry(
        node,
        [],
        (clause) => CATCHES_FAILURE.test(childOfType(clause, "catch_declaration")?.text ?? "Exception"),
        down,
      );
    case "switch_statement": {
      const subject = down(field(node, "value"));
      const cases = parts(field(node, "body")).map((section) => {
        const options = parts(section).filter(({ type }) => type.endsWith("_pattern"));
        const steps = parts(section).filter((step) => !options.includes(step));
        const condition = anyOf(
          section,
          options.map((option) => lowerPattern(subject, option, down)),
        );
        return {
          condition: options.length > 0 ? condition : null,
          body: block(
            section,
            steps.flatMap((step) => stepOf(step, down)),
          ),
        };
      });
      return { kind: "block", at: node, steps: [make.branches(node, cases)], isBreakable: true };
    }
    default:
      return undefined;
  }
}
