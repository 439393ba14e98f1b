import type { Lower } from "../../core/language.ts";
import { numeral, oneLine } from "../../core/literals.ts";
import { childOfType, field, fields, parts, type Syntax } from "../../core/syntax.ts";
import * as make from "../../core/terms.ts";
import { bind, block, collection, lastName, literal, name, not, operation, type Term } from "../../core/terms.ts";
import { EXPECTS_ERROR } from "./assertions.ts";
import { piecesOf, SEQUENCE } from "./layout.ts";
import { lowerDefinition, marksOf } from "./tests.ts";

const OPERATORS: Record<string, string> = { and: "&&", or: "||" };
const CATCHES_ALL = /\b(?:Exception|BaseException|AssertionError)\b/;
export function lowerValue(node: Syntax, down: Lower): Term | undefined {
  const part = (role: string): Term => down(field(node, role));
  const all = (): Term[] => parts(node).map(down);
  if (SEQUENCE.test(node.type)) return collection(node, all());
  switch (node.type) {
    case "string":
    case "concatenated_string": {
      const terms = piecesOf(node).map((piece) => (typeof piece === "string" ? literal(node, piece) : down(piece)));
      return terms.length === 1 && terms[0]?.kind === "literal" ? terms[0] : operation(node, "template", terms);
    }
    case "integer":
    case "float":
      return literal(node, numeral(node.text, true));
    case "true":
    case "false":
    case "none":
    case "ellipsis":
      return literal(node, node.text);
    case "identifier":
      return node.text === "self" || node.text === "cls" ? make.local(node, "self") : name(node);
    case "attribute":
      return make.member(node, part("object"), field(node, "attribute")?.text ?? "");
    case "subscript":
      return operation(node, "[]", all());
    case "call": {
      const given = field(node, "arguments");
      return make.call(
        node,
        part("function"),
        given?.type === "argument_list" ? parts(given).map(down) : [down(given)],
      );
    }
    case "list":
    case "set":
    case "dictionary":
    case "list_pattern":
      return collection(node, all());
    case "pair":
      return make.pair(
        node,
        field(node, "key")?.type === "identifier" ? operation(node, "key", [part("key")]) : part("key"),
        part("value"),
      );
    case "keyword_argument":
      return make.pair(node, part("name"), part("value"));
    case "list_splat":
    case "dictionary_splat":
    case "list_splat_pattern":
    case "dictionary_splat_pattern":
      return operation(node, "...", all());
    case "not_operator":
      return operation(node, "!", all());
    case "boolean_operator":
      return operation(node, OPERATORS[field(node, "operator")?.text ?? ""] ?? "", all());
    case "conditional_expression": {
      const [yes, condition, no] = all();
      return yes && condition && no && operation(node, "?", [condition, yes, no]);
    }
    case "comparison_operator":
      return lowerComparison(node, all());
    case "list_comprehension":
    case "set_comprehension":
    case "generator_expression": {
      const clause = childOfType(node, "for_in_clause");
      const item = bind(
        node,
        down(field(clause, "left")),
        operation(node, "#each", [down(field(clause, "right"))]),
        "block",
      );
      const rest = parts(node).filter((child) => child !== clause);
      return operation(node, "for", [item, ...rest.reverse().map(down)]);
    }
    case "lambda":
      return make.lambda(node, parts(field(node, "parameters")).map(down), {
        kind: "exit",
        at: node,
        from: "function",
        value: part("body"),
      });
    case "default_parameter":
    case "typed_default_parameter":
    case "named_expression":
      return bind(node, part("name"), part("value"), "function");
    default:
      return undefined;
  }
}

function lowerComparison(node: Syntax, operands: Term[]): Term | undefined {
  const operators = node.children.filter((child) => child.field === "operators").map(({ text }) => oneLine(text));
  const steps = operators.map((operator, index) => {
    const sides = operands.slice(index, index + 2);
    const plain = operation(node, operator.replace(/ ?not ?/, ""), sides);
    return operator.includes("not") ? not(plain) : plain;
  });
  return steps.length === 1 ? steps[0] : operation(node, "&&", steps);
}

