import type { Output } from "../run/types.ts";
import type { Counted } from "./clauses.ts";
import { labelledFigures } from "./figures.ts";
import { BOTH, firstMatch, matches } from "./scan.ts";

/** The singular is a count only after a 1: "3 error pages" and "Error: 404" count nothing. */
function nouns(singular: string): string {
  return String.raw`(?:${singular})(?:s|\(s\)|[ _]?count|(?<=\b[01] [a-z]{4,9}))`;
}

const LABELS: Record<Counted, string> = {
  passed: "(?:(?:tests?|checks?|testes?) )?(?:passed|passing|passaram|aprovados)|(?:测试)?通过",
  failed: "(?:(?:tests?|checks?|testes?) )?(?:failed|failing|failures?|falhas?|falharam)|失败",
  skipped: "(?:tests? )?(?:skipped|skips|pulados)|跳过",
  errors: `${nouns("error|erro|problem|issue|violation")}|错误`,
  warnings: `${nouns("warning|aviso")}|警告`,
  tests: "tests?|testes?|测试",
};

/** One line for each problem, as compilers, bundlers and loggers write them. */
const DIAGNOSTICS = {
  errors:
    /(?:[Ee]rror(?=(?:\[\w{1,9}\]| [A-Z]{1,4}\d{1,6})?:)|ERROR\b)(?<=(?:^|: |\[)(?:fatal )?.{5})|(?:^|: |\[)(?:Erro:|erro:|ERRO\b|错误[:：\]])/gm,
  warnings:
    /[Ww]arning(?:\[\w{1,9}\]| [A-Z]{1,4}\d{1,6})?:|WARN(?<!npm WARN|\wWARN)(?:ING)?\b|\b(?:[Aa]viso:|AVISO\b)|(?<![无有])警告[:：\]]/g,
};
/** "26/26", and not the "[26/26]" of a progress line. It starts at the slash, which the engine can skip ahead to. */
const FULL_SCORE = /\/ ?(\d{1,9})(?![\w/\]])(?<=(?<![\w/.[])\1 ?\/ ?\1)/g;
const ENOUGH_DIAGNOSTICS = 100_000;

/** The figures that a command with no known summary gives for itself: "errors: 0", "12 passed". */
export function ownCounts(output: Output, counted: Counted): number[] {
  const values = labelledFigures(output, LABELS[counted]).map(({ value }) => value);
  return [...new Set(values.filter((value) => Number.isInteger(value) && value >= 0))];
}

export function fullScore(output: Output): number[] {
  const score = firstMatch(output, BOTH, FULL_SCORE);
  return score ? [Number(score[1])] : [];
}

export function countDiagnostics(output: Output, counted: "errors" | "warnings"): number {
  let count = 0;
  for (const _ of matches(output, BOTH, DIAGNOSTICS[counted])) if (++count === ENOUGH_DIAGNOSTICS) break;
  return count;
}
