import type { ClauseResult } from "../expect/types.ts";
import { isWithin } from "../repo/patterns.ts";
import type { TestCase } from "../source/types.ts";
import { groupBy, joinList, plural } from "../text.ts";
import type { TestResult } from "../tools/results.ts";
import { baselineTests, type Evidence, testLabel, testsAtFreeze, testsRun } from "./evidence.ts";
import {
  assertCopyWorks,
  type Inquiry,
  type Obstacle,
  onStartingCode,
  orElse,
  wideningIfUndecided,
} from "./experiment.ts";
import type { CheckFacts, CheckRun } from "./facts.ts";
import { locatorOf } from "./locate.ts";
import { type Candidate, tryOnWrongWork } from "./proof/noticing.ts";
import { worthOf } from "./proof/worth.ts";

/** Why a new test does not count, to follow its name. */
const FAULTS = {
  needless: "passes on the starting code",
  worthless: "asserts nothing of worth",
  copy: "is a copy of another test",
  blind: "passes when the changed functions give wrong results",
};

export interface NewTests {
  count: number;
  rejected: { test: string; fault: keyof typeof FAULTS }[];
  /** How many of those that count were not seen to fail on wrong work, because that could not be tried. */
  untried: number;
  obstacle?: Obstacle;
}

/** The tests that existed at the freeze. */
interface Earlier {
  labels: Set<string>;
  count: number;
  failedAtFreeze: number;
}

export function asksForNewTests({ expectations }: CheckRun): boolean {
  return expectations.some(({ clauses }) => clauses.some(({ kind }) => kind === "new-tests"));
}

/** How many tests are new, pass now, do not pass on the starting code, and notice wrong work. */
export function* countNewTests(facts: CheckFacts, asFrozen: Evidence | null): Inquiry<NewTests> {
  const earlier = earlierTests(facts, asFrozen);
  // A renamed test is not a new one.
  const growth = (testsRun(facts.first.summary.counts) ?? 0) - earlier.count;
  if (growth <= 0 || facts.product.reversals.length === 0) return { count: 0, rejected: [], untried: 0 };

  function* count(selected: CheckFacts): Inquiry<NewTests> {
    const start = yield* onStartingCode(selected);
    const found = facts.first.report ? yield* byNames(selected, start, earlier) : byCounts(facts, start, earlier);
    const proven = Math.max(0, Math.min(growth, found.count));
    // In a copy that cannot run the tests at all, every test would seem to need the work.
    if (proven > 0) yield* assertCopyWorks(selected);
    return { ...found, count: proven, untried: Math.min(proven, found.untried) };
  }
  return yield* orElse(wideningIfUndecided(facts, count), (obstacle) => ({
    count: growth,
    rejected: [],
    untried: growth,
    obstacle,
  }));
}

/** An unmet clause names the tests that did not count, and why. */
export function withRejectedTests(clause: ClauseResult, newTests: NewTests | null): ClauseResult {
  if (clause.kind !== "new-tests" || clause.holds || !newTests?.rejected.length) return clause;
  const faults = [...groupBy(newTests.rejected, ({ fault }) => FAULTS[fault])].map(([why, rejected]) => {
    const names = rejected.map(({ test }) => test);
    return `${joinList(names, 3)}${names.length > 1 ? ", each of which" : ", which"} ${why}`;
  });
  return { ...clause, observed: `${plural(newTests.count, "new test")}. Not counted: ${faults.join("; ")}` };
}

/** Those that could not load at the freeze show only in the run of the frozen tests. */
function earlierTests({ baseline }: CheckFacts, asFrozen: Evidence | null): Earlier {
  const tests = [...(baseline ? baselineTests(baseline) : []), ...(asFrozen?.report?.tests ?? [])];
  const counts = [baseline ? testsAtFreeze(baseline) : 0, (asFrozen && testsRun(asFrozen.summary.counts)) ?? 0];
  return {
    labels: new Set(tests.map(testLabel)),
    count: Math.max(...counts),
    failedAtFreeze: baseline?.counts.failed ?? 0,
  };
}

