import { assertionsIn } from "./assertions.ts";
import { assignedTo, isData, type Span, valuesIn } from "./spans.ts";
import { rowsIn } from "./tables.ts";
import { contentOf, type Source } from "./tokens.ts";

/** What one assertion puts in, and what it wants back. */
export interface Example {
  inputs: string[];
  answer: string[];
}

export function examplesIn(source: Source): Example[] {
  const { tokens } = source;
  const values = (span: Span): string[] => valuesIn(tokens, span).map(contentOf);

  /** Follows variables back, as in `text = "a b"; result = count(text); assert result == 2`. */
  function inputsOf(span: Span, depth: number): string[] {
    const names = tokens.slice(...span).flatMap(({ kind }, nth) => (kind === "word" ? span[0] + nth : []));
    const behind = (depth === 0 ? [] : names.slice(0, 8)).flatMap((index) => {
      const assigned = assignedTo(tokens, [index, index + 1]);
      return assigned[0] === index ? [] : inputsOf(assigned, depth - 1);
    });
    return [...values(span), ...behind];
  }

  const asserted = assertionsIn(source).flatMap(({ actual, expected }) => {
    const answer = assignedTo(tokens, expected);
    return isData(tokens, answer) ? [{ inputs: inputsOf(actual, 2), answer: values(answer) }] : [];
  });
  const tabled = rowsIn(source).map(({ inputs, expected }) => ({
    inputs: inputs.flatMap(values),
    answer: values(expected),
  }));
  return [...asserted, ...tabled].filter(({ inputs, answer }) => inputs.length > 0 && answer.length > 0);
}
