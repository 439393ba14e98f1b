import type { Lower, Structure } from "../../core/language.ts";
import { rowsOf } from "../../core/scope.ts";
import { ancestor, childOfType, field, fields, parts, type Syntax } from "../../core/syntax.ts";
import * as make from "../../core/terms.ts";
import { bind, block, name, operation, type Term, type TermOf } from "../../core/terms.ts";
import { exit, optional } from "./forms.ts";

/** The statements that the grammars of Java and C# have in common. */
export function lowerBraced(node: Syntax, down: Lower): Term | undefined {
  const part = (role: string): Term => down(field(node, role));
  const first = (): Term | null => optional(parts(node)[0], down);
  switch (node.type) {
    case "block":
    case "constructor_body":
      return block(node, stepsOf(node, down));
    case "this":
      return make.local(node, "self");
    case "cast_expression":
      return part("value");
    case "ternary_expression":
    case "conditional_expression":
      return operation(node, "?", parts(node).map(down));
    case "assignment_expression": {
      const isPlain = field(node, "operator")?.text === "=";
      return bind(
        node,
        part("left"),
        isPlain ? part("right") : operation(node, "updated", parts(node).map(down)),
        null,
      );
    }
    case "lambda_expression": {
      const body = field(node, "body");
      return make.lambda(
        node,
        paramsOf(node),
        body?.type === "block" ? down(body) : exit(node, "function", down(body)),
      );
    }
    case "if_statement":
      return {
        kind: "if",
        at: node,
        condition: part("condition"),
        yes: part("consequence"),
        no: optional(field(node, "alternative"), down),
      };
    case "enhanced_for_statement":
    case "foreach_statement": {
      const [target, source] = [
        field(node, "name") ?? field(node, "left"),
        field(node, "value") ?? field(node, "right"),
      ];
      return { kind: "loop", at: node, key: null, target: down(target), source: down(source), body: part("body") };
    }
    case "for_statement":
    case "while_statement":
    case "do_statement": {
      const start = [...fields(node, "init"), ...fields(node, "initializer")].flatMap((one) => stepOf(one, down));
      const body = block(node, [part("body"), ...fields(node, "update").map(down)]);
      const source = node.type === "do_statement" ? operation(node, "until", [part("condition")]) : part("condition");
      return block(node, [...start, { kind: "loop", at: node, key: null, target: null, source, body }]);
    }
    case "return_statement":
      return exit(node, "function", first());
    case "break_statement":
    case "continue_statement":
      return exit(node, "loop");
    case "throw_statement":
      return { kind: "throw", at: node, value: first() };
    default:
      return undefined;
  }
}

/** A declaration gives its variables to the block around it, so it has no term of its own. */
export function stepsOf(node: Syntax | undefined, down: Lower): Term[] {
  return parts(node).flatMap((child) => stepOf(child, down));
}

export function stepOf(node: Syntax, down: Lower): Term[] {
  if (!/^(?:(?:local_)?variable_declaration|local_declaration_statement|field_declaration)$/.test(node.type))
    return [down(node)];
  const inner = childOfType(node, "variable_declaration") ?? node;
  return parts(inner)
    .filter(({ type }) => type === "variable_declarator")
    .map((declarator) => {
      const [target, ...rest] = parts(declarator);
      return bind(declarator, down(target), childOfType(declarator, "=") ? down(rest.at(-1)) : null, "block");
    });
}

export function incremented(node: Syntax, down: Lower): Term {
  const target = down(parts(node)[0]);
  return bind(node, target, operation(node, "updated", [target]), null);
}

export function lowerTry(node: Syntax, before: Term[], catchesAll: (clause: Syntax) => boolean, down: Lower): Term {
  const handlers = parts(node)
    .filter(({ type }) => type === "catch_clause")
    .map((clause) => ({
      target: optional(field(parts(clause)[0], "name"), down),
      body: down(field(clause, "body")),
      catchesAll: catchesAll(clause),
    }));
  const after = down(parts(childOfType(node, "finally_clause"))[0]);
  return operation(node, "finally", [
    ...before,
    { kind: "try", at: node, body: down(field(node, "body")), handlers },
    after,
  ]);
}

export function paramsOf(node: Syntax): Term[] {
  const list = field(node, "parameters");
  const declared = list?.children.length ? parts(list) : list ? [list] : [];
  return declared.map((param) => name(field(childOfType(param, "variable_declarator") ?? param, "name") ?? param));
}

/** The members of a class as the steps of its group. Hooks come before the tests, wherever they are written. */
export function lowerMembers(members: Syntax[], down: Lower): Term[] {
  const steps = members
    .toSorted((a, b) => Number(isMethod(a)) - Number(isMethod(b)))
    .flatMap((one) => stepOf(one, down));
  const methods = steps.filter((step) => step.kind === "function");
  // Of two with as many parameters, the shorter tends to hand over to the longer.
  const overloads = methods
    .filter((method) => isOverloaded(method.at, method.name ?? ""))
    .sort((a, b) => a.at.text.length - b.at.text.length)
    .map((method) => bind(method.at, name(method.at, `${method.name}/${method.params.length}`), method, "block"));
  const runsLate = (step: Term): boolean => step.kind === "test" && step.role !== "hook";
  return [...steps.filter((step) => !runsLate(step)), ...overloads, ...steps.filter(runsLate)];
}

/** What a call without a receiver calls. Overloads are told apart by their number of parameters. */
export function ownMethod(at: Syntax, method: string, count: number): Term {
  const overloads = methodsNamed(at, method);
  const isChosen = overloads.length > 1 && overloads.some((one) => paramsOf(one).length === count);
  return name(at, isChosen ? `${method}/${count}` : method);
}

const isMethod = ({ type }: Syntax): boolean => type === "method_declaration";
const isOverloaded = (at: Syntax, method: string): boolean => methodsNamed(at, method).length > 1;
const methodsByClass = new WeakMap<Syntax, Map<string, Syntax[]>>();

/** The methods of that name in the nearest class that has any. */
export function methodsNamed(at: Syntax, method: string): Syntax[] {
  const body = ancestor(at, ({ type }) => type === "class_body" || type === "declaration_list");
  if (!body) return [];
  let methods = methodsByClass.get(body);
  if (!methods) {
    methods = new Map();
    for (const one of body.children.filter(isMethod)) {
      const key = field(one, "name")?.text ?? "";
      methods.set(key, [...(methods.get(key) ?? []), one]);
    }
    methodsByClass.set(body, methods);
  }
  return methods.get(method) ?? methodsNamed(body, method);
}

/** `rows.forEach(row -> …)` over a table that is written out. */
export function structure({ callee, args: [body] }: TermOf<"call">): Structure | undefined {
  const isEach = callee.kind === "member" && /^forEach$/i.test(callee.name) && rowsOf(callee.object);
  return isEach && body?.kind === "function" ? { kind: "each", source: callee.object, body } : undefined;
}
