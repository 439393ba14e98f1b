import type { Output } from "../run/types.ts";
import type { NumberClause, NumberSource } from "./clauses.ts";
import { columnFigures } from "./columns.ts";
import { coverageFigures } from "./coverage.ts";
import {
  allFigures,
  collect,
  type Figure,
  labelledClocks,
  labelledFigures,
  labelPattern,
  loneFigure,
} from "./figures.ts";
import { matches } from "./scan.ts";
import type { Observation } from "./types.ts";
import { convert, dimensionOf, multiplierOf, rounded } from "./units.ts";

/** "src/a.ts:3" from `grep -c`, "  3 src/a.ts" from `wc`. */
const TALLY = /:(\d{1,15})$|^ {0,15}(\d{1,15})(?: (?! *total$).{0,4096})?$/gm;
/** Words that say what kind of thing is measured, which a program often leaves out of its label. */
const GENERIC_WORD = /^(?:latency|time|size|usage|count|score|value|latência|tempo|tamanho)$/i;
const DURATION_LABEL = /^(?:time|duration|runtime|elapsed|wall time|total|tempo|duração|时间)$/i;
/** Likelier to be thousands than three decimals, which programs print in any language: 1.234 and 12.500, not 143.512. */
const MAY_BE_THOUSANDS = /^[1-9](?:\.\d{3}|\d{1,2}\.\d00)$/;

const SOURCES: Record<NumberSource, (clause: NumberClause, observation: Observation) => Figure[]> = {
  label: byLabel,
  coverage: ({ label }, { output }) => orElse(coverageFigures(output, label), () => loneFigure(output)),
  output: ({ unit }, { output }) => unlabelled(output, unit),
  duration: (_, { durationMs }) => [{ value: Math.round(durationMs), unit: "ms" }],
  lines: (_, { output }) => [{ value: countLines(output), unit: "" }],
  tally: (_, { output, exitCode }) => totalTally(output, exitCode),
  "each-tally": (_, { output }) => collect(matches(output, ["stdout"], TALLY), toTally),
};

/** The different values, in the clause's own unit, that it may be speaking of. */
export function candidatesFor(clause: NumberClause, observation: Observation): number[] {
  const figures = SOURCES[clause.source](clause, observation).flatMap((figure) => readingsOf(figure, clause));
  return [...new Set(figures.flatMap((figure) => inUnitOf(clause, figure) ?? []))];
}

/** Where "1.500 ms" can be read in two ways, both have to hold. Nobody prints thousands of seconds or of percent. */
function readingsOf(figure: Figure, { groupsByPoint, source }: NumberClause): Figure[] {
  const isSmallUnit = /^(?:[mµun]s|k?b|bytes)$/i.test(figure.unit) || !dimensionOf(figure.unit);
  const isAmbiguous = groupsByPoint && source === "label" && isSmallUnit && MAY_BE_THOUSANDS.test(figure.numeral ?? "");
  return isAmbiguous ? [figure, { ...figure, value: rounded(figure.value * 1000) }] : [figure];
}

/** A share may be printed as 0.93 or as 93%. */
function inUnitOf({ unit, bound }: NumberClause, figure: Figure): number | null {
  const isFraction = !dimensionOf(figure.unit) && figure.value > 0 && figure.value < 1;
  if (dimensionOf(unit) === "percent" && isFraction) return rounded(figure.value * 100);
  if (!unit && figure.unit === "%" && bound.value > 0 && bound.value < 1) return rounded(figure.value / 100);
  if (!unit && multiplierOf(figure.unit) > 1) return rounded(figure.value * multiplierOf(figure.unit));
  return convert(figure.value, figure.unit, unit);
}

function orElse(figures: Figure[], next: () => Figure[]): Figure[] {
  return figures.length > 0 ? figures : next();
}

function byLabel(clause: NumberClause, observation: Observation): Figure[] {
  const { output } = observation;
  const words = clause.label.split(/[ _-]+/);
  const telling = words.filter((word) => !GENERIC_WORD.test(word));
  const labels = new Set([words, telling].map(labelPattern).filter(Boolean));
  const isTime = dimensionOf(clause.unit) === "time";
  for (const find of [labelledFigures, ...(isTime ? [labelledClocks] : []), columnFigures]) {
    for (const label of labels) {
      const figures = find(output, label);
      if (figures.length > 0) return figures;
    }
  }
  const isDuration = isTime && DURATION_LABEL.test(clause.label);
  return orElse(loneFigure(output), () => (isDuration ? SOURCES.duration(clause, observation) : []));
}

/** Where the goal gives a unit, figures in a unit of that kind are the only ones that it can mean. */
function unlabelled(output: Output, unit: string): Figure[] {
  const figures = orElse(allFigures(output, "stdout"), () => allFigures(output, "stderr"));
  const alike = figures.filter((figure) => unit && dimensionOf(figure.unit) === dimensionOf(unit));
  return orElse(alike, () => figures);
}

function toTally(match: RegExpExecArray): Figure {
  return { value: Number(match[1] ?? match[2]), unit: "" };
}

function totalTally(output: Output, exitCode: number): Figure[] {
  // `rg -c` and `git grep -c` print nothing where grep prints 0.
  let total = exitCode === 1 ? 0 : null;
  for (const match of matches(output, ["stdout"], TALLY)) total = (total ?? 0) + toTally(match).value;
  return total === null ? [] : [{ value: total, unit: "" }];
}

function countLines(output: Output): number {
  let count = 0;
  let isOpen = false;
  for (const piece of output.pieces("stdout")) {
    for (let at = piece.indexOf("\n"); at >= 0; at = piece.indexOf("\n", at + 1)) count++;
    if (piece) isOpen = !piece.endsWith("\n");
  }
  return isOpen ? count + 1 : count;
}
