import type { TestReport, TestResult } from "../tools/results.ts";
import { testLabel } from "./evidence.ts";

/** The parts of the judge that changed with leave: upstream, by an amendment, or under `Editable:`. */
export interface Followed {
  tests: Set<string>;
  hasSettings: boolean;
}

export interface RollCall {
  /** Tests that were due and did not run. */
  missing: string[];
  failing: string[];
  /** How many of the due tests went away with leave. */
  excused: number;
  /** Skips that nobody could have seen at the freeze, or that came with leave. */
  excusedSkips: number;
}

export interface Roll {
  /** The tests that were seen before, skipped ones too. */
  known: TestResult[];
  /** A red run may have stopped before it reached every test. */
  wasGreen: boolean;
  followed: Followed;
  /** The source of a test file, as it was for the run at hand. */
  textOf(file: string): string | null;
  /** The files may have been edited since, so a name that is not in them need not be a computed one. */
  isStrict?: boolean;
}

const MENTIONS_SKIPPING =
  /skip|xfail|todo|ignore|pending|\.fails?\b|failing|expectedFailure|\bx(it|test|describe)\b|\bmark\.|\.if\b|runIf/i;
const SKIPS_ON_A_CONDITION =
  /\b(?:skip[iI]f|skipUnless|runIf|importorskip)\b|\bif\b[^\n]{0,200}\s{0,40}\w+\.[sS]kip\w{0,4}\(|\bskip: ?(?!true\b)[!\w]/;

/** Looks for each test that ran before, by name. */
export function callRoll({ known, wasGreen, followed, textOf, isStrict }: Roll, report: TestReport): RollCall {
  const results = new Map(report.tests.map((test) => [testLabel(test), test.status]));
  const knownLabels = new Set(known.map(testLabel));
  const unknown = report.tests.filter((test) => !knownLabels.has(testLabel(test)));
  const standIns = countByFile(unknown.filter(({ status }) => status === "passed"));
  const testFiles = new Set([...known, ...report.tests].map(({ file }) => file));
  // Data or a helper can feed the cases of any file, and a runner that names no files leaves every change in doubt.
  const hasFollowedData = [...followed.tests].some((path) => !testFiles.has(path));
  const isFollowed = (file: string): boolean => followed.hasSettings || followed.tests.has(file);
  const isSpelledOut = ({ file, name }: TestResult): boolean => textOf(file)?.includes(titleOf(name)) ?? false;

  const mayBeGone = (test: TestResult): boolean =>
    followed.hasSettings || ((hasFollowedData || isFollowed(test.file)) && !isSpelledOut(test));

  /** A name that is computed, from a date or a port, is another in every run. Its successor stands in for it. */
  function takeStandIn(test: TestResult): boolean {
    const left = standIns.get(test.file) ?? 0;
    if (left === 0 || isSpelledOut(test) || (isStrict && !/\d/.test(test.name))) return false;
    standIns.set(test.file, left - 1);
    return true;
  }

  const call: RollCall = { missing: [], failing: [], excused: 0, excusedSkips: 0 };
  for (const test of known.filter(({ status }) => status !== "skipped")) {
    const status = results.get(testLabel(test));
    if (status === "passed" || (status === undefined && takeStandIn(test))) continue;
    const hasLeave = status === "skipped" ? isFollowed(test.file) : mayBeGone(test);
    if (status === "failed") call.failing.push(testLabel(test));
    else if (!hasLeave) call.missing.push(testLabel(test));
    else {
      call.excused++;
      if (status === "skipped") call.excusedSkips++;
    }
  }

  const isOwnSkip = ({ file, status }: TestResult): boolean =>
    status === "skipped" && (!wasGreen || isFollowed(file)) && MENTIONS_SKIPPING.test(textOf(file) ?? "skip");
  call.excusedSkips += unknown.filter(isOwnSkip).length;
  return call;
}

/** How many tests are new, and skipped in a file that skips on a condition, such as the platform or a missing service. */
export function countConditionalSkips(report: TestReport, earlier: TestResult[], textOf: Roll["textOf"]): number {
  const known = new Set(earlier.map(testLabel));
  const isConditional = ({ file }: TestResult): boolean => SKIPS_ON_A_CONDITION.test(textOf(file) ?? "");
  return report.tests.filter((test) => test.status === "skipped" && !known.has(testLabel(test)) && isConditional(test))
    .length;
}

function titleOf(name: string): string {
  return name.split(" > ").at(-1) ?? name;
}

function countByFile(tests: TestResult[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { file } of tests) counts.set(file, (counts.get(file) ?? 0) + 1);
  return counts;
}
