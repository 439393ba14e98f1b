import { ancestor, isComment, type Syntax } from "../source/core/syntax.ts";
import { isParsed, readOutline } from "../source/index.ts";

/** A comment, or a Rust attribute, and where it starts. */
export interface Comment {
  text: string;
  index: number;
}

/** Python tools read every `#` of a comment as a new start, as in `# type: ignore  # noqa`. */
const OPENING =
  /(?=(\/\/.{0,2000}|\/\*(?:(?!\*\/).|\r?\n){0,2000}(?:\*\/)?|<!--[^>]{0,2000}>?|#!?\[[^[\]]{0,1000}\]|#[^#\r\n]{0,2000}))/g;
const CLOSED_STRING = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|`[^`]*`/g;
const LONGEST_LINE_START = 500;
/** A larger file is generated, and not worth the time to parse. */
const LARGEST_PARSED = 2 ** 20;

/** All that looks like a comment, in strings too. It takes no parser. */
export function possibleComments(source: string): Comment[] {
  return Array.from(source.matchAll(OPENING), ({ 1: text = "", index }) => ({ text, index }));
}

/** Those of the possible comments that are real. If there are any to look at, the file's parser has to be loaded. */
export function realComments<T extends Comment>(path: string, source: string, possible: T[]): T[] {
  if (possible.length === 0) return [];
  if (!isParsed(path) || source.length > LARGEST_PARSED)
    return possible.filter(({ index }) => !seemsQuoted(source, index));
  const { root } = readOutline(path, source);
  return possible.filter(({ index }) => {
    const token = tokenAt(root, index);
    const comment = isComment(token) ? token : ancestor(token, isComment);
    return comment ? comment.start === index || comment.text.startsWith("#") : token.type === "#";
  });
}

/** Those of the places that are code, and not text. It needs the parser as `realComments` does. */
export function inCode<T extends { index: number }>(path: string, source: string, places: T[]): T[] {
  if (places.length === 0) return [];
  if (!isParsed(path) || source.length > LARGEST_PARSED)
    return places.filter(({ index }) => !seemsQuoted(source, index));
  const { root } = readOutline(path, source);
  return places.filter(({ index }) => !/comment|string|text|regex/.test(tokenAt(root, index).type));
}

function tokenAt(node: Syntax, index: number): Syntax {
  const child = node.children.find(({ start, end }) => start <= index && index < end);
  return child ? tokenAt(child, index) : node;
}

/** Without a grammar, as for Vue or CSS, only the line itself is looked at. A lone `'` may be an apostrophe. */
function seemsQuoted(source: string, index: number): boolean {
  const line =
    source
      .slice(Math.max(0, index - LONGEST_LINE_START), index)
      .split("\n")
      .at(-1) ?? "";
  return /["`]|'$|\/[/*]|\/$/.test(line.replace(CLOSED_STRING, ""));
}
