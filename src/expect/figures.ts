import type { Output } from "../run/types.ts";
import { BOTH, escaped, matches, wholeOutput } from "./scan.ts";
import { LETTER } from "./tokens.ts";
import { dimensionOf, NUMERAL, toNumber } from "./units.ts";

/** A number in a command's output, with the letters that follow it. */
export interface Figure {
  value: number;
  unit: string;
  /** As printed. */
  numeral?: string;
}

/** Beyond so many different figures, the output is a data set and no longer a result. */
export const MOST_FIGURES = 1000;
const SHORT_OUTPUT = 200;
const NEARBY = 80;

const UNIT = "%|[a-zµμ]{1,12}|毫秒|秒|分钟|万|亿";
const QUANTITY = String.raw`(?<![\w.,-])(?:(?<minutes>\d{1,6})m ?(?=[\d.]{1,12}s))?(?<numeral>-?${NUMERAL})(?!\d|[-:]\d) ?(?<unit>${UNIT})?`;
const ANY_QUANTITY = new RegExp(QUANTITY, "gi");
const LONE_QUANTITY = new RegExp(`^${QUANTITY}$`, "i");
/** The rest of a name, and the sign that gives it a value: `_ms": `, ` latency (ms) = `. */
const ASSIGNED = new RegExp(
  String.raw`^(?<rest>(?:[ _-][a-z]{1,16}){0,2}(?: ?[([][^\d\n()]{1,8}[)\]])?)["'*. \t]*[:=：|][ \t"'*~≈$]*${QUANTITY}`,
  "i",
);
const FOLLOWING = new RegExp(String.raw`^(?<rest>(?: [a-z]{1,16})?)(?: is| was| of| 为)?[ \t~≈为是]*${QUANTITY}`, "i");
const PRECEDING = new RegExp(String.raw`${QUANTITY}[ \t(个条]*$`, "i");
const CLOCK = String.raw`(?:(?<hours>\d{1,4}):)?(?<minutes>\d{1,4}):(?<seconds>\d\d(?:\.\d{1,9})?)(?![\d:])`;
const NUMBERS_LEAD = /(?:^|[\n,;:(|])[^a-z\n,;:(|]*$|\b(?:found|with|generated|ran|and) $/i;
const LIMIT_WORDS = /\b(?:target|limit|budget|threshold|required|expected|goal|baseline)\b/i;

function toFigure(match: RegExpExecArray): Figure | null {
  const { minutes = "0", numeral = "", unit = "", rest = "" } = match.groups ?? {};
  const value = Number(minutes) * 60 + toNumber(numeral);
  const unitInName = rest.split(/[^a-zµ%]+/i).find(dimensionOf);
  if (Number.isNaN(value) || LIMIT_WORDS.test(rest.replaceAll("_", " "))) return null;
  return { value, numeral, unit: dimensionOf(unit) ? unit : (unitInName ?? unit) };
}

/** The different figures among the matches. */
export function collect(found: Iterable<RegExpExecArray>, read = toFigure): Figure[] {
  const figures = new Map<string, Figure>();
  for (const match of found) {
    const figure = read(match);
    if (figure) figures.set(`${figure.value} ${figure.unit}`, figure);
    if (figures.size > MOST_FIGURES) break;
  }
  return [...figures.values()];
}

export function allFigures(output: Output, stream: "stdout" | "stderr"): Figure[] {
  return collect(matches(output, [stream], ANY_QUANTITY));
}

/** The figure of a command that prints nothing else. */
export function loneFigure(output: Output): Figure[] {
  const figure = figureOf(wholeOutput(output, SHORT_OUTPUT)?.trim() ?? "");
  return figure ? [figure] : [];
}

/** Null unless the text is one figure. */
export function figureOf(text: string): Figure | null {
  const match = LONE_QUANTITY.exec(text);
  return match && toFigure(match);
}

/** The times that follow a label as a clock shows them: `Duration: 00:02:03`, `elapsed 2:03`. */
export function labelledClocks(output: Output, label: string): Figure[] {
  const pattern = new RegExp(String.raw`(?<![a-z])(?:${label})(?![a-z])[^\d\n]{0,50}${CLOCK}`, "gi");
  return collect(matches(output, BOTH, pattern), ({ groups }) => ({
    value: Number(groups?.hours ?? 0) * 3600 + Number(groups?.minutes) * 60 + Number(groups?.seconds),
    unit: "s",
  }));
}

/** A pattern for the words of a label, however a program joins them. */
export function labelPattern(words: string[]): string {
  return words.map(escaped).join("[ _-]?");
}

/** The figures that stand beside a label: `p95: 143 ms`, `"p95_ms": 143`, `3 errors`. */
export function labelledFigures(output: Output, label: string): Figure[] {
  const pattern = new RegExp(`(?:${label})`, "gi");
  const letter = new RegExp(`[${LETTER}]`);
  const joins = (inner = "", outer = ""): boolean => outer !== "_" && letter.test(inner) && letter.test(outer);
  return collect(matches(output, BOTH, pattern), ({ 0: name, index, input }) => {
    const before = input.slice(Math.max(0, index - NEARBY), index);
    const after = input.slice(index + name.length, index + name.length + NEARBY);
    return joins(name[0], before.at(-1)) || joins(name.at(-1), after[0]) ? null : figureBeside(before, after);
  });
}

function figureBeside(before: string, after: string): Figure | null {
  const line = before.slice(before.lastIndexOf("\n") + 1);
  if (LIMIT_WORDS.test(line.split(/[\d,;(]/).at(-1) ?? "")) return null;
  const preceding = PRECEDING.exec(line);
  const assigned = ASSIGNED.exec(after);
  // In "3 passed 1 failed" a label takes the number before it, and in "p50 80 ms p95 143 ms" the one after.
  const leads = preceding && (/^\W*\d/.test(line) || NUMBERS_LEAD.test(line.slice(0, preceding.index)));
  const isNamed = assigned && (!assigned.groups?.rest || !leads) && !(leads && after.trimStart().startsWith("|"));
  const match = isNamed ? assigned : leads ? preceding : (FOLLOWING.exec(after) ?? preceding);
  return match && toFigure(match);
}
