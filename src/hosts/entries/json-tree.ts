import { type Node, type ParseError, parseTree, visit } from "jsonc-parser";
import { UserError } from "../../errors.ts";

/** A JSON value and its place in the text. */
export interface JsonNode {
  kind: "object" | "list" | "scalar";
  parent: JsonNode | null;
  children: JsonNode[];
  /** Null for an item of a list, and for the root. */
  key: string | null;
  /** Where its key starts, or the value itself when it has none. */
  start: number;
  valueStart: number;
  end: number;
}

export interface JsonTree {
  text: string;
  /** The text with its comments blanked out, so that offsets agree. */
  code: string;
  comments: string[];
  root: JsonNode;
}

/** Reads JSON, with or without comments. `path` is for the error. */
export function parseJsonTree(text: string, path: string): JsonTree {
  const source = text.replace(/^\uFEFF/, " ");
  const errors: ParseError[] = [];
  const root = parseTreeOf(source, errors);
  if (!root || errors.length > 0) {
    const line = errors[0] && lineAt(text, errors[0].offset);
    throw new UserError(`${path} is not valid JSON.`, "Put it right, then try again.", { path, line });
  }
  const comments: string[] = [];
  let code = "";
  visit(source, {
    onComment(offset, length) {
      const comment = source.slice(offset, offset + length);
      comments.push(comment);
      code += source.slice(code.length, offset) + comment.replace(/[^\r\n]/g, " ");
    },
  });
  return { text, code: code + source.slice(code.length), comments, root: toNode(root, null) };
}

function parseTreeOf(source: string, errors: ParseError[]): Node | undefined {
  try {
    return parseTree(source, errors);
  } catch {
    // It is nested too deeply.
    return undefined;
  }
}

/** A property and its value become one node. */
function toNode(member: Node, parent: JsonNode | null): JsonNode {
  const [key, value = member] = member.type === "property" ? (member.children ?? []) : [];
  const node: JsonNode = {
    kind: value.type === "object" ? "object" : value.type === "array" ? "list" : "scalar",
    parent,
    children: [],
    key: key ? String(key.value) : null,
    start: member.offset,
    valueStart: value.offset,
    end: value.offset + value.length,
  };
  node.children = value.children?.map((child) => toNode(child, node)) ?? [];
  return node;
}

export function valueIn({ code }: JsonTree, node: JsonNode | undefined): unknown {
  return node && JSON.parse(code.slice(node.valueStart, node.end));
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split("\n").length;
}

/** Of two equal keys the last counts, as it does for JSON.parse. */
export function nodeAt(node: JsonNode | undefined, ...keys: string[]): JsonNode | undefined {
  return keys.reduce((parent, key) => parent?.children.findLast((child) => child.key === key), node);
}

export function hasComment({ text, code, comments }: JsonTree, node: JsonNode): boolean {
  return node.parent ? text.slice(node.start, node.end) !== code.slice(node.start, node.end) : comments.length > 0;
}
