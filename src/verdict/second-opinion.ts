import type { Expectation } from "../expect/parse.ts";
import type { Baseline } from "../lock/schema.ts";
import { clausesOf, describeEnding } from "./criterion.ts";
import { type Evidence, exitCodeOf, failingTests, testsRun } from "./evidence.ts";
import { absentNames, type Floors, incompleteness, stillUnloaded, tooFewTests, tooManySkips } from "./floors.ts";

/** What a run under the judge as it was frozen says. "unreached": the command failed before it came to any test. */
export type Opinion = { kind: "passes" | "no-tests" | "unreached" } | { kind: "fails"; observed: string };

/** The freeze saw no test, and no file that failed to load. */
export function ranNoTests(baseline: Baseline | null): boolean {
  return !baseline || (!testsRun(baseline.counts) && !baseline.counts.errors && baseline.unloaded.length === 0);
}

/** It asks only that the frozen tests pass. Coverage and the like are the first run's business. */
export function opinionOnTests(second: Evidence, floors: Floors): Opinion {
  const { counts } = second.summary;
  const { baseline } = floors;
  if (second.ending.kind !== "exit") return { kind: "fails", observed: describeEnding(second.ending) };
  if (ranNoTests(baseline) && testsRun(counts) === 0 && !counts.errors && !counts.skipped) return { kind: "no-tests" };
  const isSilent = counts.passed === null && second.report === null && second.summary.doubt === null;
  if (isSilent && exitCodeOf(second) !== 0 && baseline?.counts.passed == null && !baseline?.tests)
    return { kind: "unreached" };

  // In `a && b`, a coverage threshold that the frozen tests miss ends the command before b, with no test failing.
  const isCutShort = exitCodeOf(second) !== 0 && !!counts.passed && incompleteness(second, baseline).length === 0;
  const isShort = tooFewTests(second, floors).length > 0;
  if (isCutShort && isShort && floors.rollCall?.missing.length !== 0) return { kind: "unreached" };

  const [fault] = [
    ...incompleteness(second, baseline),
    ...(isCutShort ? [] : tooFewTests(second, floors)),
    ...tooManySkips(second, floors),
    ...absentNames(floors.rollCall),
    ...stillUnloaded(second.report, floors),
  ];
  if (!fault) return { kind: "passes" };
  const [example] = [...failingTests(second), ...(floors.rollCall?.missing ?? [])];
  return { kind: "fails", observed: example ? `${fault.observed}, such as ${example}` : fault.observed };
}

/** For a linter or a script, whose clauses are all there is to go by. Figures may rest on the worker's additions. */
export function opinionOnClauses(second: Evidence, expectations: Expectation[], isLinter: boolean): Opinion {
  const isWaived = (kind: string): boolean =>
    kind === "new-tests" || (!isLinter && (kind === "count" || kind === "number"));
  const clauses = expectations.flatMap((expectation) => clausesOf(expectation, second, null));
  const fault = clauses.find(({ kind, holds }) => !holds && !isWaived(kind));
  return fault ? { kind: "fails", observed: fault.observed } : { kind: "passes" };
}

/** Whether a copy gives what the work tree gave, and so is fit to judge in. */
export function isSameResult(first: Evidence, again: Evidence): boolean {
  const outcome = (evidence: Evidence): string => {
    const { passed, failed, errors } = evidence.summary.counts;
    return [exitCodeOf(evidence), passed, failed, errors].join();
  };
  return outcome(first) === outcome(again);
}
