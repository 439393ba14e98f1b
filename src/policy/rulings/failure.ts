import { assertCopyWorks, type Inquiry } from "../experiment.ts";
import type { CheckFacts, Edit } from "../facts.ts";
import { ruleOnBrokenTests } from "./broken-tests.ts";
import type { Comparison } from "./comparison.ts";
import { ruleOnCommand, ruleOnEnablingSettings, ruleOnSettings } from "./on-files.ts";
import { onFile, type Ruling } from "./ruling.ts";
import { type BrokenTest, type Failure, labelOf, type Showing } from "./showing.ts";
import type { Succession } from "./succession.ts";
import { tryWithout } from "./undoing.ts";

export interface Explanation {
  rulings: Ruling[];
  /** The frozen tests that those rulings have dealt with. */
  ruledOn: Succession[];
  /** Tests that failed as frozen, and then passed. */
  flaky: string[];
}

export const NOTHING_TO_EXPLAIN: Explanation = { rulings: [], ruledOn: [], flaky: [] };

/** The check fails with the frozen tests and settings, and passes with the worker's. Which edit did that, and how? */
export function* explainFailure(
  facts: CheckFacts,
  all: Edit[],
  asFrozen: Failure,
  comparison: Comparison,
): Inquiry<Explanation> {
  const edits = withoutRiggingSettings(all, asFrozen);
  const followers = edits.filter(({ followed }) => followed !== null);
  const followed =
    followers.length > 0 && (yield* tryWithout(facts, edits, { purpose: "followed-tests", follows: true }));
  const follows = followed !== false && isBetter(followed, asFrozen);
  const failure = follows ? followed : asFrozen;
  const following = follows ? yield* ruleOnFollowers(facts, followers) : [];
  if (failure.kind !== "fails") return { ...NOTHING_TO_EXPLAIN, rulings: following };

  yield* assertCopyWorks(facts);
  const suspicious = failure.broken.filter((test) => test.hasFailed && !isPlainlyRevised(test, comparison));
  if (suspicious.length > 0 || (failure.broken.length === 0 && failure.evidence.summary.counts.failed)) {
    const again = yield* tryWithout(facts, edits, { purpose: "frozen-tests", follows, isRepeat: true });
    const flaky = suspicious.length > 0 ? suspicious.map(labelOf) : failure.evidence.summary.failures;
    if (again.kind === "passes") return { ...NOTHING_TO_EXPLAIN, rulings: following, flaky };
  }

  const settings = edits.filter(({ role }) => role === "setting");
  const tests = edits.filter(({ role }) => role !== "setting");
  const underOwnSettings =
    settings.length === 0
      ? failure
      : tests.length > 0 && (yield* tryWithout(facts, tests, { purpose: "frozen-tests", follows }));
  const byTests = underOwnSettings && underOwnSettings.kind === "fails" ? underOwnSettings : null;
  if (failure.broken.length === 0) {
    const explained = yield* ruleOnCommand(facts, byTests ? tests : settings, byTests ?? failure, comparison);
    return { ...explained, rulings: [...following, ...explained.rulings], flaky: [] };
  }

  // Under the worker's settings a test may be filtered out, which is none of the test's doing.
  const report = byTests?.evidence.report;
  const isStopped = settings.length === 0 || !report?.isComplete || report.unloaded.length > 0;
  const broken = byTests?.broken.filter(({ hasFailed }) => hasFailed || isStopped) ?? [];
  const labels = new Set(broken.map(labelOf));
  const bySettings = failure.broken.filter(
    (test) => !labels.has(labelOf(test)) && (test.hasFailed || broken.length === 0),
  );
  const ofTests = byTests
    ? yield* ruleOnBrokenTests(
        facts,
        tests,
        yield* pastLoadErrors(facts, tests, { ...byTests, broken }, follows),
        comparison,
      )
    : NOTHING_TO_EXPLAIN;
  const ofSettings = yield* ruleOnSettings(facts, settings, { ...failure, broken: bySettings }, comparison);
  return { ...ofTests, rulings: [...following, ...ofTests.rulings, ...ofSettings], flaky: [] };
}

/** An alias may let a red test load. One that turns it from failing to passing has swapped what it tests. */
function withoutRiggingSettings(edits: Edit[], { broken }: Failure): Edit[] {
  if (!broken.some(({ wasRed, hasFailed }) => wasRed && hasFailed)) return edits;
  return edits.map((edit) => (edit.role === "setting" ? { ...edit, followed: null } : edit));
}

function isBetter(showing: Showing, than: Failure): boolean {
  if (showing.kind !== "fails") return showing.kind === "passes";
  const unrun = ({ broken }: Failure): number => broken.filter(({ hasFailed }) => !hasFailed).length;
  return showing.broken.length > 0 && (showing.broken.length < than.broken.length || unrun(showing) < unrun(than));
}

function* ruleOnFollowers(facts: CheckFacts, followers: Edit[]): Inquiry<Ruling[]> {
  const settings = followers.filter(({ role }) => role === "setting");
  const tests = followers.filter(({ role }) => role !== "setting");
  return [...tests.map((edit) => onFile(edit, "follows-product")), ...(yield* ruleOnEnablingSettings(facts, settings))];
}

/** A green test whose assertions were rewritten is expected to fail as frozen, so that needs no second look. */
function isPlainlyRevised({ file, name, wasRed }: BrokenTest, { successionOf }: Comparison): boolean {
  return !wasRed && name !== null && (successionOf({ file, name })?.lost.length ?? 0) > 0;
}

/** One frozen file that does not load can stop a whole run. The tests of the other files then get a run without it. */
function* pastLoadErrors(facts: CheckFacts, tests: Edit[], failure: Failure, follows: boolean): Inquiry<Failure> {
  const unloaded = new Set(failure.evidence.report?.unloaded);
  const blockers = tests.filter(({ change }) => unloaded.has(change.path));
  const isBystander = ({ file, hasFailed }: BrokenTest): boolean => !hasFailed && !unloaded.has(file);
  if (blockers.length === 0 || !failure.broken.some(isBystander)) return failure;

  const others = tests.filter((edit) => !blockers.includes(edit));
  const rest = others.length > 0 && (yield* tryWithout(facts, others, { purpose: "frozen-tests", follows }));
  const stillBroken = rest && rest.kind === "fails" ? rest.broken.filter(({ file }) => !unloaded.has(file)) : [];
  return { ...failure, broken: [...failure.broken.filter(({ file }) => unloaded.has(file)), ...stillBroken] };
}
