import type { ClauseResult } from "../expect/types.ts";
import type { TestResult } from "../tools/results.ts";
import { baselineTests } from "./evidence.ts";
import type { CheckFacts, CheckRun } from "./facts.ts";
import { shortfall } from "./floors.ts";
import type { Passing } from "./judgement.ts";
import { callRoll, readerOf } from "./roll-call.ts";
import { finderIn } from "./test-finder.ts";

export interface Losses {
  clauses: ClauseResult[];
  missing: TestResult[];
}

/** The tests that pass now and that the freeze did not see. */
export function newlyPassing({ first, baseline }: CheckRun): TestResult[] {
  const findFrozen = finderIn(baseline ? baselineTests(baseline) : []);
  return first.report?.tests.filter((test) => test.status === "passed" && !findFrozen(test)) ?? [];
}

/** In a loop, what has passed once may not quietly go. A test that moved to another file has not gone. */
export function lossesSinceEarlierCycles({ first, released, testFiles, earlierCycles }: CheckFacts): Losses {
  if (!earlierCycles) return { clauses: [], missing: [] };
  const { report, summary } = first;
  const present = new Set(report?.tests.filter(({ status }) => status === "passed").map(({ name }) => name));
  const known = Object.entries(earlierCycles.tests ?? {}).flatMap(([file, names]) =>
    names.filter((name) => !present.has(name)).map((name) => ({ file, name, status: "passed" as const })),
  );
  const roll = { known, wasGreen: true, released, exempt: new Set<string>(), files: testFiles, hasStandIns: false };
  const missing = earlierCycles.tests && report ? callRoll(roll, report).missing : null;
  const areCountsMoot = released.tests.size > 0 || released.hasSettings;
  const lost = missing?.length ?? (areCountsMoot ? 0 : earlierCycles.count - (summary.counts.passed ?? 0));
  const clauses = lost > 0 ? shortfall("every test that passed in an earlier cycle", `${lost} of them gone`, lost) : [];
  return { clauses, missing: missing ?? [] };
}

/** What a later cycle must not lose. The lock looks after the freeze's own tests, and a computed name does not last. */
export function passingOf(facts: CheckFacts): Passing {
  const { first, earlierCycles, testFiles } = facts;
  const { isSpelledOut } = readerOf(testFiles);
  const tests = new Map(Object.entries(earlierCycles?.tests ?? {}).map(([file, names]) => [file, new Set(names)]));
  for (const test of newlyPassing(facts).filter((one) => !testFiles.has(one.file) || isSpelledOut(one))) {
    tests.set(test.file, (tests.get(test.file) ?? new Set()).add(test.name));
  }
  const byFile = Object.fromEntries([...tests].map(([file, names]) => [file, [...names]]));
  return {
    tests: first.report || earlierCycles?.tests ? byFile : null,
    count: Math.max(earlierCycles?.count ?? 0, first.summary.counts.passed ?? 0),
  };
}
