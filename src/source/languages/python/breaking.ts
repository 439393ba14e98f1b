import { type Breaker, type Breaks, insertion, ownNodes } from "../../breaking/types.ts";
import { ancestor, field, parts, type Syntax } from "../../core/syntax.ts";

const UNTRUE = "(lambda value: False if value is True else value)((";

const isFunction = ({ type, isNamed }: Syntax): boolean => isNamed && /^(?:function_definition|lambda)$/.test(type);

export const breaks: Breaker = (node) => {
  const body = isFunction(node) ? field(node, "body") : undefined;
  if (!body) return undefined;
  if (node.type === "lambda") {
    const giving = (text: string) => [{ start: body.start, end: body.end, text }];
    return { blank: giving("None"), odd: giving('"wrong"'), untrue: untrue([body]), throws: giving("1 / 0") };
  }

  // The docstring stays first, since it may hold tests.
  const first = parts(body).find((statement) => !isInert(statement));
  if (!first) return undefined;
  const indent = indentOf(first);
  const giving = (statement: string) => [insertion(first.start, statement + (indent === null ? "; " : `\n${indent}`))];
  const own = ownNodes(body, isFunction);
  const givesNothing = field(node, "name")?.text === "__init__" || own.some(({ type }) => type === "yield");
  return {
    blank: giving("return"),
    odd: giving(givesNothing ? "return" : 'return "wrong"'),
    throws: giving("raise RuntimeError"),
    untrue: untrue(own.filter(({ type }) => type === "return_statement").flatMap((statement) => parts(statement))),
  };
};

function untrue(results: Syntax[]): Breaks["untrue"] {
  return results.flatMap(({ start, end }) => [insertion(start, UNTRUE), insertion(end, "))")]);
}

function isInert(statement: Syntax): boolean {
  const isBare =
    statement.type === "expression_statement" && /^(?:string|ellipsis)$/.test(parts(statement)[0]?.type ?? "");
  return isBare || statement.type === "pass_statement";
}

/** Null when the statement does not start its line. */
function indentOf(statement: Syntax): string | null {
  const file = ancestor(statement, ({ parent }) => parent === null) ?? statement;
  const end = statement.start - file.start;
  const before = file.text.slice(file.text.lastIndexOf("\n", end) + 1, end);
  return before.trim() === "" ? before : null;
}
