import { type Evidence, failingTests, looksGreen } from "./evidence.ts";
import { type Inquiry, perform } from "./experiment.ts";
import type { CheckFacts, EarlierResults } from "./facts.ts";
import type { Finding } from "./findings.ts";
import { toleratesFailures } from "./test-run.ts";

export function flakyFindings({ check }: CheckFacts, tests: string[]): Finding[] {
  return tests.length > 0 ? check.criteria.map(({ id }) => ({ kind: "flaky-test", tests, criterion: id })) : [];
}

/**
 * Holds a run of tests against earlier runs on the same tree. A pass after a failure may be the doing of something
 * outside the tree, such as a database that is up now, so it is tried once more before it is doubted.
 */
export function* flakiness(facts: CheckFacts): Inquiry<Finding[]> {
  const { check, first, earlierResults, expectations } = facts;
  if (!earlierResults || toleratesFailures(expectations)) return [];
  const failing = failedByName(first);
  if (failing.length > 0) return earlierResults.hasPassed ? flakyFindings(facts, failing) : [];
  if (!looksGreen(first) || earlierResults.failing.length === 0) return [];

  const relapsed = failedByName((yield* perform({ purpose: "again", files: [] })).evidence);
  if (relapsed.length > 0) return flakyFindings(facts, relapsed);
  return [{ kind: "flaky-pass", tests: earlierResults.failing, criterion: check.criteria[0]?.id }];
}

export function withThisRun({ first, earlierResults }: CheckFacts): EarlierResults {
  return {
    failing: [...new Set([...(earlierResults?.failing ?? []), ...failedByName(first)])],
    hasPassed: earlierResults?.hasPassed === true || looksGreen(first),
  };
}

/** A file that does not load, as before the dependencies are installed, is no flaky test. */
function failedByName(evidence: Evidence): string[] {
  const { failed, errors } = evidence.summary.counts;
  return failed && !errors ? failingTests(evidence) : [];
}
