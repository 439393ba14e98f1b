import { applyEdits } from "../../text.ts";
import { type Format, insertion } from "./format.ts";
import { closerOf, meaningOf, spanOf, type Token } from "./tokens.ts";

const BLOCK_START = /^if ?\(import\.meta\.vitest\b/gm;
const TOKEN =
  /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"[^"\\\n]*(?:\\[\s\S][^"\\\n]*)*"?|'[^'\\\n]*(?:\\[\s\S][^'\\\n]*)*'?|`[^`\\]*(?:\\[\s\S][^`\\]*)*`?|[\w$]+|\S/g;
const REGULAR_EXPRESSION = /\/(?:\\.|\[(?:\\.|[^\]\\\n]){0,200}\]|[^/\\[\n]){1,500}\//y;
/** After these a slash starts a regular expression, and after anything else it divides. */
const BEFORE_VALUE = /^(?:[(,=:[!&|?{;>]|return)$/;
const COMMENT = /^\/[/*]/;
const PLAIN_STRING = /^'([^"'\\]*)'$/;

/** Tests written in the source, in a top-level `if (import.meta.vitest) { … }`. */
export const vitest: Format = {
  name: /\.[cm]?[jt]sx?$/,
  empty: "",
  testMark: /import\.meta\.vitest/,
  restore(frozen, current): string {
    const [olds, owns] = [readBlocks(frozen), readBlocks(current)];
    if (meaningOfBlocks(olds) === meaningOfBlocks(owns)) return current;
    const additions = olds
      .map(spanOf)
      .map(({ start, end }) => insertion(current.length, `\n${frozen.slice(start, end)}\n`));
    return applyEdits(current, [...owns.map((block) => ({ ...spanOf(block), text: "" })), ...additions]);
  },
};

/** Quote marks and semicolons are a formatter's choice. */
function meaningOfBlocks(blocks: Token[][]): string {
  const tokens = blocks.flat().filter(({ text }) => text !== ";");
  return meaningOf(tokens.map((token) => ({ ...token, text: token.text.replace(PLAIN_STRING, '"$1"') })));
}

function readBlocks(text: string): Token[][] {
  const starts = [...text.matchAll(BLOCK_START)].map(({ index }) => index);
  return starts.flatMap((start, index) => {
    const tokens = tokenize(text, start, starts[index + 1] ?? text.length);
    const open = closerOf(tokens, 1) + 1;
    return tokens[open]?.text === "{" ? [tokens.slice(0, closerOf(tokens, open) + 1)] : [];
  });
}

function tokenize(text: string, start: number, end: number): Token[] {
  const tokens: Token[] = [];
  TOKEN.lastIndex = start;
  for (let match = TOKEN.exec(text); match && match.index < end; match = TOKEN.exec(text)) {
    if (COMMENT.test(match[0])) continue;
    REGULAR_EXPRESSION.lastIndex = match.index;
    if (match[0] === "/" && BEFORE_VALUE.test(tokens.at(-1)?.text ?? "") && REGULAR_EXPRESSION.test(text)) {
      TOKEN.lastIndex = REGULAR_EXPRESSION.lastIndex;
    }
    tokens.push({ text: text.slice(match.index, TOKEN.lastIndex), start: match.index, end: TOKEN.lastIndex });
  }
  return tokens;
}
