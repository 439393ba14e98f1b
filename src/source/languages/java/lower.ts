import type { Lower } from "../../core/language.ts";
import { numeral, quoted, unescaped } from "../../core/literals.ts";
import { childOfType, field, parts, type Syntax } from "../../core/syntax.ts";
import * as make from "../../core/terms.ts";
import { bind, block, collection, literal, not, operation, type Term } from "../../core/terms.ts";
import { incremented, lowerBraced, lowerTry, ownMethod, stepOf, stepsOf } from "../common/classes.ts";
import { anyOf, asserting, assuming, asValue, skipping } from "../common/forms.ts";
import { lowerClass, lowerMethod } from "./tests.ts";

const CATCHES_FAILURE = /\b(?:Throwable|Error|Assertion\w*Error)\b/;
/** Calls that only write out a table or one of its rows. */
const LISTS = /^(?:(?:List|Set|Stream|IntStream|Arguments)\.of|(?:Arrays\.)?asList|(?:Arguments\.)?arguments)$/;

export function literalOf({ type, text }: Syntax): string | undefined {
  if (type === "string_literal") return quoted(unescaped(text.startsWith('"""') ? dedented(text) : text.slice(1, -1)));
  if (/_(?:integer|point)_literal$/.test(type)) return numeral(text.replace(/l$/i, ""), true);
  return /^(?:character_literal|null_literal|true|false)$/.test(type) ? text : undefined;
}

/** A text block loses the indentation that all of its lines share. */
function dedented(text: string): string {
  const lines = text.slice(3, -3).split(/\r?\n/).slice(1);
  const counted = lines.filter((line, index) => line.trim() || index === lines.length - 1);
  const indent = counted.reduce((least, line) => Math.min(least, line.length - line.trimStart().length), text.length);
  return lines.map((line) => line.slice(indent).trimEnd()).join("\n");
}

export function lower(node: Syntax, down: Lower): Term | undefined {
  const value = literalOf(node);
  if (value !== undefined) return literal(node, value);
  const part = (role: string): Term => down(field(node, role));
  const all = (): Term[] => parts(node).map(down);
  switch (node.type) {
    case "program":
      return block(node, all());
    case "class_declaration":
    case "interface_declaration":
      return lowerClass(node, down);
    case "method_declaration":
      return lowerMethod(node, down);
    case "class_body":
      // The methods of an anonymous class are there for other code to call.
      return collection(node, stepsOf(node, down));
    case "field_access":
      if (field(node, "object")?.type === "this") return part("field");
      return make.member(node, part("object"), field(node, "field")?.text ?? "");
    case "method_invocation":
      return lowerCall(node, down);
    case "object_creation_expression": {
      const body = childOfType(node, "class_body");
      return make.call(node, part("type"), [...parts(field(node, "arguments")), ...(body ? [body] : [])].map(down));
    }
    case "array_creation_expression":
      return field(node, "value") ? part("value") : make.call(node, make.local(node, "array"), all());
    case "array_initializer":
    case "element_value_array_initializer":
      return collection(node, all());
    case "element_value_pair":
      return make.pair(node, part("key"), part("value"));
    case "array_access":
      return operation(node, "[]", all());
    case "instanceof_expression":
      return operation(node, "instanceof", all().slice(0, 2));
    case "update_expression":
      return incremented(node, down);
    case "assert_statement":
      return asserting(node, down(parts(node)[0]));
    case "try_statement":
    case "try_with_resources_statement": {
      const resources = parts(field(node, "resources")).filter((one) => field(one, "value"));
      const opened = resources.map((one) => bind(one, down(field(one, "name")), down(field(one, "value")), "block"));
      return lowerTry(node, opened, (clause) => CATCHES_FAILURE.test(parts(clause)[0]?.text ?? ""), down);
    }
    case "switch_expression":
      return node.parent?.type === "block" ? lowerSwitch(node, down) : asValue(lowerSwitch(node, down));
    default:
      return lowerBraced(node, down);
  }
}

function lowerCall(node: Syntax, down: Lower): Term {
  const [object, method] = [field(node, "object"), field(node, "name")?.text ?? ""];
  const args = parts(field(node, "arguments")).map(down);
  if (LISTS.test(object ? `${object.text}.${method}` : method)) return collection(node, args);
  if (method === "abort" && (!object || object.text === "Assumptions")) return skipping(node);
  const condition = args.find((arg) => make.stringOf(arg) === undefined);
  if (/^assume[A-Z]/.test(method) && condition) {
    if (method === "assumeTrue") return assuming(node, condition);
    return assuming(node, method === "assumeFalse" ? not(condition) : make.call(node, make.name(node, method), args));
  }
  const isOwn = !object || object.type === "this";
  return make.call(node, isOwn ? ownMethod(node, method, args.length) : make.member(node, down(object), method), args);
}

function lowerSwitch(node: Syntax, down: Lower): Term {
  const subject = down(field(node, "condition"));
  const cases = parts(field(node, "body")).map((branch) => {
    const [label, ...steps] = parts(branch);
    const options = parts(label).map((option) => operation(option, "==", [subject, down(option)]));
    return {
      condition: options.length > 0 ? anyOf(branch, options) : null,
      body: block(
        branch,
        steps.flatMap((step) => stepOf(step, down)),
      ),
    };
  });
  return { kind: "block", at: node, steps: [make.branches(node, cases)], isBreakable: true };
}
