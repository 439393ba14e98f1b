import type { Expectation } from "./clauses.ts";
import { kindOf } from "./kinds/index.ts";
import type { ClauseResult, Observation } from "./types.ts";

/** One result for each clause, in order. What is unread is left to the caller. */
export function judgeClauses(expectation: Expectation, observation: Observation): ClauseResult[] {
  return expectation.clauses.map((clause) => {
    const kind = kindOf(clause);
    const { observed, holds, distance = null } = kind.judge(clause, observation);
    return { kind: clause.kind, expected: kind.describe(clause), observed, holds, distance };
  });
}
