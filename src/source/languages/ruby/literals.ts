import { numeral, quoted, unescaped } from "../../core/literals.ts";
import { ancestor, childOfType, descendants, parts, type Syntax } from "../../core/syntax.ts";

const heredocs = new WeakMap<Syntax, Map<Syntax, Syntax | undefined>>();

export function literalOf(node: Syntax): string | undefined {
  const { type, text } = node;
  if (type === "integer" || type === "float") return numeral(text, true);
  if (/^(?:simple_symbol|hash_key_symbol|bare_symbol)$/.test(type)) return `:${text.replace(/^:/, "")}`;
  if (/^(?:nil|true|false|character)$/.test(type)) return text;
  if (!/^(?:string|bare_string|heredoc_beginning)$/.test(type)) return undefined;
  const [only = quoted(""), ...rest] = piecesOf(node);
  return typeof only === "string" && rest.length === 0 ? only : undefined;
}

/** A string as literals, with the interpolations between them. */
export function piecesOf(node: Syntax): (string | Syntax)[] {
  const isHeredoc = node.type === "heredoc_beginning";
  const whole = isHeredoc ? bodyOf(node) : node;
  const isRaw = node.type === "regex" || /^(?:'|%q|<<[~-]?')/.test(node.text);
  const lines = node.text.startsWith("<<~") ? (whole?.text.split("\n").slice(1, -1) ?? []) : [];
  const indents = lines.filter((line) => line.trim()).map((line) => line.length - line.trimStart().length);
  const indent = new RegExp(`\n[ \t]{0,${indents.reduce((a, b) => Math.min(a, b), indents[0] ?? 0)}}`, "g");
  const decoded = (text: string): string => {
    const plain = isHeredoc
      ? text
          .replaceAll("\r\n", "\n")
          .replace(/\n[ \t]*$/, "\n")
          .replace(indent, "\n")
      : text;
    return isRaw ? plain.replace(node.type === "regex" ? /\\(\/)/g : /\\(['\\])/g, "$1") : unescaped(plain);
  };
  const pieces: (string | Syntax)[] = [];
  let text = "";
  const flush = (): void => {
    const value = decoded(text);
    if (text) pieces.push(quoted(isHeredoc && pieces.length === 0 ? value.replace(/^\n/, "") : value));
    text = "";
  };
  for (const child of parts(whole).filter(({ type }) => type !== "heredoc_end")) {
    if (child.type !== "interpolation") text += child.text;
    else {
      flush();
      pieces.push(child);
    }
  }
  flush();
  return pieces;
}

/** The text of a heredoc comes after the statement that opens it. */
function bodyOf(beginning: Syntax): Syntax | undefined {
  const root = ancestor(beginning, ({ parent }) => !parent) ?? beginning;
  if (!heredocs.has(root)) {
    const nodes = descendants(root);
    const bodies = nodes.filter((node) => childOfType(node, "heredoc_end"));
    const beginnings = nodes.filter(({ type }) => type === "heredoc_beginning");
    heredocs.set(root, new Map(beginnings.map((one, index) => [one, bodies[index]])));
  }
  return heredocs.get(root)?.get(beginning);
}
