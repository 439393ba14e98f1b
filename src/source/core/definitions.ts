import type { Definition } from "../types.ts";
import type { Language } from "./language.ts";
import type { CodeOf } from "./layout.ts";
import type { Syntax } from "./syntax.ts";

/** The body of a function, named or not. What is declared there is its own business. */
const FUNCTION = /^(?:arrow_function|function_expression|func_literal|lambda\w*|closure_expression)$/;

export function readDefinitions(root: Syntax, language: Language, codeOf: CodeOf): Definition[] {
  const found: Definition[] = [];
  const visit = (node: Syntax, around: string | null): void => {
    const defined = (node.isNamed && language.defines(node)) || [];
    for (const { kind, name, owner = around } of defined) {
      const { start, end, line } = node;
      found.push({ kind, name: name.text, owner, start, end, line, code: codeOf(node, [name]) });
    }
    const [first] = defined;
    if (first?.kind === "function" || FUNCTION.test(node.type)) return;
    for (const child of node.children) visit(child, first?.name.text ?? around);
  };
  visit(root, null);
  return found;
}
