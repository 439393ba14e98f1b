import { lineEndOf } from "./entry.ts";
import { hasComment, type JsonNode, type JsonTree, nodeAt } from "./json-tree.ts";

// jsonc-parser's own `modify` lays the neighbouring lines out anew, and drops the comments beside what it removes.

const FIRST_INDENT = /^[ \t]+(?=")/m;
const INDENT = /^[ \t]*/;
const REST_OF_LINE_IS_BLANK = /^[ \t]*\r?\n/;

/** Adds a last member to an object, or with a null key a last item to a list, laid out like its neighbours. */
export function appendTo(tree: JsonTree, container: JsonNode, key: string | null, value: unknown): string {
  const { text, code, root } = tree;
  const last = container.children.at(-1);
  const isOnOneLine = (node: JsonNode): boolean => !code.slice(node.valueStart, node.end).includes("\n");
  if (last ? isOnOneLine(container) : root.children.length > 0 && isOnOneLine(root)) {
    const member = `${key === null ? "" : `${JSON.stringify(key)}:`}${JSON.stringify(value)}`;
    const at = last?.end ?? container.end - 1;
    return splice(text, at, at, last ? `,${member}` : member);
  }

  const lineEnd = lineEndOf(text);
  const step = FIRST_INDENT.exec(code)?.[0] ?? "  ";
  const outer = indentAt(text, container.start);
  const indent = last && indentAt(text, last.start) !== outer ? indentAt(text, last.start) : outer + step;
  const member = `\n${key === null ? "" : `${JSON.stringify(key)}: `}${JSON.stringify(value, null, step)}`;
  // A comment at the end of the last line stays on that line.
  const at = text.slice(0, container.end - 1).trimEnd().length;
  const closing = last || text.slice(at, container.end).includes("\n") ? "" : lineEnd + outer;
  const added = splice(text, at, at, member.replaceAll("\n", lineEnd + indent) + closing);
  return last ? splice(added, last.end, last.end, ",") : added;
}

/** Adds a value that is not there yet, and the objects that are missing on the way to it. */
export function addAt(tree: JsonTree, node: JsonNode, [key = "", ...rest]: string[], value: unknown): string {
  const child = nodeAt(node, key);
  if (child?.kind === "object") return addAt(tree, child, rest, value);
  return appendTo(
    tree,
    node,
    key,
    rest.reduceRight((inner, name) => ({ [name]: inner }), value),
  );
}

/** The largest part around a node that holds nothing else but filler. A comment is never filler. */
export function withEmptyParents(tree: JsonTree, node: JsonNode, isFiller: (sibling: JsonNode) => boolean): JsonNode {
  const { parent } = node;
  if (!parent?.children.every((child) => child === node || isFiller(child)) || hasComment(tree, parent)) return node;
  return withEmptyParents(tree, parent, isFiller);
}

/** The reverse of `appendTo`, for a node at any place among its siblings. */
export function removeNode({ text, code, comments }: JsonTree, node: JsonNode): string {
  const siblings = node.parent?.children ?? [];
  const isLast = node === siblings.at(-1);
  const comma = isLast ? code.lastIndexOf(",", node.start) : code.indexOf(",", node.end);
  const end = comma === node.end ? comma + 1 : node.end;
  const spaceStart = text.slice(0, node.start).trimEnd().length;
  // Pulling the rest of the line up could put it inside a comment.
  const followsComment = comments.some(
    (comment) => comment.startsWith("//") && text.endsWith(comment.trimEnd(), spaceStart),
  );
  const start = followsComment && !REST_OF_LINE_IS_BLANK.test(text.slice(end)) ? node.start : spaceStart;
  if (siblings.length === 1 || comma === node.end) return splice(text, start, end, "");
  if (isLast) return splice(splice(text, start, end, ""), comma, comma + 1, "");
  return splice(splice(text, comma, comma + 1, ""), start, end, "");
}

export function replaceValue({ text }: JsonTree, node: JsonNode, value: unknown): string {
  return splice(text, node.valueStart, node.end, JSON.stringify(value));
}

function splice(text: string, start: number, end: number, insert: string): string {
  return text.slice(0, start) + insert + text.slice(end);
}

function indentAt(text: string, offset: number): string {
  return INDENT.exec(text.slice(text.lastIndexOf("\n", offset) + 1))?.[0] ?? "";
}
