import { admits, describeBound, measure } from "../bound.ts";
import type { Clause, NumberClause, NumberSource } from "../clauses.ts";
import { type CommandTraits, isSearch } from "../command.ts";
import { MOST_FIGURES } from "../figures.ts";
import { candidatesFor } from "../measurements.ts";
import type { Amount, Phrase } from "../phrase.ts";
import type { Observation } from "../types.ts";
import { dimensionOf, isAmbiguous, unitSuffix } from "../units.ts";
import { boundsVersion } from "../versions.ts";
import { groupsByPoint } from "../words/index.ts";
import type { Kind, Outcome } from "./kind.ts";

const LONGEST_LABEL = 3;
const RATE = /^(?:\w{1,12}\/\w{1,8}|[fqrt]ps|\w{1,12} per second)$/i;
const HAN = /[\u3400-\u9fff]/g;
const SUBJECTS: Partial<Record<NumberSource, string>> = {
  output: "a number",
  duration: "a run time",
  lines: "a line count",
  tally: "a count",
  "each-tally": "each count",
};

function read(whole: Phrase, command: CommandTraits): Clause[] | null {
  const circumstances = whole.terms.findIndex(({ role }) => role === "on");
  const phrase = circumstances < 0 ? whole : whole.slice(0, circumstances);
  const { amount } = phrase;
  if (!amount || phrase.has("no", "not", "or", "formerly", "quote", "pattern")) return null;
  const notation = groupsByPoint(phrase.text) ? ({ groupsByPoint: true } as const) : {};
  if (isAmbiguous(amount.numeral, notation.groupsByPoint)) return null;
  const index = phrase.terms.findIndex((term) => term.amount);
  const [before, after] = [phrase.slice(0, index), phrase.slice(index + 1)];
  const isRate = before.has("word") && RATE.test(after.text);
  const sides = (isRate ? [before] : [before, after]).map((side) => side.without("shows", "each", "ends"));
  const [label = phrase.slice(0, 0), secondLabel] = sides.filter(({ terms }) => terms.length > 0);
  const source =
    secondLabel || (circumstances >= 0 && label.terms.length !== 1) ? null : sourceOf(phrase, label, amount, command);
  if (!source) return null;
  if (boundsVersion(amount, label, command)) return null;
  const isFloor = source === "coverage";
  const relation = amount.relation ?? (source === "duration" ? "<=" : isFloor ? ">=" : "=");
  const name = SUBJECTS[source] ? "" : label.text.replace(/[`*]/g, "");
  return [
    { kind: "number", source, label: name, bound: { relation, value: amount.value }, unit: amount.unit, ...notation },
  ];
}

function sourceOf(phrase: Phrase, label: Phrase, amount: Amount, command: CommandTraits): NumberSource | null {
  const { relation, unit, value } = amount;
  // A Chinese word is two or three characters, each a term of its own.
  if (label.terms.length - (label.text.match(HAN)?.length ?? 0) * 0.6 > LONGEST_LABEL) return null;
  if (command.tallies && dimensionOf(unit) !== "time") return phrase.has("each") ? "each-tally" : "tally";
  if (phrase.has("each")) return null;
  if (label.has("coverage")) return label.terms.length > 2 ? "label" : "coverage";
  if (label.terms.length === 0) {
    if (dimensionOf(unit) === "time") return phrase.has("shows") || command.printsValue ? "output" : "duration";
    // Any other bare number is text to look for, but a 0 turns up in almost any output.
    return relation || unit || value === 0 ? "output" : null;
  }
  if (label.hasOnly("matches") && !unit && (isSearch(command) || /^(?:lin|行)/i.test(label.text))) return "lines";
  // "3 files created" describes an outcome, where "rows: 3" and "at least 3 rows" name a figure.
  const isNamed = relation !== null || /:\s*-?\d/.test(phrase.text);
  return isNamed && !label.has("passed", "succeeds", "exit", "all") ? "label" : null;
}

function describe({ source, label, bound, unit }: NumberClause): string {
  const subject = SUBJECTS[source] ?? label;
  const link = SUBJECTS[source] && ["=", "<=", ">="].includes(bound.relation) ? " of" : "";
  return `${subject}${link} ${describeBound(bound)}${unitSuffix(unit)}`;
}

function judge(clause: NumberClause, observation: Observation): Outcome {
  const { source, label, bound, unit } = clause;
  const values = candidatesFor(clause, observation);
  const shown = `${values
    .slice(0, 4)
    .map((value) => `${value}${unitSuffix(unit)}`)
    .join(", ")}${values.length > 4 ? ", …" : ""}`;
  const unknown = measure(bound, null);
  if (values.length === 0)
    return { observed: label ? `no figure for ${label} in the output` : "no number", ...unknown };
  if (values.length > (source === "output" ? 1 : MOST_FIGURES)) {
    return { observed: `several numbers (${shown}); the goal has to name one`, ...unknown };
  }
  // When a label occurs more than once, nothing is guessed: each of its figures has to hold.
  const worst = values.find((value) => !admits(bound, value)) ?? values[0] ?? null;
  return { observed: `${label} ${shown}`.trim(), ...measure(bound, worst) };
}

export const number: Kind<NumberClause> = { read, describe, judge };
