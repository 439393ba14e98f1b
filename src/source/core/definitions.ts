import type { Definition } from "../types.ts";
import type { Language } from "./language.ts";
import type { CodeOf } from "./layout.ts";
import type { Syntax } from "./syntax.ts";

/** The body of a function, named or not. What is declared there is its own business. */
const FUNCTION = /^(?:arrow_function|function_expression|func_literal|lambda\w*|closure_expression)$/;

export function readDefinitions(root: Syntax, language: Language, codeOf: CodeOf): Definition[] {
  const found: Definition[] = [];
  const visit = (node: Syntax, around: string | null, isInFunction: boolean): void => {
    const all = (node.isNamed && language.defines(node)) || [];
    const defined = all.filter(({ owner }) => !isInFunction || owner === "self");
    for (const { kind, name, owner = "self" } of defined) {
      const { start, end, line } = node;
      const code = codeOf(node, [name]);
      found.push({ kind, name: name.text, owner: owner === "self" ? around : owner, start, end, line, code });
    }
    const [first] = defined;
    const isFunction = first?.kind === "function" || FUNCTION.test(node.type);
    const owner = isFunction ? around : (first?.name.text ?? around);
    for (const child of node.children) visit(child, owner, isInFunction || isFunction);
  };
  visit(root, null, false);
  return found;
}
