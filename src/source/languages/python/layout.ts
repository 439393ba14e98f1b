import { without } from "../../core/layout.ts";
import { numeral, oneLine, quoted, unescaped } from "../../core/literals.ts";
import { ancestor, childOfType, field, fields, parts, type Syntax } from "../../core/syntax.ts";

export const SEQUENCE = /^(?:tuple|expression_list|pattern_list|tuple_pattern)$/;
/** A string as literals with the interpolations between them. Adjacent strings are one, since a formatter joins them. */
export function piecesOf(node: Syntax): (string | Syntax)[] {
  const pieces: (string | Syntax)[] = [];
  let text = "";
  let isBytes = false;
  for (const string of node.type === "string" ? [node] : parts(node)) {
    const prefix = string.children[0]?.text.toLowerCase() ?? "";
    isBytes ||= prefix.includes("b");
    for (const child of string.children.slice(1, -1)) {
      if (child.type === "interpolation") {
        pieces.push(...(text ? [quoted(text)] : []), child);
        text = "";
      } else {
        const plain = prefix.includes("f") ? child.text.replace(/([{}])\1/g, "$1") : child.text;
        text += prefix.includes("r") ? plain.replaceAll("\r\n", "\n") : unescaped(plain);
      }
    }
  }
  return text || pieces.length === 0 ? [...pieces, `${isBytes ? "b" : ""}${quoted(text)}`] : pieces;
}

const GROUPED =
  /^(?:(?:binary|boolean|comparison|not|unary)_operator|conditional_expression|lambda|await|yield|named_expression)$/;

export function spell(node: Syntax): (string | Syntax)[] | undefined {
  if (!node.isNamed) return node.type === ";" ? [] : undefined;
  if (node.type === "tuple_pattern" && !childOfType(node, ",")) return without(node, "(", ")");
  if (SEQUENCE.test(node.type)) return ["(", ...without(node, "(", ")"), ")"];
  // In an annotation, the parser reads `a | b` in two ways, depending on the parentheses around it.
  if (field(node, "operator")?.text === "|" && ancestor(node, ({ type }) => type === "type")) return undefined;
  if (GROUPED.test(node.type)) return ["(", ...node.children, ")"];
  switch (node.type) {
    case "string":
    case "concatenated_string": {
      const isDocstring = node.parent?.type === "expression_statement" && node.parent.children.length === 1;
      const trimmed = (piece: string): string => quoted(oneLine(JSON.parse(piece.replace(/^b/, ""))));
      return piecesOf(node).map((piece) => (isDocstring && typeof piece === "string" ? trimmed(piece) : piece));
    }
    case "integer":
    case "float":
      return [numeral(node.text, true)];
    case "format_specifier":
      return [node.text];
    case "block":
      return ["{", ...node.children, "}"];
    case "parenthesized_expression":
    case "with_clause":
      return without(node, "(", ")");
    case "argument_list":
      return node.field === "superclasses" && parts(node).length === 0 ? [] : undefined;
    case "subscript":
      // `a[1,]` is not `a[1]`.
      return fields(node, "subscript").length === 1
        ? node.children.map((child) => (child.type === "," ? "," : child))
        : undefined;
    case "import_from_statement":
    case "future_import_statement":
      return [
        ...without(node, "(", ")").filter(
          (child, index, all) => child.type !== "," || all.slice(index).some(({ field }) => field),
        ),
        ";",
      ];
    case "expression_statement":
      return childOfType(node, ",") ? ["(", ...node.children, ")", ";"] : [...node.children, ";"];
    default:
      return node.type.endsWith("_statement") ? [...node.children, ";"] : undefined;
  }
}
