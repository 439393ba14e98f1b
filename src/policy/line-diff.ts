import { groupBy } from "../text.ts";
import type { Edit } from "./facts.ts";

const MOST_LINES_SHOWN = 20;

/** The lines that only one of two texts has, whatever their order and indentation. */
export function linesThatDiffer(before: string | null, after: string | null): Edit["lines"] {
  const linesOf = (text: string | null): string[] =>
    (text ?? "")
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean);
  function onlyIn(text: string | null, other: string | null): string[] {
    const unmatched = groupBy(linesOf(other), (line) => line);
    return linesOf(text)
      .filter((line) => unmatched.get(line)?.pop() === undefined)
      .slice(0, MOST_LINES_SHOWN);
  }
  return { lost: onlyIn(before, after), gained: onlyIn(after, before) };
}
