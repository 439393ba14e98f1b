import type { Output } from "../run/types.ts";
import { type Figure, figureOf, MOST_FIGURES } from "./figures.ts";
import { BOTH, matches } from "./scan.ts";
import { dimensionOf } from "./units.ts";

const LONGEST_ROW = 400;
const MOST_HEADERS = 50;
/** The first that parts a header is the table's. */
const SEPARATORS = [/[|│┃]/, /\t/, /,/, / {2,}/, / (?![([]|(?:[mµun]?s|[kmg]i?b|%)(?: |$))/i];
const RULE = /^[\s|:+=\u2500-\u257f-]+$/;

/** The figures below a label, where that heads a column of a table. */
export function columnFigures(output: Output, label: string): Figure[] {
  const figures: Figure[] = [];
  const heading = new RegExp(`^(?:${label})(?![a-z\\d])`, "i");
  let headers = 0;
  for (const { input, index } of matches(output, BOTH, new RegExp(label, "gi"))) {
    if (++headers > MOST_HEADERS) break;
    const [header = "", ...rows] = input.slice(input.lastIndexOf("\n", index) + 1).split("\n", MOST_FIGURES);
    if (header.length <= LONGEST_ROW) figures.push(...readColumn(header.trim(), rows, heading));
  }
  return figures;
}

function readColumn(header: string, rows: string[], heading: RegExp): Figure[] {
  const separator = SEPARATORS.find((each) => each.test(header)) ?? "\n";
  const cellsOf = (row: string): string[] =>
    (separator === SEPARATORS.at(-1) ? row.replace(/ +/g, " ") : row).split(separator).map((cell) => cell.trim());
  const names = cellsOf(header);
  const column = names.findIndex((name) => heading.test(name));
  if (column < 0) return [];
  const unit = names[column]?.split(/[^a-zµ%]+/i).find(dimensionOf) ?? "";

  const figures: Figure[] = [];
  for (const row of rows.filter((each) => !RULE.test(each))) {
    const cells = cellsOf(row.slice(0, LONGEST_ROW).trim());
    if (cells.length !== names.length) break;
    const figure = figureOf(cells[column] ?? "");
    // A row with no figure, such as "timeout", must not leave the verdict to the others.
    if (!figure) return names.length > 1 ? [] : figures;
    figures.push({ ...figure, unit: figure.unit || unit });
  }
  return figures;
}
