import type { Span } from "./format.ts";
import { closerOf, depthChange, meaningOf, spanOf, type Token } from "./tokens.ts";

export interface Item extends Span {
  /** "fn add", "mod tests", "impl Display for Point". */
  name: string;
  docs: Token[];
  /** Each without blanks, such as "#[cfg(test)]". */
  attributes: string[];
  /** All of it but the documentation. */
  code: Token[];
  /** What a module, `impl` or trait holds. */
  body: Body | null;
}

export interface Body extends Span {
  items: Item[];
}

const TOKEN =
  /\/\/.*|\/\*|[bc]?r(#{0,255})"[\s\S]*?(?:"\1|$)|[bc]?"[^"\\]*(?:\\[\s\S][^"\\]*)*"?|b?'(?:\\.[^'\n]{0,9}|[^\\'\n])'|[\p{L}\d_]+|\S/gu;
const COMMENT_MARK = /\/\*|\*\//g;
const OUTER_DOC = /^\/(?:\/\/(?!\/)|\*\*(?![*/]))/;
const INNER_DOC = /^\/[/*]!/;
const NAMED = /^(?:fn|mod|struct|enum|union|trait|type|static|const)$/;
const KEYWORD = /^(?:fn|mod|struct|enum|union|trait|type|static|const|impl|use)$/;
const FUNCTION_QUALIFIER = /^(?:fn|unsafe|async|extern)$/;
const ENDS_AT_SEMICOLON = /^(?:use|type|static|const)$/;
const CONTAINER = /^(?:mod|impl|trait)$/;
const DEEPEST_MODULE = 30;

export function readRust(text: string): Body {
  return { start: 0, end: text.length, items: readItems(tokenize(text), 0) };
}

/** Plain comments are dropped. A lifetime comes out as a quote and a word. */
function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) {
    if (match[0] === "/*") TOKEN.lastIndex = blockCommentEnd(text, match.index);
    const token = { text: text.slice(match.index, TOKEN.lastIndex), start: match.index, end: TOKEN.lastIndex };
    if (!isComment(token) || OUTER_DOC.test(token.text) || INNER_DOC.test(token.text)) tokens.push(token);
  }
  return tokens;
}

function isComment({ text }: Token): boolean {
  return text.startsWith("//") || text.startsWith("/*");
}

function blockCommentEnd(text: string, start: number): number {
  let depth = 0;
  COMMENT_MARK.lastIndex = start;
  for (let mark = COMMENT_MARK.exec(text); mark; mark = COMMENT_MARK.exec(text)) {
    depth += mark[0] === "/*" ? 1 : -1;
    if (depth === 0) return COMMENT_MARK.lastIndex;
  }
  return text.length;
}

function readItems(tokens: Token[], depth: number): Item[] {
  const items: Item[] = [];
  for (let start = 0; start < tokens.length; ) {
    const { item, next } = readInner(tokens, start) ?? readItem(tokens, start, depth);
    items.push(item);
    start = next;
  }
  return items;
}

/** `//!` lines and `#![…]`, which speak of the module around them. */
function readInner(tokens: Token[], start: number): { item: Item; next: number } | null {
  let next = start;
  while (INNER_DOC.test(tokens[next]?.text ?? "")) next++;
  const docs = tokens.slice(start, next);
  if (docs.length > 0)
    return { next, item: { name: "//!", docs, attributes: [], code: [], body: null, ...spanOf(docs) } };
  if (tokens[start]?.text !== "#" || tokens[start + 1]?.text !== "!") return null;
  next = Math.max(closerOf(tokens, start + 2), start + 1) + 1;
  const code = tokens.slice(start, next);
  const name = joined(code);
  return { next, item: { name, docs: [], attributes: [name], code, body: null, ...spanOf(code) } };
}

function readItem(tokens: Token[], start: number, depth: number): { item: Item; next: number } {
  const docs: Token[] = [];
  const attributes: string[] = [];
  let head = start;
  for (let token = tokens[head]; token && (isComment(token) || token.text === "#"); token = tokens[head]) {
    const last = isComment(token) ? head : Math.max(closerOf(tokens, head + 1), head);
    if (isComment(token)) docs.push(token);
    else attributes.push(joined(tokens.slice(head, last + 1)));
    head = last + 1;
  }
  const { keyword, open, last } = readShape(tokens, head);
  const word = tokens[keyword]?.text ?? "";
  const name = NAMED.test(word)
    ? `${word} ${tokens[keyword + 1]?.text}`
    : meaningOf(tokens.slice(Math.max(keyword, head), open ?? last));
  const own = tokens.slice(start, last + 1);
  const body =
    open !== null && CONTAINER.test(word) && depth < DEEPEST_MODULE
      ? {
          start: tokens[open]?.end ?? 0,
          end: tokens[last]?.start ?? 0,
          items: readItems(tokens.slice(open + 1, last), depth + 1),
        }
      : null;
  const code = own.filter((token) => !isComment(token));
  return { next: Math.max(last, start) + 1, item: { name, docs, attributes, code, body, ...spanOf(own) } };
}

/** Where an item's keyword, its opening brace and its last token are. */
function readShape(tokens: Token[], head: number): { keyword: number; open: number | null; last: number } {
  let keyword = -1;
  for (let index = head; index < tokens.length; index++) {
    const text = tokens[index]?.text ?? "";
    const isQualifier = text === "const" && FUNCTION_QUALIFIER.test(tokens[index + 1]?.text ?? "");
    if (keyword === -1 && KEYWORD.test(text) && !isQualifier) keyword = index;
    if (text === ";") return { keyword, open: null, last: index };
    if (depthChange(text) <= 0) continue;
    const last = closerOf(tokens, index);
    if (text === "{" && !ENDS_AT_SEMICOLON.test(tokens[keyword]?.text ?? "")) return { keyword, open: index, last };
    index = last;
  }
  return { keyword, open: null, last: tokens.length - 1 };
}

function joined(tokens: Token[]): string {
  return tokens.map(({ text }) => text).join("");
}
