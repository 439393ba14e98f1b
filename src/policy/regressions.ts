import type { Expectation } from "../expect/clauses.ts";
import type { Baseline } from "../lock/schema.ts";
import { groupBy, plural } from "../text.ts";
import type { TestReport, TestResult } from "../tools/results.ts";
import { baselineTests, type Evidence, exitCodeOf, testLabel } from "./evidence.ts";
import { finderIn } from "./test-finder.ts";

type Problems = NonNullable<Baseline["problems"]>;

export function comparesWithBaseline({ clauses }: Expectation): boolean {
  return clauses.some(({ kind }) => kind === "baseline");
}

/** For `no new failures` and its kin: what is wrong in a run and was not at the freeze. Null when there is no telling. */
export function regressionsOf(
  expectation: Expectation,
  run: Evidence,
  baseline: Baseline | null,
  moves: Map<string, string>,
): string[] | null {
  if (!comparesWithBaseline(expectation)) return [];
  const { summary, report } = run;
  const isClean = exitCodeOf(run) === 0 && !summary.counts.failed && !summary.counts.errors && !summary.counts.warnings;
  if (isClean) return [];
  if (!baseline) return null;

  const tests = baseline.tests && report ? newFailures(report, baseline) : null;
  const problems =
    baseline.problems && summary.problems ? newProblems(summary.problems, baseline.problems, moves) : null;
  const found = [...(tests ?? []), ...(problems ?? [])];
  if (found.length > 0) return found;
  // A red run has to be explained by the old faults that it names: a crash names none.
  const isExplained = (tests !== null && hasFailures(report)) || (problems !== null && !!summary.problems?.length);
  if (isExplained || (exitCodeOf(run) === 0 && (tests ?? problems) !== null)) return [];
  return baseline.exitCode === 0 && exitCodeOf(run) !== 0
    ? ["the command, which passed at the freeze"]
    : byCounts(run, baseline);
}

/** The tests that passed at the freeze and fail now. */
export function brokenSinceFreeze({ report }: Evidence, baseline: Baseline | null): string[] {
  const findFrozen = finderIn(baseline ? baselineTests(baseline) : []);
  return (report?.tests ?? []).filter((test) => isFailed(test) && findFrozen(test)?.status === "passed").map(testLabel);
}

/** The labels of the tests that fail in a run, with those that they had at the freeze before they were moved. */
export function standingFailures({ report }: Evidence, baseline: Baseline | null): Set<string> {
  const failing = report?.tests.filter(isFailed) ?? [];
  const [titles, findNow] = [new Set(failing.map(titleOf)), finderIn(report?.tests ?? [])];
  const old = failing.length > 0 && baseline ? baselineTests(baseline).filter(isFailed) : [];
  const moved = old.filter((test) => !findNow(test) && titles.has(titleOf(test)));
  return new Set([...failing, ...moved].map(testLabel));
}

function titleOf({ name }: TestResult): string {
  return name.split(" > ").at(-1) ?? name;
}

function isFailed({ status }: TestResult): boolean {
  return status === "failed";
}

function hasFailures(report: TestReport | null): boolean {
  return report !== null && (report.unloaded.length > 0 || report.tests.some(isFailed));
}

/** An old failure is still an old one after it has moved to another file or group. */
function newFailures({ tests, unloaded }: TestReport, baseline: Baseline): string[] {
  const old = baselineTests(baseline).filter(isFailed);
  const [findOld, findNow] = [finderIn(old), finderIn(tests)];
  const moved = groupBy(
    old.filter((test) => !findNow(test)),
    titleOf,
  );
  const isOld = (test: TestResult): boolean =>
    !!findOld(test) || baseline.unloaded.includes(test.file) || !!moved.get(titleOf(test))?.pop();
  return [
    ...unloaded.filter((file) => !baseline.unloaded.includes(file)).map((file) => `${file} (does not load)`),
    ...tests.filter((test) => isFailed(test) && !isOld(test)).map(testLabel),
  ];
}

/** Messages may quote line numbers and lengths, which move with any edit. */
function newProblems(now: Problems, atFreeze: Problems, moves: Map<string, string>): string[] {
  const keyOf = (file: string, rule: string | null, message: string): string =>
    JSON.stringify([file, rule, message.replace(/\b\d+\b/g, "0")]);
  const old = groupBy(atFreeze, ({ file, rule, message }) => keyOf(moves.get(file) ?? file, rule, message));
  return now
    .filter(({ file, rule, message }) => !old.get(keyOf(file, rule, message))?.pop())
    .map(({ file, rule, message }) => `${file}: ${[rule, message].filter(Boolean).join(" ")}`);
}

/** Without names, counts stand. */
function byCounts({ summary: { counts } }: Evidence, baseline: Baseline): string[] | null {
  const nouns = { failed: "failure", errors: "error", warnings: "warning" } as const;
  const kinds = (["failed", "errors", "warnings"] as const).filter((kind) => counts[kind]);
  if (kinds.length === 0 || kinds.every((kind) => baseline.counts[kind] === null)) return null;
  return kinds.flatMap((kind) => {
    const more = (counts[kind] ?? 0) - (baseline.counts[kind] ?? 0);
    return more > 0 ? [`${plural(more, nouns[kind])} more than at the freeze`] : [];
  });
}
