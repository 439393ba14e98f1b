import type { Defined, Language } from "../../core/language.ts";
import { without } from "../../core/layout.ts";
import { ancestor, childOfType, field, isComment, parts, type Syntax } from "../../core/syntax.ts";
import { check, structure } from "./assertions.ts";
import { breaks } from "./breaking.ts";
import { examplesAt } from "./examples.ts";
import { expansionOf } from "./fragments.ts";
import { literalOf, lower } from "./lower.ts";
import { phrases } from "./phrases.ts";
import { signs } from "./signs.ts";

export const rust: Language = {
  name: "rust",
  hasStrictBooleans: true,
  wrappers: [
    "expression_statement",
    "parenthesized_expression",
    "await_expression",
    "type_cast_expression",
    "generic_function",
    "else_clause",
    "unsafe_block",
  ],
  lower,
  structure,
  check,
  spell,
  defines,
  imports(node) {
    const used = node.type === "use_declaration" ? field(node, "argument") : undefined;
    const path = used?.type === "scoped_identifier" || used?.type === "identifier" ? used : parts(used)[0];
    return path && [{ specifier: path.text, start: path.start, end: path.end }];
  },
  signs,
  phrases,
  breaks,
};

/** What rustfmt changes besides blanks: the order of imports, braces around one expression, and some punctuation. */
function spell(node: Syntax): (string | Syntax)[] | undefined {
  const value = literalOf(node);
  if (value !== undefined) return [value];
  if (isComment(node)) return examplesAt(node).flatMap(({ tags, body }) => ["```", ...tags, body]);
  const sorted = (nodes: Syntax[]): Syntax[] => {
    const key = ({ text }: Syntax): string => (text.match(/\w+/g) ?? []).sort().join();
    return nodes.toSorted((a, b) => (key(a) < key(b) ? -1 : 1));
  };
  switch (node.type) {
    case "token_tree":
      return expansionOf(node);
    case "use_list":
      return parts(node).length === 1 ? parts(node) : ["{", ...sorted(parts(node)), "}"];
    case "source_file":
    case "declaration_list": {
      const all = parts(node);
      const uses = new Set(
        all.filter(({ type }, index) => type === "use_declaration" && all[index - 1]?.type !== "attribute_item"),
      );
      const rest = node.children.filter((child) => !uses.has(child));
      return [...sorted([...uses]), ...rest];
    }
    case "block": {
      const [only, ...others] = parts(node);
      const isBare = /^(?:match_arm|closure_expression)$/.test(node.parent?.type ?? "") && only && others.length === 0;
      return isBare && only.type !== "let_declaration" ? [only] : undefined;
    }
    case "match_arm":
      return [...without(node, ","), ";"];
    case "expression_statement":
      return childOfType(node, "return_expression", "break_expression", "continue_expression")
        ? parts(node)
        : undefined;
    case "tuple_expression":
    case "tuple_pattern":
    case "tuple_type":
      return ["tuple", ...node.children];
    default:
      return undefined;
  }
}

function defines(node: Syntax): Defined[] | undefined {
  const name = field(node, "name");
  if (!name) return undefined;
  const type = field(
    ancestor(node, (above) => above.type === "impl_item"),
    "type",
  );
  const owner = (field(type, "type") ?? type)?.text;
  if (/^(?:function(?:_signature)?_item|macro_definition)$/.test(node.type)) return [{ kind: "function", name, owner }];
  if (/^(?:struct|enum|union|trait|type|mod)_item$/.test(node.type)) return [{ kind: "type", name, owner }];
  return /^(?:const_item|static_item|field_declaration|enum_variant)$/.test(node.type)
    ? [{ kind: "value", name, owner }]
    : undefined;
}
