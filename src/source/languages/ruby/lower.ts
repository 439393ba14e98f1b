import type { Lower } from "../../core/language.ts";
import { childOfType, field, fields, parts, type Syntax } from "../../core/syntax.ts";
import * as make from "../../core/terms.ts";
import { bind, block, collection, literal, name, not, operation, type Term } from "../../core/terms.ts";
import { anyOf, asValue, exit, optional } from "../common/forms.ts";
import { BLOCK, lowerBlock, lowerCall, lowerName } from "./calls.ts";
import { literalOf, piecesOf } from "./literals.ts";
import { lowerClass, lowerMethod, lowerSpec } from "./tests.ts";

const OPERATORS: Record<string, string> = { and: "&&", or: "||", not: "!" };
/** A failed assertion is no `StandardError`, so a bare `rescue` lets it through. */
const CATCHES_FAILURE = /\b(?:Exception|Assertion\w*|ExpectationNotMetError)\b/;

export function lower(node: Syntax, down: Lower): Term | undefined {
  const value = literalOf(node);
  return value === undefined ? (lowerValue(node, down) ?? lowerStatement(node, down)) : literal(node, value);
}

function lowerValue(node: Syntax, down: Lower): Term | undefined {
  const all = (): Term[] =>
    parts(node)
      .filter(({ type }) => type !== "heredoc_body")
      .map((child) => asValue(down(child)));
  switch (node.type) {
    case "string":
    case "heredoc_beginning":
    case "regex": {
      const pieces = piecesOf(node).map((piece) =>
        typeof piece === "string" ? literal(node, piece) : down(parts(piece)[0]),
      );
      return operation(node, node.type === "regex" ? "regex" : "template", pieces);
    }
    case "chained_string":
      return operation(node, "template", all());
    case "identifier":
      return lowerName(node);
    case "self":
      return make.local(node);
    case "instance_variable":
      return make.member(node, make.local(node, "self"), node.text);
    case "scope_resolution":
      return field(node, "scope")
        ? make.member(node, down(field(node, "scope")), field(node, "name")?.text ?? "")
        : all()[0];
    case "call":
      return lowerSpec(node, down) ?? lowerCall(node, down);
    case "yield":
      return make.call(node, name(node, BLOCK), parts(parts(node)[0]).map(down));
    case "lambda":
      return lowerBlock(field(node, "body") ?? node, down, field(node, "parameters"));
    case "array":
    case "hash":
    case "string_array":
    case "symbol_array":
    case "right_assignment_list":
      return collection(node, all());
    case "pair": {
      const key = down(field(node, "key"));
      const word = key.kind === "literal" && key.value.startsWith(":") ? name(key.at, key.value.slice(1)) : undefined;
      return make.pair(
        node,
        word ?? (key.kind === "name" ? operation(node, "key", [key]) : key),
        optional(field(node, "value"), down) ?? word ?? key,
      );
    }
    case "splat_argument":
    case "hash_splat_argument":
      return operation(node, "...", all());
    case "block_argument":
      return make.pair(node, make.local(node, BLOCK), down(parts(node)[0]));
    case "element_reference":
      return operation(node, "[]", all());
    case "conditional":
      return operation(node, "?", all());
    case "binary":
    case "unary": {
      const operator = field(node, "operator")?.text ?? "";
      return operation(node, Object.hasOwn(OPERATORS, operator) ? (OPERATORS[operator] ?? "") : operator, all());
    }
    case "parenthesized_statements":
      return parts(node).length === 1 ? down(parts(node)[0]) : block(node, parts(node).map(down));
    default:
      return undefined;
  }
}

