import type { ClauseResult } from "../../expect/types.ts";
import { baselineTests, testLabel } from "../../policy/evidence.ts";
import { lostSinceEarlier } from "../../policy/floors.ts";
import type { Passing } from "../../policy/judgement.ts";
import { callRoll } from "../../policy/roll-call.ts";
import { sourcesIn, type Trial } from "./trial.ts";

export interface Losses {
  clauses: ClauseResult[];
  missing: string[];
}

/** The tests that passed in an earlier cycle and are gone. One that moved to another file is not. */
export function lossesSince({ first, followed }: Trial, earlier: Passing, root: string): Losses {
  const present = new Set(first.report?.tests.filter(({ status }) => status === "passed").map(({ name }) => name));
  const known = Object.entries(earlier.tests ?? {}).flatMap(([file, names]) =>
    names.filter((name) => !present.has(name)).map((name) => ({ file, name, status: "passed" as const })),
  );
  const roll = { known, wasGreen: true, followed, textOf: sourcesIn(root), isStrict: true };
  const rollCall = earlier.tests && first.report && callRoll(roll, first.report);
  const canTell = rollCall !== null || (followed.tests.size === 0 && !followed.hasSettings);
  return { clauses: canTell ? lostSinceEarlier(first, earlier, rollCall) : [], missing: rollCall?.missing ?? [] };
}

/** What a later cycle must not lose. The freeze's own tests are left out: the lock looks after those. */
export function passingOf({ first, baseline }: Trial, earlier: Passing | undefined): Passing {
  const frozen = new Set(baseline ? baselineTests(baseline).map(testLabel) : []);
  const tests = new Map(Object.entries(earlier?.tests ?? {}).map(([file, names]) => [file, new Set(names)]));
  for (const test of first.report?.tests ?? []) {
    if (test.status !== "passed" || frozen.has(testLabel(test))) continue;
    tests.set(test.file, (tests.get(test.file) ?? new Set()).add(test.name));
  }
  const byFile = Object.fromEntries([...tests].map(([file, names]) => [file, [...names]]));
  return {
    tests: first.report || earlier?.tests ? byFile : null,
    count: Math.max(earlier?.count ?? 0, first.summary.counts.passed ?? 0),
  };
}
