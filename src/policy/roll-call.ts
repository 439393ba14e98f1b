import { groupBy } from "../text.ts";
import type { TestReport, TestResult } from "../tools/results.ts";
import { baselineTests, testLabel } from "./evidence.ts";
import type { CheckRun, Released, TestFile } from "./facts.ts";
import { hasFixedTitle, locatorOf } from "./locate.ts";
import { finderIn } from "./test-finder.ts";

export interface RollCall {
  /** Tests that were due and did not run. */
  missing: TestResult[];
  failing: TestResult[];
  /** How many of the due tests need not be there. */
  excused: number;
  /** Skips that nobody could have seen at the freeze, or that a ruling or a release covers. */
  excusedSkips: number;
}

export interface Roll {
  /** The tests that were seen before, skipped ones too. */
  known: readonly TestResult[];
  /** A red run may have stopped before it reached every test. */
  wasGreen: boolean;
  released: Released;
  /** The labels of the tests that answer to a ruling instead, or whose failure is tolerated. */
  exempt: Set<string>;
  /** The test files as they were for the run at hand. */
  files: Map<string, TestFile>;
  /** False when every known name was written out in its file. */
  hasStandIns?: boolean;
}

/** The files that a roll call has to look into: those in which a test is gone, or newly skipped. */
export function testFilesInQuestion({ baseline, first: { report } }: CheckRun): string[] {
  if (!baseline?.tests || !report) return [];
  const known = baselineTests(baseline);
  const [findBefore, findNow] = [finderIn(known), finderIn(report.tests)];
  const gone = known.filter((test) => !findNow(test));
  const newSkips = report.tests.filter((test) => test.status === "skipped" && !findBefore(test));
  return [...new Set([...gone, ...newSkips].map(({ file }) => file))];
}

/** Looks for each test that ran before, by name. */
export function callRoll(
  { known, wasGreen, released, exempt, files, hasStandIns = true }: Roll,
  report: TestReport,
): RollCall {
  const [findBefore, findNow] = [finderIn(known), finderIn(report.tests)];
  const unknown = report.tests.filter((test) => !findBefore(test));
  const standIns = groupBy(
    unknown.filter(({ status }) => status === "passed"),
    ({ file }) => file,
  );
  const { isSpelledOut, maySkipItself } = readerOf(files, report.tests);
  const testFiles = new Set<string>();
  for (const tests of [known, report.tests]) for (const { file } of tests) testFiles.add(file);
  // Data or a helper can feed the cases of any file, and a runner that names no files leaves every change in doubt.
  const hasReleasedData = [...released.tests].some((path) => !testFiles.has(path));
  const isReleased = (file: string): boolean => released.hasSettings || released.tests.has(file);
  const mayBeGone = (test: TestResult): boolean =>
    released.hasSettings || ((hasReleasedData || isReleased(test.file)) && !isSpelledOut(test));
  // A name that is computed, from a date or a port, is another in every run. Its successor stands in for it.
  const takesStandIn = (test: TestResult): boolean =>
    hasStandIns && !isSpelledOut(test) && !!standIns.get(test.file)?.pop();

  const call: RollCall = { missing: [], failing: [], excused: 0, excusedSkips: 0 };
  for (const test of known) {
    const status = findNow(test)?.status;
    if (test.status === "skipped" || status === "passed") continue;
    const isExempt = exempt.has(testLabel(test));
    if (status === undefined && !isExempt && takesStandIn(test)) continue;
    if (status === "failed") {
      if (!isExempt) call.failing.push(test);
    } else if (isExempt || (status === "skipped" ? isReleased(test.file) : mayBeGone(test))) {
      call.excused++;
      if (status === "skipped") call.excusedSkips++;
    } else call.missing.push(test);
  }
  const isOwnSkip = (test: TestResult): boolean =>
    exempt.has(testLabel(test)) || ((!wasGreen || isReleased(test.file)) && maySkipItself(test));
  call.excusedSkips += unknown.filter((test) => test.status === "skipped" && isOwnSkip(test)).length;
  return call;
}

/** What the test files say of a test that a runner has named. One that is `reported` under another name is not spelled out. */
export function readerOf(
  files: Map<string, TestFile>,
  reported: TestResult[] = [],
): Record<"isSpelledOut" | "maySkipItself", (test: TestResult) => boolean> {
  const written = [...files].flatMap(([path, { source }]) => source?.tests.map((test) => ({ path, test })) ?? []);
  const locate = locatorOf(written);
  const renamed = new Set(reported.filter(({ file }) => files.has(file)).map((result) => locate(result)?.test));
  return {
    isSpelledOut(result: TestResult): boolean {
      const file = files.get(result.file);
      const title = result.name.split(" > ").at(-1) ?? "";
      if (!file?.source) return file?.text.includes(title) ?? false;
      const test = locate(result)?.test;
      return test !== undefined && !renamed.has(test) && hasFixedTitle(test) && test.titles.at(-1) === title;
    },
    maySkipItself: (result: TestResult): boolean => locate(result)?.test.state !== "runs" || skipsInFile(result),
  };

  /** A single row of a table can be marked, which the test's own state does not show. */
  function skipsInFile({ file }: TestResult): boolean {
    return files.get(file)?.source?.mentions.some((name) => /^(?:skip|xfail|todo)/i.test(name)) ?? false;
  }
}