function lowerStatement(node: Syntax, down: Lower): Term | undefined {
  const part = (role: string): Term => down(field(node, role));
  switch (node.type) {
    case "program":
    case "body_statement":
    case "block_body":
    case "begin":
    case "then":
    case "else":
    case "do":
    case "ensure":
      return lowerBody(node, down);
    case "class":
    case "module":
      return lowerClass(node, down);
    case "method":
    case "singleton_method":
      return lowerMethod(node, down);
    case "assignment":
      return lowerAssignment(node, down);
    case "operator_assignment": {
      const target = targetOf(field(node, "left") ?? node, down);
      const isLazy = field(node, "operator")?.text === "||=";
      return bind(
        node,
        target,
        isLazy ? part("right") : operation(node, "updated", [target, part("right")]),
        "function",
      );
    }
    case "if":
    case "elsif":
    case "unless":
    case "if_modifier":
    case "unless_modifier": {
      const condition = node.type.startsWith("unless") ? not(part("condition")) : part("condition");
      const yes = down(field(node, "consequence") ?? field(node, "body"));
      return { kind: "if", at: node, condition, yes, no: optional(field(node, "alternative"), down) };
    }
    case "case": {
      const subject = optional(field(node, "value"), down);
      const cases = parts(node)
        .filter(({ type }) => type === "when" || type === "else")
        .map((branch) => {
          const options = fields(branch, "pattern").map((one) =>
            subject ? operation(one, "==", [subject, down(one)]) : down(one),
          );
          return branch.type === "else"
            ? { condition: null, body: down(branch) }
            : { condition: anyOf(branch, options), body: down(field(branch, "body")) };
        });
      return make.branches(node, cases);
    }
    case "for":
    case "while":
    case "until": {
      const pattern = field(node, "pattern");
      const source =
        node.type === "until" ? not(part("condition")) : down(field(node, "value") ?? field(node, "condition"));
      return {
        kind: "loop",
        at: node,
        key: null,
        target: pattern ? targetOf(pattern, down) : null,
        source,
        body: part("body"),
      };
    }
    case "return":
    case "next":
    case "break":
      return exit(node, node.type === "return" ? "function" : "loop", optional(parts(parts(node)[0])[0], down));
    default:
      return undefined;
  }
}

function targetOf(node: Syntax, down: Lower): Term {
  if (node.type === "identifier") return name(node);
  const isList = node.type === "left_assignment_list" || node.type === "destructured_left_assignment";
  return isList
    ? collection(
        node,
        parts(node).map((one) => targetOf(one, down)),
      )
    : down(node);
}

function lowerAssignment(node: Syntax, down: Lower): Term {
  const target = targetOf(field(node, "left") ?? node, down);
  const value = asValue(down(field(node, "right")));
  const bound = bind(node, target, value, "function");
  // A string can be changed in place by whatever it is handed to.
  const isText = target.at.type === "identifier" && make.stringOf(value) !== undefined;
  const isHanded = isText && (node.parent?.text.split(new RegExp(`\\b${target.at.text}\\b`)).length ?? 0) > 3;
  return isHanded ? operation(node, "shared", [bound, operation(node, "&", [target])]) : bound;
}

function lowerBody(node: Syntax, down: Lower): Term {
  const isPlain = ({ type }: Syntax): boolean => !/^(?:rescue|else|ensure|heredoc_body|empty_statement)$/.test(type);
  const steps = parts(node).filter(isPlain).map(down);
  // Hooks and `let`s hold for the examples above them too.
  const isLate = (step: Term): boolean => step.kind === "test" && step.role !== "hook";
  const hasHooks = steps.some((step) => step.kind === "test" && step.role === "hook");
  const body = block(node, hasHooks ? [...steps.filter((step) => !isLate(step)), ...steps.filter(isLate)] : steps);
  const handlers = parts(node)
    .filter(({ type }) => type === "rescue")
    .map((clause) => ({
      target: optional(field(clause, "variable"), down),
      body: down(field(clause, "body")),
      catchesAll: CATCHES_FAILURE.test(field(clause, "exceptions")?.text ?? ""),
    }));
  const after = [childOfType(node, "else"), childOfType(node, "ensure")].flatMap(
    (clause) => optional(clause, down) ?? [],
  );
  if (handlers.length === 0 && after.length === 0) return body;
  return block(node, [handlers.length > 0 ? { kind: "try", at: node, body, handlers } : body, ...after]);
}
