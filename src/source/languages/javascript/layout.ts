import { without } from "../../core/layout.ts";
import { numeral, oneLine, quoted, unescaped } from "../../core/literals.ts";
import { field, parts, type Syntax } from "../../core/syntax.ts";

/** Written parentheses are dropped and these get their own, so that only those that change the meaning show. */
const GROUPED =
  /^(?:(?:binary|unary|update|ternary|await|yield|as|satisfies|sequence|assignment|augmented_assignment|new)_expression|arrow_function|(?:union|intersection|function|constructor|conditional|readonly|infer)_type|(?:index_)?type_query)$/;
const TERMINATED = /_(?:statement|declaration|signature)$|field_definition$/;
/** Formatters lay out the text of these templates. */
const EMBEDDED = /(?:each|for|css|gql|graphql|html)$/;

export function stringValue(node: Syntax): string {
  return unescaped(node.text.slice(1, -1));
}

export function spell(node: Syntax): (string | Syntax)[] | undefined {
  switch (node.type) {
    case "string": {
      const value = stringValue(node);
      const isKey = node.field === "key" || node.field === "name" || node.field === "property";
      return [isKey && /^(?:[a-z_$][\w$]*|\d+)$/i.test(value) ? value : quoted(value)];
    }
    case "template_string":
      return spellTemplate(node);
    case "number":
      return node.isNamed ? [numeral(node.text, false)] : undefined;
    case "regex":
      return [`/${field(node, "pattern")?.text}/${[...(field(node, "flags")?.text ?? "")].sort().join("")}`];
    case "jsx_text":
      return oneLine(node.text).split(" ").filter(Boolean);
    case "jsx_expression":
      return /^\{\s*(["']) \1\s*\}$/.test(node.text) ? [] : undefined;
    case "parenthesized_expression":
    case "parenthesized_type":
      return without(node, "(", ")");
    case "empty_statement":
      return node.field ? [";"] : [];
    case "class_body":
    case "object_type":
    case "interface_body":
      return without(node, ";", ",");
    case "for_statement":
      return [...node.children, ";"];
    case "export_statement":
      return [...without(node, ";"), ...(field(node, "declaration") ? [] : [";"])];
    default:
      if (GROUPED.test(node.type)) return ["(", ...operandsOf(node), ")"];
      return TERMINATED.test(node.type) ? [...without(node, ";"), ";"] : undefined;
  }
}

function operandsOf(node: Syntax): (string | Syntax)[] {
  const operator = field(node, "operator")?.text ?? { union_type: "|", intersection_type: "&" }[node.type] ?? "";
  if (node.type !== "binary_expression" ? operator === "|" || operator === "&" : /^(?:&&|\|\||\?\?)$/.test(operator)) {
    const flat = (part: Syntax): Syntax[] => {
      const isSame = part.type === node.type && field(part, "operator")?.text === field(node, "operator")?.text;
      return isSame || part.type.startsWith("parenthesized") ? parts(part).flatMap(flat) : [part];
    };
    return flat(node).flatMap((part, index) => (index === 0 ? [part] : [operator, part]));
  }
  if (node.type === "new_expression" && !field(node, "arguments")) return [...node.children, "(", ")"];
  return node.children.flatMap((child) => (child.field === "parameter" ? ["(", child, ")"] : [child]));
}

function spellTemplate(node: Syntax): (string | Syntax)[] {
  const tag = node.field === "arguments" ? (field(node.parent, "function")?.text ?? "") : null;
  const pieces = templatePieces(node);
  if (tag === null && pieces.length === 1) return [quoted(stringValue(node))];
  const spellText = (text: string): string => quoted(EMBEDDED.test(tag ?? "") ? text.replace(/\s+/g, "") : text);
  return ["`", ...pieces.map((piece) => (typeof piece === "string" ? spellText(piece) : piece)), "`"];
}

/** A template's texts, with its substitutions between them. */
export function templatePieces(node: Syntax): (string | Syntax)[] {
  const pieces: (string | Syntax)[] = [];
  let from = 1;
  for (const child of node.children.filter(({ type }) => type === "template_substitution")) {
    pieces.push(unescaped(node.text.slice(from, child.start - node.start)), child);
    from = child.end - node.start;
  }
  return [...pieces, unescaped(node.text.slice(from, -1))];
}
