import { childOfType, descendants, field, parts, type Syntax } from "../../source/core/syntax.ts";
import { readOutline } from "../../source/index.ts";
import { applyEdits, type Edit } from "../../text.ts";
import { type Format, insertion, uniqueKeys } from "./format.ts";

const EXAMPLE = /^[ \t]*>>>.*(?:\r?\n[ \t]*\S.*)*/gm;
const QUOTES = /"""|'''/g;

/** Doctests: the examples in docstrings. */
export const python: Format = {
  name: /\.py$/,
  empty: "",
  hasTests: (text) => /^[ \t]*(?:[rRuU]?(?:"""|''')[ \t]*)?>>>/m.test(text),
  restore(frozen, current, _, path): string {
    const olds = firstStatements(path, frozen);
    const edits = [...firstStatements(path, current)].flatMap(([key, first]): Edit[] => {
      const [old, own] = [docstringOf(olds.get(key)), docstringOf(first)];
      if (examplesOf(old) === examplesOf(own)) return [];
      const text = old?.text ?? '""';
      if (own) return [{ start: own.start, end: own.end, text }];
      const before = current.slice(current.lastIndexOf("\n", first.start) + 1, first.start);
      return [insertion(first.start, before.trim() ? `${text}; ` : `${text}\n${before}`)];
    });
    return applyEdits(current, edits);
  },
};

function docstringOf(statement: Syntax | undefined): Syntax | undefined {
  return statement?.type === "expression_statement" ? childOfType(statement, "string") : undefined;
}

function examplesOf(docstring: Syntax | undefined): string {
  const examples = docstring?.text.replace(QUOTES, "\n").match(EXAMPLE) ?? [];
  return examples.flatMap((example) => example.split("\n").map((line) => line.trim())).join("\n");
}

/** Where the module and each class and function has its docstring, or would have it. */
function firstStatements(path: string, text: string): Map<string, Syntax> {
  const { root } = readOutline(path, text);
  const unique = uniqueKeys();
  const scopes = [root, ...descendants(root).filter(isDefinition)];
  return new Map(
    scopes.flatMap((scope) => {
      const [first] = parts(field(scope, "body") ?? scope);
      return first ? [[unique(fullName(scope)), first]] : [];
    }),
  );
}

function isDefinition({ type }: Syntax): boolean {
  return type === "function_definition" || type === "class_definition";
}

function fullName(node: Syntax | null): string {
  return node ? `${fullName(node.parent)}${isDefinition(node) ? `.${field(node, "name")?.text}` : ""}` : "";
}
