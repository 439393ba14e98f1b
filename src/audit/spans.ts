import { isOpener, type Token } from "./tokens.ts";

/** The tokens from one index up to, and not including, another. */
export type Span = [from: number, to: number];

const CONSTANT = /^(?:true|false|True|False|None|null|nil|undefined)$/;
const DATA_MARK = /^(?:[()[\]{},:&!.-]|=>|::)$/;
/** Words that only wrap data: `vec![1]`, `Some(1)`, `[]int{1}`, `"a".to_string()`. */
const WRAPPER = /^(?:vec|Some|Ok|String|from|to_string|to_owned|into|map|string|bool|byte|u?int\d*|float\d*)$/;
const INTERPOLATED = /^`.*\$\{|^r?f|^".*#\{/is;
const LONGEST_STATEMENT = 2000;
const FARTHEST_ASSIGNMENT = 200;

/** The indexes in a span that lie inside no bracket. An opening bracket stands for all that it holds. */
export function topLevel(tokens: Token[], [from, to]: Span): number[] {
  const indexes: number[] = [];
  for (let index = from; index < to; index = after(tokens, index)) indexes.push(index);
  return indexes;
}

function after(tokens: Token[], index: number): number {
  return Math.max(index, tokens[index]?.partner ?? index) + 1;
}

export function splitAtCommas(tokens: Token[], span: Span): Span[] {
  const commas = topLevel(tokens, span).filter((index) => tokens[index]?.text === ",");
  const starts = [span[0], ...commas.map((index) => index + 1)];
  return starts.map((start, nth): Span => [start, commas[nth] ?? span[1]]).filter(([from, to]) => from < to);
}

/** What the bracket at an index holds; null when none opens there. */
export function inside(tokens: Token[], index: number): Span | null {
  const token = tokens[index];
  return token && isOpener(token) && token.partner !== null ? [index + 1, token.partner] : null;
}

/** From an index to the end of its statement: the end of the line, once its brackets are closed. */
export function restOfStatement(tokens: Token[], from: number): Span {
  let index = from;
  for (let token = tokens[index]; token && index < from + LONGEST_STATEMENT; token = tokens[index]) {
    const isContinued = index === from || [",", "\\"].includes(tokens[index - 1]?.text ?? "");
    if (token.text === ";" || (token.partner ?? index) < index || (token.indent !== null && !isContinued)) break;
    index = after(tokens, index);
  }
  return [from, index];
}

export function isLiteral({ kind, text }: Token): boolean {
  return kind === "number" || (kind === "string" ? !INTERPOLATED.test(text) : CONSTANT.test(text));
}

/** The literals of a span that are values, and not the keys of a map. */
export function valuesIn(tokens: Token[], [from, to]: Span): Token[] {
  return tokens.slice(from, to).filter((token, nth) => isLiteral(token) && !isKey(tokens, from + nth, to));
}

/** Whether a span is a literal, or a list or map of nothing but literals. */
export function isData(tokens: Token[], [from, to]: Span): boolean {
  return tokens
    .slice(from, to)
    .every(
      (token, nth) =>
        isLiteral(token) ||
        DATA_MARK.test(token.text) ||
        (token.kind === "word" && (isKey(tokens, from + nth, to) || (WRAPPER.test(token.text) && to - from > 1))),
    );
}

function isKey(tokens: Token[], index: number, to: number): boolean {
  return index + 1 < to && [":", "=>"].includes(tokens[index + 1]?.text ?? "");
}

/** For each token, the first token of its line and of each line that it is indented under, innermost first. */
export function enclosingLines(tokens: Token[]): number[][] {
  let lines: number[] = [];
  return tokens.map(({ indent }, index) => {
    if (indent !== null) lines = [index, ...lines.filter((start) => (tokens[start]?.indent ?? 0) < indent)];
    return lines;
  });
}

/** What a lone name was last given before it is used, as in `want := 3`; any other span stands for itself. */
export function assignedTo(tokens: Token[], span: Span): Span {
  const [from, to] = span;
  if (to - from !== 1 || tokens[from]?.kind !== "word") return span;
  for (let index = from - 1; index >= Math.max(0, from - FARTHEST_ASSIGNMENT); index--) {
    const isAssigned = ["=", ":="].includes(tokens[index + 1]?.text ?? "");
    if (isAssigned && tokens[index]?.text === tokens[from]?.text) return restOfStatement(tokens, index + 2);
  }
  return span;
}
