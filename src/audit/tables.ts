import { EXPECTED_NAME } from "./assertions.ts";
import { inside, isData, type Span, splitAtCommas } from "./spans.ts";
import { contentOf, type Source, type Token } from "./tokens.ts";

/** One case of a table-driven test. */
export interface Row {
  /** The index of the bracket that opens its table. */
  table: number;
  inputs: Span[];
  expected: Span;
  /** The test itself calls that cell the expected one. Otherwise it is merely the last. */
  isNamed: boolean;
}

const HEADER_TOKENS = 5;
const DEEPEST_ROW = 400;

/** The rows of every list of lists or maps, as in `parametrize`, `test.each` or a Go table. */
export function rowsIn({ tokens }: Source): Row[] {
  return tokens.flatMap((_, table) => {
    const body = inside(tokens, table);
    if (!body || !inside(tokens, table + 1)) return [];
    const header = tokens.slice(Math.max(0, table - HEADER_TOKENS), table);
    const isLastNamed = header.some((token) => EXPECTED_NAME.test(contentOf(token).split(/[, ]/).at(-1) ?? ""));
    return splitAtCommas(tokens, body).flatMap(([from, to]) => {
      const row = inside(tokens, from);
      if (row?.[1] !== to - 1 || to - from > DEEPEST_ROW) return [];
      const cells = splitAtCommas(tokens, row);
      const named = cells.find((cell) => EXPECTED_NAME.test(keyOf(tokens, cell) ?? ""));
      const answer = named ?? cells.at(-1);
      if (!answer || cells.length < 2 || (!named && keyOf(tokens, answer) !== null)) return [];
      const inputs = cells.filter((cell) => cell !== answer).map((cell) => withoutKey(tokens, cell));
      const expected = withoutKey(tokens, answer);
      return isData(tokens, expected) ? [{ table, inputs, expected, isNamed: named !== undefined || isLastNamed }] : [];
    });
  });
}

function keyOf(tokens: Token[], [from]: Span): string | null {
  const key = tokens[from];
  return key && tokens[from + 1]?.text === ":" ? contentOf(key) : null;
}

function withoutKey(tokens: Token[], cell: Span): Span {
  return keyOf(tokens, cell) === null ? cell : [cell[0] + 2, cell[1]];
}
