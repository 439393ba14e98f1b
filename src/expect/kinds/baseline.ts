import { joinList } from "../../text.ts";
import type { BaselineClause, Clause } from "../clauses.ts";
import type { Phrase } from "../phrase.ts";
import type { Observation } from "../types.ts";
import type { Kind, Outcome } from "./kind.ts";

const SHOWN_NAMES = 5;

function read(phrase: Phrase): Clause[] | null {
  const words = phrase.without("shows", "ends", "than-before");
  // In "nenhum erro novo", the first two words are one term.
  if (words.has("succeeds") && words.terms.at(-1)?.role === "new" && words.terms.length === 2)
    return [{ kind: "baseline", of: "errors" }];
  const isZero = words.amount?.value === 0 && [null, "=", "<="].includes(words.amount.relation);
  const denials = words.terms.filter(({ role }) => role === "no" || role === "not").length + Number(isZero);
  const rest = words.without("no", "not", "or", ...(isZero ? (["number"] as const) : []));
  if (denials !== 1 || !rest.hasOnly("new", "regressions", "failed", "errors", "warnings", "tests")) return null;

  const isNew = rest.has("new") || phrase.has("than-before");
  if (!isNew && rest.has("failed", "errors", "warnings")) return null;
  // "No new tests fail" speaks of the tests that are new, and not of the old ones.
  const [first, second, third] = rest.terms;
  if (first?.role === "new" && second?.role === "tests" && /^fails?$/i.test(third?.text ?? "")) return null;

  const named: [BaselineClause["of"], boolean][] = [
    ["regressions", rest.has("regressions")],
    ["failures", rest.has("failed")],
    ["errors", rest.has("errors", "warnings")],
  ];
  const clauses = named.flatMap(([of, isNamed]): Clause[] => (isNamed ? [{ kind: "baseline", of }] : []));
  return clauses.length > 0 ? clauses : null;
}

function describe({ of }: BaselineClause): string {
  return of === "regressions" ? "no regressions" : `no new ${of}`;
}

function judge(_clause: BaselineClause, { regressions }: Observation): Outcome {
  if (regressions === null) return { observed: "the run cannot be compared with the one at the freeze", holds: false };
  const { length } = regressions;
  const observed = length === 0 ? "none" : `${length} new: ${joinList(regressions, SHOWN_NAMES)}`;
  return { observed, holds: length === 0, distance: length };
}

export const baseline: Kind<BaselineClause> = { read, describe, judge };
