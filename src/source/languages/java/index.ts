import type { Defined, Language } from "../../core/language.ts";
import { without } from "../../core/layout.ts";
import { field, parts, type Syntax } from "../../core/syntax.ts";
import { structure } from "../common/classes.ts";
import { check } from "./assertions.ts";
import { breaks } from "./breaking.ts";
import { literalOf, lower } from "./lower.ts";
import { phrases } from "./phrases.ts";
import { signs } from "./signs.ts";

export const java: Language = {
  name: "java",
  hasStrictBooleans: true,
  wrappers: ["expression_statement", "parenthesized_expression", "generic_type", "class_literal"],
  lower,
  structure,
  check,
  spell,
  defines,
  imports(node) {
    const path = node.type === "import_declaration" ? parts(node)[0] : undefined;
    return path && [{ specifier: path.text, start: path.start, end: path.end }];
  },
  signs,
  phrases,
  breaks,
};

function spell(node: Syntax): (string | Syntax)[] | undefined {
  const value = literalOf(node);
  if (value !== undefined) return [value];
  if (node.type !== "program") return undefined;
  // Formatters sort the imports.
  const imports = node.children.filter(({ type }) => type === "import_declaration");
  const key = (one: Syntax): string => one.text.replace(/\s/g, "");
  return [...imports.sort((a, b) => (key(a) < key(b) ? -1 : 1)), ...without(node, "import_declaration")];
}

function defines(node: Syntax): Defined[] | undefined {
  const name = field(node, "name");
  if (!name) return undefined;
  if (/^(?:method|constructor)_declaration$/.test(node.type)) return [{ kind: "function", name }];
  if (/^(?:class|interface|enum|record|annotation_type)_declaration$/.test(node.type)) return [{ kind: "type", name }];
  return /^(?:variable_declarator|enum_constant)$/.test(node.type) ? [{ kind: "value", name }] : undefined;
}
