import type { Output } from "../run/types.ts";
import { collect, type Figure, labelledFigures } from "./figures.ts";
import { BOTH, matches } from "./scan.ts";

/** How a goal, a table's heading or a summary line may name each measure. */
const MEASURES = [/stmts|statement|instru|语句/i, /line|linha|行/i, /branch|ramo|分支/i, /func|funç|函数/i];

const TABLE_ROW = /^(?:[#ℹ] )? ?(?:file|all [a-z…]{1,5}) {0,200}\|.{1,400}/gim;
/** Node cuts "all files" to the width of the longest file name. */
const TOTAL_ROW = /^\W*all /i;
const SUMMARY_LINE = /^(?<name>Statements|Lines|Branches|Functions) {1,9}: (?<numeral>[\d.]{1,8})(?<unit>%)/gm;

/** Totals, the most exact first: pytest-cov's two, `go tool cover -func`, and go's figure for each package. */
const TOTALS = [
  /Total coverage: (?<numeral>[\d.]{1,8})(?<unit>%)/g,
  /^TOTAL [ \d]{1,400} (?<numeral>[\d.]{1,8})(?<unit>%)/gm,
  /^total:\s{1,80}\(statements\)\s{1,80}(?<numeral>[\d.]{1,8})(?<unit>%)/gm,
  /coverage: (?<numeral>[\d.]{1,8})(?<unit>%) of statements/g,
];

/** Plain "coverage" is that of statements, or of lines where a report has no statements. */
export function coverageFigures(output: Output, label: string): Figure[] {
  const named = MEASURES.find((measure) => measure.test(label));
  const general = MEASURES.slice(0, 2);
  const totals = !named || general.includes(named) ? TOTALS : [];
  const attempts = [
    ...(named ? [named] : general).map((measure) => () => fromReport(output, measure)),
    ...totals.map((total) => () => collect(matches(output, BOTH, total))),
    () => labelledFigures(output, named ? `(?:${named.source})\\w{0,2} coverage` : "coverage|cobertura|覆盖率"),
  ];
  for (const attempt of attempts) {
    const figures = attempt();
    if (figures.length > 0) return figures;
  }
  return [];
}

/** Istanbul's table and summary; the tables of node and bun have the same form with other columns. */
function fromReport(output: Output, measure: RegExp): Figure[] {
  let column = -1;
  const inTable = collect(matches(output, BOTH, TABLE_ROW), ([row]) => {
    const cells = row.split("|");
    if (!TOTAL_ROW.test(row)) column = cells.findIndex((cell) => cell.includes("%") && measure.test(cell));
    const value = Number.parseFloat(cells[column] ?? "");
    return Number.isNaN(value) ? null : { value, unit: "%" };
  });
  if (inTable.length > 0) return inTable;
  return collect(matches(output, BOTH, SUMMARY_LINE), ({ groups }) =>
    measure.test(groups?.name ?? "") ? { value: Number(groups?.numeral), unit: "%" } : null,
  );
}