export function lowerStatement(node: Syntax, down: Lower): Term | undefined {
  const part = (role: string): Term => down(field(node, role));
  const optional = (child: Syntax | undefined): Term | null => (child ? down(child) : null);
  switch (node.type) {
    case "module":
      return {
        kind: "test",
        at: node,
        role: "group",
        title: null,
        ...marksOf(node, [], down),
        body: make.lambda(node, [], block(node, parts(node).map(down))),
      };
    case "block":
      return block(node, parts(node).map(down));
    case "decorated_definition":
      return lowerDefinition(field(node, "definition") ?? node, node, down);
    case "function_definition":
    case "class_definition":
      return lowerDefinition(node, node, down);
    case "import_from_statement":
      return block(
        node,
        fields(node, "name")
          .filter((item) => field(item, "alias"))
          .map((item) => bind(item, down(field(item, "alias")), name(item, field(item, "name")?.text), "function")),
      );
    case "assignment": {
      const [target, value] = [part("left"), optional(field(node, "right"))];
      const plain = bind(node, target, value, "function");
      if (node.parent?.parent?.parent?.type !== "class_definition" || target.kind !== "name") return plain;
      return block(node, [plain, bind(node, make.member(node, make.local(node, "self"), target.name), target, null)]);
    }
    case "augmented_assignment":
      return bind(node, part("left"), operation(node, "updated", [part("left"), part("right")]), "function");
    case "assert_statement":
      return make.call(node, name(node, "assert"), parts(node).slice(0, 1).map(down));
    case "if_statement":
      return make.branches(
        node,
        [node, ...fields(node, "alternative")].map((branch) => ({
          condition: optional(field(branch, "condition")),
          body: down(field(branch, "consequence") ?? field(branch, "body")),
        })),
      );
    case "for_statement":
    case "while_statement": {
      const source = down(field(node, "right") ?? field(node, "condition"));
      const loop: Term = {
        kind: "loop",
        at: node,
        key: null,
        target: optional(field(node, "left")),
        source,
        body: part("body"),
      };
      return field(node, "alternative") ? operation(node, "else", [loop, part("alternative")]) : loop;
    }
    case "try_statement": {
      const handlers = parts(node)
        .filter(({ type }) => type.startsWith("except"))
        .map((clause) => {
          const caught = field(clause, "value");
          const catchesAll = !caught || CATCHES_ALL.test(caught.text);
          return { target: optional(field(caught, "alias")), body: down(childOfType(clause, "block")), catchesAll };
        });
      const after = parts(node).filter(({ type }) => type === "else_clause" || type === "finally_clause");
      return operation(node, "finally", [{ kind: "try", at: node, body: part("body"), handlers }, ...after.map(down)]);
    }
    case "with_statement":
      return parts(childOfType(node, "with_clause")).reduceRight(
        (body, item) => lowerWith(item, body, down),
        part("body"),
      );
    case "return_statement":
      return { kind: "exit", at: node, from: "function", value: optional(parts(node)[0]) };
    case "break_statement":
    case "continue_statement":
      return { kind: "exit", at: node, from: "loop", value: null };
    case "raise_statement":
      if (/^raise (?:\w+\.)*SkipTest\b/.test(node.text)) return make.call(node, name(node, "skipTest"), []);
      return /^raise SystemExit\b/.test(node.text)
        ? down(parts(node)[0])
        : { kind: "throw", at: node, value: optional(parts(node)[0]) };
    case "pass_statement":
      return block(node, []);
    default:
      return undefined;
  }
}

/** `with raises(E): body` is read as `raises(E, lambda: body)`. */
function lowerWith(item: Syntax, body: Term, down: Lower): Term {
  const value = field(item, "value");
  const alias = field(value, "alias");
  const manager = down(alias ? parts(value)[0] : value);
  const bound = (term: Term): Term => (alias ? bind(item, down(alias), term, "function") : term);
  if (manager.kind === "call" && EXPECTS_ERROR.test(lastName(manager))) {
    const at = item.parent?.parent ?? item;
    return block(item, [bound({ ...manager, at, args: [...manager.args, make.lambda(body.at, [], body)] })]);
  }
  if (lastName(manager) === "suppress" && CATCHES_ALL.test(item.text)) {
    return { kind: "try", at: item, body, handlers: [{ target: null, body: block(item, []), catchesAll: true }] };
  }
  return block(item, [bound(manager), body]);
}
