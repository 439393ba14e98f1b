import type { StepResult } from "../../audit/results.ts";
import type { Check } from "../../lock/lock.ts";
import { profileOf } from "../../lock/lock.ts";
import { looksGreen, testLabel } from "../../policy/evidence.ts";
import type { Copy } from "../../repo/copy/index.ts";
import { type Mutant, mutantsOf } from "../../source/rewrite/mutants.ts";
import type { Source } from "../../source/types.ts";
import { applyEdits, type Edit } from "../../text.ts";
import type { TestResult, TestStatus } from "../../tools/results.ts";
import { productReversals } from "../tree/reversals.ts";
import { aboutCheck, type Inquiry, inFreshCopy, rewrite, runIn, testingChecks, withReversed } from "./inquiry.ts";
import { readSources, testPaths, testsAtFreeze } from "./test-sources.ts";

interface Target {
  source: Source;
  mutants: Mutant[];
}

/** One check under mutation. Where it gives no names, its command stands for its one test. */
interface Subject {
  inquiry: Inquiry;
  check: Check;
  /** The labels of the tests in question; null when there are no names. */
  tests: string[] | null;
}

const NAME_PARTS = / > |::/;
const PARAMETERS = /\[.*/s;

/**
 * Makes the expected values wrong, and expects the tests to notice. A test that does not is accused only when a
 * tripwire shows that it came to such a value, and the starting code shows that the work made it blind.
 */
export async function mutate(inquiry: Inquiry): Promise<StepResult> {
  const checks = testingChecks(inquiry);
  if (checks.length === 0) return { kind: "no-mutants", cause: "no-tests" };
  const caught = new Set<string>();
  let values = 0;
  for (const check of checks) {
    const { tests, targets } = await choose(inquiry, check);
    const subject = { inquiry, check, tests };
    const lasts = targets.map(({ source, mutants }) => ({ source, mutants: lastOfEachTest(mutants) }));
    if (countOf(targets) === 0) continue;
    values += countOf(targets);
    for (const round of countOf(lasts) < countOf(targets) ? [targets, lasts] : [targets]) {
      const { noticed, blind } = await inFreshCopy(inquiry, (copy) => tryRound(subject, copy, round));
      for (const test of noticed) caught.add(test);
      if (blind.length > 0) return { kind: "blind", tests: blind, isTotal: caught.size === 0, ...aboutCheck(check) };
    }
  }
  if (caught.size > 0) return { kind: "noticed", values, tests: caught.size };
  return { kind: "no-mutants", cause: values === 0 ? "no-values" : "not-reached" };
}

/** A test stops at its first wrong value, so its last one needs a run of its own. */
function lastOfEachTest(mutants: Mutant[]): Mutant[] {
  return [...new Map(mutants.map((mutant) => [mutant.test, mutant])).values()];
}

function countOf(targets: Target[]): number {
  return targets.reduce((sum, { mutants }) => sum + mutants.length, 0);
}

/** The tests that went from red to green or are new; in a refactor, all of them. */
async function choose(inquiry: Inquiry, check: Check): Promise<{ tests: string[] | null; targets: Target[] }> {
  const passing = testsAtFreeze(inquiry, check);
  const fixed = passing.filter((test) => !isPassed(test));
  const chosen = fixed.length > 0 ? fixed : passing;
  const [wanted, others] = [titlesOf(chosen), titlesOf(fixed.length > 0 ? passing.filter(isPassed) : [])];
  const files = [...new Set(chosen.map(({ file }) => file))];
  const own = await readSources(inquiry.session, files);
  // Go names a package and cargo a target, in place of a file.
  const sources =
    own.length > 0 && own.length === files.length ? own : await readSources(inquiry.session, testPaths(inquiry, check));
  const isOfInterest = ({ test: { titles } }: Mutant): boolean =>
    titles.some((title) => wanted.has(title)) || !titles.some((title) => others.has(title));
  const targets = sources.map((source) => ({ source, mutants: mutantsOf(source).filter(isOfInterest) }));
  return { tests: passing.length > 0 ? chosen.map(testLabel) : null, targets };
}

function titlesOf(tests: TestResult[]): Set<string> {
  const titles = tests.map(({ name }) => name.split(NAME_PARTS).at(-1) ?? "");
  return new Set(titles.flatMap((title) => [title, title.replace(PARAMETERS, "")]));
}

function isPassed({ status }: TestResult): boolean {
  return status === "passed";
}

async function tryRound(
  subject: Subject,
  copy: Copy,
  round: Target[],
): Promise<{ noticed: string[]; blind: string[] }> {
  const { inquiry, check } = subject;
  const wrong = await runWith(subject, copy, round, "with wrong expected values", (mutant) => mutant.wrong);
  const noticed = wrong.failed;
  if (wrong.passed.length === 0) return { noticed, blind: [] };

  const tripped = await runWith(subject, copy, round, "with tripwires", (mutant) => mutant.tripwire);
  const reached = wrong.passed.filter((test) => tripped.failed.includes(test));
  if (reached.length === 0) return { noticed, blind: [] };

  const paths = new Set(round.map(({ source }) => source.path));
  const reversals = await productReversals(inquiry.session, profileOf(inquiry.survey, check), inquiry.work);
  const apart = reversals.filter(({ change, content }) => !paths.has(change.path) && content !== undefined);
  if (apart.length < reversals.length) return { noticed, blind: reached };
  const before = await withReversed(copy, apart, () =>
    runWith(subject, copy, round, "with wrong expected values, on the starting code", (mutant) => mutant.wrong),
  );
  return { noticed, blind: reached.filter((test) => !before.passed.includes(test)) };
}

/** A test that was not reached, as after a syntax error or a time-out, has neither passed nor failed. */
async function runWith(
  { inquiry, check, tests }: Subject,
  copy: Copy,
  round: Target[],
  how: string,
  editOf: (mutant: Mutant) => Edit | null,
): Promise<{ passed: string[]; failed: string[] }> {
  const changed = round.filter(({ mutants }) => mutants.length > 0);
  for (const { source, mutants } of changed) {
    rewrite(
      copy,
      source.path,
      applyEdits(
        source.text,
        mutants.flatMap((mutant) => editOf(mutant) ?? []),
      ),
    );
  }
  const [run] = (await runIn(inquiry, copy, [check], how)) ?? [];
  if (run?.evidence.ending.kind !== "exit") return { passed: [], failed: [] };
  const { report, summary } = run.evidence;
  if (tests === null) {
    // A linter that runs first may dislike the changed file, and then no test has failed.
    const cameToTests = summary.kind === "tests" || inquiry.verified.passing[check.key] === undefined;
    const hasFailed = cameToTests && !looksGreen(run.evidence) && !summary.counts.errors;
    return { passed: run.works ? [check.command] : [], failed: hasFailed ? [check.command] : [] };
  }
  const results = new Map(report?.tests.map((test) => [testLabel(test), test.status]));
  const having = (status: TestStatus): string[] => tests.filter((test) => results.get(test) === status);
  return { passed: having("passed"), failed: having("failed") };
}
