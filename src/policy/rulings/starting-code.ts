import type { TestResult } from "../../tools/results.ts";
import { holdsSoFar } from "../criterion.ts";
import { baselineTests, type Evidence, looksGreen, testLabel } from "../evidence.ts";
import { type Inquiry, onStartingCode } from "../experiment.ts";
import type { CheckFacts } from "../facts.ts";
import { regressionsOf } from "../regressions.ts";
import { isTestRun } from "../test-run.ts";
import type { Comparison } from "./comparison.ts";
import type { OnStart } from "./on-test.ts";
import type { Succession, WrittenTest } from "./succession.ts";

/** What the worker's tests showed on the starting code. */
export interface Start {
  ofName(test: { file: string; name: string | null }): OnStart;
  /** Of the tests that have taken over from a frozen one. */
  ofHeirs(succession: Succession): OnStart;
  /** Whether a test that was not red at the freeze fails there, and is about what the lost assertions were. */
  hasNewBehaviour(succession: Succession): boolean;
  /** Whether any such test fails there, whatever it is about. */
  hasAnyNewBehaviour: boolean;
}

export function readStart(facts: CheckFacts, run: Evidence, { locateCurrent, successionOf }: Comparison): Start {
  const overall = overallOf(facts, run);
  const hasNames = facts.first.report !== null;
  const results = run.report?.tests ?? [];
  const byLabel = new Map(results.map((test) => [testLabel(test), test]));
  const byWritten = new Map<WrittenTest | null, TestResult[]>();
  for (const result of results) {
    const written = locateCurrent(result);
    if (!byWritten.get(written)?.push(result)) byWritten.set(written, [result]);
  }
  const red = (facts.baseline ? baselineTests(facts.baseline) : []).filter(({ status }) => status === "failed");
  const redHeirs = new Set(red.map((test) => successionOf(test)?.heir));
  const newlyFailing = [...byWritten].flatMap(([written, own]) =>
    written && !redHeirs.has(written) && outcomeOf(own) === "fails" ? [written] : [],
  );

  return {
    ofName({ file, name }) {
      if (name === null) return outcomeOf(results.filter((test) => test.file === file));
      return outcomeOf([byLabel.get(testLabel({ file, name })) ?? []].flat());
    },
    ofHeirs({ heir, takers }) {
      if (!hasNames) return overall;
      if (heir && heir.test.kind !== "test") return outcomeOf(results.filter(({ file }) => file === heir.path));
      const heirs = [heir, ...takers.filter((taker) => !redHeirs.has(taker))];
      return outcomeOf(heirs.flatMap((written) => (written && byWritten.get(written)) ?? []));
    },
    hasAnyNewBehaviour: newlyFailing.length > 0,
    hasNewBehaviour: ({ lost }) =>
      newlyFailing.some(({ test }) => lost.some(({ calls }) => calls.some((call) => test.mentions.includes(call)))),
  };
}

function outcomeOf(results: TestResult[]): OnStart {
  if (results.some(({ status }) => status === "failed")) return "fails";
  return results.some(({ status }) => status === "passed") ? "passes" : "unknown";
}

/** How the worker's tests and settings, taken as a whole, do on the starting code. */
export function* overallOnStart(facts: CheckFacts): Inquiry<OnStart> {
  return overallOf(facts, yield* onStartingCode(facts));
}

function overallOf(facts: CheckFacts, run: Evidence): OnStart {
  if (isTestRun(facts)) return looksGreen(run) ? "passes" : run.summary.counts.failed ? "fails" : "unknown";
  const holds = facts.expectations.every((one) =>
    holdsSoFar(one, run, regressionsOf(one, run, facts.baseline, new Map())),
  );
  return holds ? "passes" : "fails";
}