function byCounts({ first }: CheckFacts, { summary }: Evidence, earlier: Earlier): NewTests {
  const fixed = Math.max(0, earlier.failedAtFreeze - (first.summary.counts.failed ?? 0));
  const count = (first.summary.counts.passed ?? 0) - (summary.counts.passed ?? 0) - fixed;
  return { count, rejected: [], untried: count };
}

function* byNames(facts: CheckFacts, { report }: Evidence, earlier: Earlier): Inquiry<NewTests> {
  const { first, wrongWork } = facts;
  const onStart = new Map(report?.tests.map((test) => [testLabel(test), test.status]));
  // One file that does not load can stop a whole run, and that says nothing of the tests in other files.
  const didNotLoad = (file: string): boolean =>
    report?.unloaded.length ? report.unloaded.some((path) => isWithin(file, path)) : !report?.tests.length;
  const needsTheWork = (test: TestResult): boolean => {
    const status = onStart.get(testLabel(test));
    return status === undefined ? didNotLoad(test.file) : status === "failed";
  };
  const added = first.report?.tests.filter((test) => test.status === "passed" && !earlier.labels.has(testLabel(test)));
  const read = readerOf(facts);
  const rejected: NewTests["rejected"] = [];
  const candidates: Candidate[] = [];
  for (const result of added ?? []) {
    const candidate = { result, ...read(result), failedOnStart: onStart.has(testLabel(result)) };
    const { worth } = candidate;
    if (worth === "worthless" || worth === "copy") rejected.push({ test: result.name, fault: worth });
    else if (needsTheWork(result)) candidates.push(candidate);
    else rejected.push({ test: result.name, fault: "needless" });
  }
  if (!wrongWork) return { count: candidates.length, rejected, untried: candidates.length };

  const notices = [...(yield* tryOnWrongWork(facts, candidates, wrongWork, enoughFor(facts)))];
  for (const [{ result, worth }] of notices.filter(([, notice]) => notice === "blind")) {
    rejected.push({ test: result.name, fault: worth === "truthy" || worth === "silent" ? "worthless" : "blind" });
  }
  const having = (wanted: string): number => notices.filter(([, notice]) => notice === wanted).length;
  return { count: having("notices") + having("untried"), rejected, untried: having("untried") };
}

/** Gives a function that finds where a new test is written, and what it is worth. Of two alike, the first is the original. */
function readerOf({ edits, wrongWork }: CheckFacts): (result: TestResult) => Pick<Candidate, "written" | "worth"> {
  const all = edits.flatMap(({ after }) => after?.tests.map((test) => ({ path: after.path, test })) ?? []);
  const locate = locatorOf(all);
  const functions = wrongWork?.functions ?? new Set();
  const errors = all.flatMap(({ test }) => test.assertions).filter(({ relation }) => relation === "throws");
  const refusing = new Set(errors.flatMap(({ calls }) => calls).filter((name) => functions.has(name)));
  const met = new Set<TestCase>(wrongWork?.oldTests);
  return (result) => {
    const written = locate(result)?.test ?? null;
    if (!written) return { written, worth: "sound" };
    // The cases of one table are written once, and so are an old table's and its new rows.
    const isCase = written.titles.at(-1) !== result.name.split(" > ").at(-1);
    const earlier = isCase ? [] : [...met].filter((test) => test !== written);
    met.add(written);
    return { written, worth: worthOf(written, { earlier, functions, refusing }) };
  };
}

/** The count past which no clause would come out differently. */
function enoughFor({ expectations }: CheckFacts): number {
  const bounds = expectations.flatMap(({ clauses }) =>
    clauses.flatMap((one) => (one.kind === "new-tests" ? one.bound : [])),
  );
  return Math.max(...bounds.map(({ relation, value }) => (relation === ">=" ? value : Number.POSITIVE_INFINITY)));
}
