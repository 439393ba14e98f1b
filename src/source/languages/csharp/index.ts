import type { Defined, Language } from "../../core/language.ts";
import { without } from "../../core/layout.ts";
import { field, parts, type Syntax } from "../../core/syntax.ts";
import { structure } from "../common/classes.ts";
import { check } from "./assertions.ts";
import { literalOf, lower } from "./lower.ts";
import { phrases } from "./phrases.ts";
import { signs } from "./signs.ts";

export const csharp: Language = {
  name: "c#",
  hasStrictBooleans: true,
  wrappers: [
    "expression_statement",
    "parenthesized_expression",
    "await_expression",
    "typeof_expression",
    "constant_pattern",
    "global_statement",
  ],
  lower,
  structure,
  check,
  spell,
  defines,
  imports(node) {
    const path = node.type === "using_directive" ? parts(node).at(-1) : undefined;
    return path && [{ specifier: path.text, start: path.start, end: path.end }];
  },
  signs,
  phrases,
};

function spell(node: Syntax): (string | Syntax)[] | undefined {
  const value = literalOf(node);
  if (value !== undefined) return [value];
  if (node.type === "string_content") return [JSON.stringify(node.text)];
  if (/^preproc_(?:end)?region$/.test(node.type)) return [];
  // Formatters sort the `using` lines.
  const usings = node.children.filter(({ type }) => type === "using_directive");
  const key = (one: Syntax): string => one.text.replace(/\s/g, "");
  return usings.length > 0
    ? [...usings.sort((a, b) => (key(a) < key(b) ? -1 : 1)), ...without(node, "using_directive")]
    : undefined;
}

function defines(node: Syntax): Defined[] | undefined {
  const name = field(node, "name");
  if (!name) return undefined;
  if (/^(?:method|constructor)_declaration$/.test(node.type)) return [{ kind: "function", name }];
  if (/^(?:class|interface|enum|record|struct|delegate)_declaration$/.test(node.type)) return [{ kind: "type", name }];
  return /^(?:variable_declarator|(?:property|enum_member)_declaration)$/.test(node.type)
    ? [{ kind: "value", name }]
    : undefined;
}
