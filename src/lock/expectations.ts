import { type Clause, describeClause, parseExpectation, type Rule } from "../expect/parse.ts";
import type { Criterion, Terms } from "../goal/types.ts";

/** Notes how each expectation is read. A criterion that `earlier` has too keeps the meaning that it has there. */
export function withExpectationsRead(terms: Terms, earlier: Criterion[], without: Rule[] = []): Terms {
  const known = new Map(earlier.map(({ id, readAs }) => [id, readAs]));
  const criteria = terms.criteria.map((criterion) => {
    const { id, command, expectation } = criterion;
    if (command === null) return criterion;
    return { ...criterion, readAs: known.get(id) ?? parseExpectation(expectation, command, without) };
  });
  return { ...terms, criteria };
}

/** Each kind of clause has fields of its own, and putting it into words takes them. */
export function isSoundClause(clause: unknown): boolean {
  try {
    return describeClause(clause as Clause) !== "";
  } catch {
    return false;
  }
}
