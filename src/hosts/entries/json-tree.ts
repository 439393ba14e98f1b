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

// An unclosed string or comment matches to the end, so no text is scanned twice.
const STRING_OR_COMMENT = /"[^"\\]*(?:\\.[^"\\]*)*"?|\/\/[^\r\n]*|\/\*[\s\S]*?(?:\*\/|$)|^\uFEFF/g;
const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|[{}[\]]|[^\s{}[\]:,"]+/g;
const ERROR_POSITION = /at position (\d+)/;
const KINDS: Record<string, JsonNode["kind"]> = { "{": "object", "[": "list" };

/** Reads JSON, with or without comments. `path` is for the error. */
export function parseJsonTree(text: string, path: string): JsonTree {
  const comments: string[] = [];
  const code = text.replace(STRING_OR_COMMENT, (match) => {
    if (match.startsWith("/")) comments.push(match);
    return match.startsWith('"') ? match : match.replace(/[^\r\n]/g, " ");
  });
  validate(code, path);
  const root = toNode(code.trim(), code.length - code.trimStart().length, null);
  let parent = root;
  let key: RegExpExecArray | null = null;
  for (const token of [...code.matchAll(TOKEN)].slice(1, -1)) {
    if (token[0] === "}" || token[0] === "]") {
      parent.end = token.index + 1;
      parent = parent.parent ?? root;
    } else if (parent.kind === "object" && !key) {
      key = token;
    } else {
      const node = toNode(token[0], token.index, parent);
      if (key) Object.assign(node, { key: JSON.parse(key[0]), start: key.index });
      key = null;
      parent.children.push(node);
      if (node.kind !== "scalar") parent = node;
    }
  }
  return { text, code, comments, root };
}

function toNode(source: string, start: number, parent: JsonNode | null): JsonNode {
  const kind = KINDS[source.charAt(0)] ?? "scalar";
  return { kind, parent, children: [], key: null, start, valueStart: start, end: start + source.length };
}

export function valueIn({ code }: JsonTree, node: JsonNode | undefined): unknown {
  return node && JSON.parse(code.slice(node.valueStart, node.end));
}

function validate(code: string, path: string): void {
  try {
    JSON.parse(code);
  } catch (error) {
    const position = ERROR_POSITION.exec(String(error))?.[1];
    const line = position === undefined ? undefined : lineAt(code, Number(position));
    throw new UserError(`${path} is not valid JSON.`, "Put it right, then try again.", { path, line });
  }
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
