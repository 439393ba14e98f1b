import { type Breaker, insertion, ownNodes } from "../../breaking/types.ts";
import { childOfType, field, parts, type Syntax } from "../../core/syntax.ts";

const FUNCTION =
  /^(?:arrow_function|(?:generator_)?function_(?:declaration|expression)|generator_function|method_definition)$/;
/** True, but not to a type checker or a linter, which would call the rest of the function unreachable. */
const ALWAYS = "String(1)";

const isFunction = ({ type }: Syntax): boolean => FUNCTION.test(type);

export const breaks: Breaker = (node, path) => {
  const body = isFunction(node) ? field(node, "body") : undefined;
  const isBlock = body?.type === "statement_block";
  if (!body || (isBlock && parts(body).length === 0)) return undefined;
  const isTyped = /\.[cm]?tsx?$/.test(path);
  const cast = isTyped ? " as never" : "";

  if (field(node, "name")?.text === "constructor" || childOfType(node, "set")) {
    // A derived class throws unless `super` has been called.
    const start = parts(body).find(({ text }) => /^super\s*\(/.test(text))?.end ?? body.start + 1;
    const edits = [insertion(start, `; if (${ALWAYS}) return;`)];
    return { blank: edits, odd: edits, throws: [insertion(start, `; if (${ALWAYS}) throw new Error();`)] };
  }

  const giving = (value: string) =>
    isBlock
      ? [insertion(body.start + 1, ` if (${ALWAYS}) return ${value}${cast};`)]
      : [insertion(body.start, `${ALWAYS} ? (${value}${cast}) : (`), insertion(body.end, ")")];
  const returns = ownNodes(body, isFunction).filter(({ type }) => type === "return_statement");
  const results = isBlock ? returns.flatMap((statement) => parts(statement)) : [body];
  const untrue = `(${isTyped ? "<T,>(value: T): T" : "(value)"} => (value === true ? (false${cast}) : value))((`;
  return {
    blank: giving("undefined"),
    odd: giving('"wrong"'),
    throws: giving("(() => { throw new Error(); })()"),
    untrue: results.flatMap(({ start, end }) => [insertion(start, untrue), insertion(end, "))")]),
  };
};
