import type { Summary } from "../../tools/results.ts";
import { admits, describeBound, measure } from "../bound.ts";
import type { Bound, Clause, CountClause, Counted, Relation } from "../clauses.ts";
import type { CommandTraits } from "../command.ts";
import { countDiagnostics, fullScore, ownCounts } from "../own-counts.ts";
import type { Phrase } from "../phrase.ts";
import type { Observation } from "../types.ts";
import { isAmbiguous } from "../units.ts";
import type { Kind, Outcome } from "./kind.ts";

/** What a bare figure means: more passes and fewer skips or warnings than were asked for are no fault. */
const BARE: Record<Counted, Relation> = {
  passed: ">=",
  failed: "=",
  skipped: "<=",
  errors: "=",
  warnings: "<=",
  tests: ">=",
};
const OUTCOMES = ["passed", "failed", "skipped", "errors", "warnings"] as const;

export const DOUBTS = { unfinished: "a run that did not finish", conflicting: "summaries that disagree" };

function read(phrase: Phrase, command: CommandTraits): Clause[] | null {
  if (command.tallies) return null;
  const words = phrase.without("shows", "ends", "all");
  const clause = (of: Counted, bound: Bound): Clause => ({
    kind: "count",
    of,
    bound,
    needsSummary: command.namesTestRunner,
  });
  const [part, whole] =
    words.terms
      .find(({ role }) => role === "ratio")
      ?.text.split("/")
      .map(Number) ?? [];
  if (part !== undefined) {
    if (part !== whole || !words.hasOnly("ratio", "tests", "passed", "succeeds")) return null;
    return [clause("passed", { relation: ">=", value: part })];
  }
  if (!words.hasOnly("number", "no", "or", "tests", ...OUTCOMES)) return null;

  const named: Counted[] = OUTCOMES.filter((outcome) => words.has(outcome));
  const counted: Counted[] = named.length === 0 && words.has("tests") ? ["tests"] : named;
  const { amount } = words;
  if (counted.length === 0 || (counted.length > 1 && !words.has("or"))) return null;
  if (words.has("no")) return words.has("number") ? null : counted.map((of) => clause(of, { relation: "=", value: 0 }));
  if (!amount || amount.unit || !Number.isInteger(amount.value) || isAmbiguous(amount.numeral)) return null;
  const { relation, value } = amount;
  return counted.map((of) => clause(of, { relation: relation ?? (value === 0 ? "=" : BARE[of]), value }));
}

function describe({ of, bound }: CountClause): string {
  return `${bound.relation === "=" && bound.value > 0 ? "exactly " : ""}${describeBound(bound)} ${noun(of, bound.value)}`;
}

function noun(counted: Counted, count: number): string {
  return count === 1 ? counted.replace(/s$/, "") : counted;
}

function judge(clause: CountClause, observation: Observation): Outcome {
  const { of, bound } = clause;
  const { summary } = observation;
  if (summary.doubt) return { observed: DOUBTS[summary.doubt], ...measure(bound, null) };
  const reported = fromSummary(summary, of);
  const candidates = reported === null ? fromOutput(clause, observation) : [reported];
  const count = candidates.find((candidate) => !admits(bound, candidate)) ?? candidates[0];
  if (count === undefined) return { observed: `no count of ${of} in the output`, ...measure(bound, null) };

  // A test that could not be loaded or set up did not fail, and did not pass either.
  const errors = of === "failed" && summary.kind === "tests" ? (summary.counts.errors ?? 0) : 0;
  const observed = `${count} ${noun(of, count)}${errors > 0 ? `, ${errors} ${noun("errors", errors)}` : ""}`;
  return { observed, ...measure(bound, admits(bound, count) ? count + errors : count) };
}

function fromSummary({ counts, kind }: Summary, counted: Counted): number | null {
  if (counted === "tests") return counts.passed === null ? null : counts.passed + (counts.failed ?? 0);
  // Most test runners know no errors apart from failures.
  if (counted === "errors" && kind === "tests") return counts.errors ?? counts.failed;
  return counts[counted];
}

function fromOutput({ of, bound, needsSummary }: CountClause, { output, summary, exitCode }: Observation): number[] {
  const isProblem = of === "errors" || of === "warnings";
  if (summary.kind === "tests" ? of !== "warnings" : needsSummary) return [];
  const own = ownCounts(output, of);
  if (isProblem) {
    if (own.length > 0) return own;
    const lines = countDiagnostics(output, of);
    return lines > 0 || exitCode === 0 ? [lines] : [];
  }
  return own.length === 0 && of === "passed" && bound.relation === ">=" ? fullScore(output) : own;
}

export const count: Kind<CountClause> = { read, describe, judge };
