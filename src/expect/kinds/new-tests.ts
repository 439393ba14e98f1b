import { describeBound, measure } from "../bound.ts";
import type { Clause, NewTestsClause } from "../clauses.ts";
import type { Phrase } from "../phrase.ts";
import type { Observation } from "../types.ts";
import type { Kind, Outcome } from "./kind.ts";

function read(phrase: Phrase): Clause[] | null {
  if (!phrase.has("new") || !phrase.has("tests")) return null;
  if (!phrase.hasOnly("new", "tests", "number", "passed", "shows", "all") || phrase.amounts.length > 1) return null;
  const { relation, value } = phrase.amount ?? { relation: null, value: 1 };
  return [{ kind: "new-tests", bound: { relation: relation ?? ">=", value } }];
}

function newTestsWord(count: number): string {
  return count === 1 ? "new test" : "new tests";
}

function describe({ bound }: NewTestsClause): string {
  return `${describeBound(bound)} ${newTestsWord(bound.value)}`;
}

function judge({ bound }: NewTestsClause, { newTests: count }: Observation): Outcome {
  const outcome = measure(bound, count);
  if (count === null) return { observed: "the new tests could not be counted", ...outcome };
  const hint = outcome.holds ? "" : " (a new test counts only if it fails on the starting code)";
  return { observed: `${count} ${newTestsWord(count)}${hint}`, ...outcome };
}

export const newTests: Kind<NewTestsClause> = { read, describe, judge };
