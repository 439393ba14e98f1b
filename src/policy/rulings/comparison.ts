import { groupBy } from "../../text.ts";
import type { TestResult } from "../../tools/results.ts";
import { baselineTests } from "../evidence.ts";
import type { CheckFacts, Edit } from "../facts.ts";
import { type Locator, locatorOf } from "../locate.ts";
import { type Succession, traceTests, type WrittenTest } from "./succession.ts";

/** The edited tests before and after, tied to the names that the runner gives them. */
export interface Comparison {
  /** Of the frozen tests that this check runs. */
  successions: Succession[];
  added: WrittenTest[];
  /** What became of a test that ran at the freeze; null unless it is written in an edited file. */
  successionOf(result: Pick<TestResult, "file" | "name">): Succession | null;
  locateCurrent: Locator<WrittenTest>;
  editAt(path: string): Edit | undefined;
}

/** `seenAsFrozen` are the results of the frozen tests on the new code, which has those that did not load before. */
export function compareTests(facts: CheckFacts, edits: Edit[], seenAsFrozen: TestResult[]): Comparison {
  const { baseline, first } = facts;
  const frozen = writtenIn(edits, "before");
  const locateFrozen = locatorOf(frozen);
  const earlier = [...(baseline ? baselineTests(baseline) : []), ...seenAsFrozen];
  const ran = new Set(earlier.filter(({ status }) => status !== "skipped").map(locateFrozen));
  const ranFiles = new Set(earlier.map(({ file }) => file));
  const isRun = (written: WrittenTest): boolean => {
    if (first.report === null) return written.test.state !== "skipped";
    if (written.test.kind === "test") return ran.has(written) || (baseline?.unloaded.includes(written.path) ?? false);
    return written.test.kind === "helper" || ranFiles.has(written.path);
  };

  const current = asRun(writtenIn(edits, "after"), first.report?.tests ?? null);
  const traced = traceTests(frozen, current);
  const successions = traced.successions.filter((one) => isRun(one.frozen));
  const byFrozen = new Map(traced.successions.map((one) => [one.frozen, one]));
  const byPath = new Map(edits.map((edit) => [edit.change.path, edit]));
  return {
    successions,
    added: traced.added,
    successionOf(result) {
      const written = locateFrozen(result);
      return (written && byFrozen.get(written)) ?? null;
    },
    locateCurrent: locatorOf(current),
    editAt: (path) => byPath.get(path),
  };
}

function writtenIn(edits: Edit[], side: "before" | "after"): WrittenTest[] {
  return edits.flatMap((edit) => edit[side]?.tests.map((test) => ({ path: edit.change.path, test })) ?? []);
}

/** The runner has the last word on whether a test runs: a condition may hold, or a new name be one that it ignores. */
function asRun(tests: WrittenTest[], results: TestResult[] | null): WrittenTest[] {
  if (results === null) return tests;
  const locate = locatorOf(tests);
  const located = results.map((result) => ({ ...result, written: locate(result) }));
  const passing = new Set(located.filter(({ status }) => status !== "skipped").map(({ written }) => written));
  const reported = new Set(located.map(({ written }) => written));
  const strays = groupBy(
    located.filter(({ written }) => written === null),
    ({ file }) => file,
  );
  const paths = new Set(tests.map(({ path }) => path));
  // A test that is inherited, or made by a shared function, is reported under a file that does not hold it.
  const titlesElsewhere = new Set(
    [...strays].flatMap(([file, own]) => (paths.has(file) ? [] : own.flatMap(({ name }) => name.split(" > ")))),
  );
  const mayRunUnseen = ({ path, test }: WrittenTest): boolean =>
    strays.has(path) || titlesElsewhere.has(test.titles.at(-1) ?? "");

  return tests.map((written) => {
    const { test } = written;
    if (test.kind !== "test") return written;
    if (passing.has(written))
      return test.state === "skipped" ? { ...written, test: { ...test, state: "runs" } } : written;
    return reported.has(written) || !mayRunUnseen(written)
      ? { ...written, test: { ...test, state: "skipped" } }
      : written;
  });
}
