import { judgeClauses } from "../expect/judge.ts";
import { describeClause, type Expectation, parseExpectation } from "../expect/parse.ts";
import type { ClauseResult, Observation } from "../expect/types.ts";
import type { Criterion } from "../goal/types.ts";
import type { Ending } from "../run/types.ts";
import { formatBytes, formatDuration } from "../text.ts";
import { type Evidence, exitCodeOf, failingTests, UNKNOWN_COUNTS } from "./evidence.ts";
import type { CriterionVerdict } from "./schema.ts";

/** What was found out about one criterion. */
export interface Outcome {
  evidence: Evidence;
  clauses: ClauseResult[];
  fixed: string[];
  missing: string[];
}

const expectations = new WeakMap<Criterion, Expectation>();

export function expectationOf(criterion: Criterion): Expectation {
  const { expectation, command } = criterion;
  if (command === null) return { clauses: [], unread: [] };
  const parsed = criterion.readAs ?? expectations.get(criterion) ?? parseExpectation(expectation, command);
  expectations.set(criterion, parsed);
  return parsed;
}

export function describeEnding(ending: Ending): string {
  switch (ending.kind) {
    case "exit":
      return `exit ${ending.code}`;
    case "missing-program":
      return `${ending.program} is not installed`;
    case "signal":
      return `killed by ${ending.signal}`;
    case "timeout":
      return `timed out after ${formatDuration(ending.limitMs)}`;
    case "memory":
      return `stopped at the memory cap of ${formatBytes(ending.limitBytes)}`;
    case "aborted":
      return "interrupted";
  }
}

/** What one run cannot show by itself. */
type Known = Pick<Observation, "newTests" | "regressions">;

/** A command that did not end by itself, or never began, shows nothing, whatever it has printed. */
export function clausesOf(
  expectation: Expectation,
  evidence: Evidence,
  known: Known = { newTests: null, regressions: [] },
): ClauseResult[] {
  const { ending } = evidence;
  if (ending.kind === "exit") return judgeClauses(expectation, { ...evidence, exitCode: ending.code, ...known });
  const expected = expectation.clauses.map(describeClause).join(", ");
  return [{ kind: "exit", expected, observed: describeEnding(ending), holds: false, distance: null }];
}

export function allHold(clauses: ClauseResult[]): boolean {
  return clauses.every(({ holds }) => holds);
}

/** Whether one run shows all that it can. New tests take another run to count. */
export function holdsSoFar(
  expectation: Expectation,
  evidence: Evidence,
  regressions: Known["regressions"] = [],
): boolean {
  return allHold(clausesOf(expectation, evidence, { newTests: Number.MAX_SAFE_INTEGER, regressions }));
}

/** With no outcome, the criterion is manual or was not run. */
export function toCriterionVerdict(goal: string, criterion: Criterion, outcome: Outcome | null): CriterionVerdict {
  const { id, file, line, layer, text, command } = criterion;
  const { unread } = expectationOf(criterion);
  const evidence = outcome?.evidence;
  return {
    id,
    goal,
    file,
    line,
    layer,
    text,
    command,
    result: command === null ? "manual" : resultOf(outcome, unread),
    clauses: outcome?.clauses.map(({ kind, expected, observed, holds }) => ({ kind, expected, observed, holds })) ?? [],
    unread,
    signedOff: false,
    exitCode: evidence ? exitCodeOf(evidence) : null,
    durationMs: evidence?.durationMs ?? null,
    ...(evidence?.reusedFrom && { reusedFrom: evidence.reusedFrom }),
    output: evidence?.tail ?? "",
    log: evidence?.log ?? null,
    counts: evidence?.summary.counts ?? UNKNOWN_COUNTS,
    tests: {
      failing: evidence ? failingTests(evidence) : [],
      fixed: outcome?.fixed ?? [],
      missing: outcome?.missing ?? [],
    },
  };
}

function resultOf(outcome: Outcome | null, unread: string[]): CriterionVerdict["result"] {
  if (outcome === null || outcome.evidence.ending.kind === "missing-program") return "not-run";
  if (!allHold(outcome.clauses)) return "fail";
  return unread.length > 0 ? "manual" : "pass";
}

/** What a loop can measure of a criterion. Higher is better. */
export function scoresOf({ id }: Criterion, { evidence, clauses }: Outcome): Record<string, number> {
  const { passed, failed, errors, warnings } = evidence.summary.counts;
  const negated = (value: number | null): number | null => (value === null ? null : 0 - value);
  const figures = {
    held: clauses.filter(({ holds }) => holds).length + Number(allHold(clauses)),
    passed,
    failed: negated(failed),
    errors: negated(errors),
    warnings: negated(warnings),
    ...Object.fromEntries(
      clauses.map(({ kind, distance }, index) => [`${kind} ${index}`, kind === "baseline" ? null : negated(distance)]),
    ),
  };
  return Object.fromEntries(
    Object.entries(figures).flatMap(([name, score]) => (score === null ? [] : [[`${id} ${name}`, score]])),
  );
}
