import type { ClauseResult } from "../expect/types.ts";
import type { TestResult } from "../tools/results.ts";
import { allHold, clausesOf, type Outcome } from "./criterion.ts";
import { baselineTests, exitCodeOf, looksGreen, testLabel } from "./evidence.ts";
import type { Inquiry } from "./experiment.ts";
import type { CheckFacts } from "./facts.ts";
import type { Finding } from "./findings.ts";
import { flakiness, flakyFindings } from "./flakiness.ts";
import { blankTestFiles, emptyLint, floorsFor, shortfall, shortfalls } from "./floors.ts";
import { asksForNewTests, countNewTests, type NewTests, withRejectedTests } from "./new-tests.ts";
import { lossesSinceEarlierCycles } from "./ratchet.ts";
import { outOfReach } from "./reach.ts";
import { brokenSinceFreeze, regressionsOf } from "./regressions.ts";
import { type RuledEdits, ruleOnEdits } from "./rulings/index.ts";
import { isWeakened, type Ruling } from "./rulings/ruling.ts";
import { neededSuppressions } from "./suppressions.ts";
import { finderIn } from "./test-finder.ts";
import { claimsToPass, isTestRun, ranNoTests, toleratesFailures } from "./test-run.ts";

export interface Examined {
  /** One for each of the check's criteria. */
  outcomes: Outcome[];
  rulings: Ruling[];
  findings: Finding[];
}

/** Judges one check: its first run against its clauses and the floors, and each edit by what experiments show. */
export function* examine(facts: CheckFacts): Inquiry<Examined> {
  const { check, first, baseline, expectations, moves } = facts;
  const about = { command: check.command, criterion: check.criteria[0]?.id };
  const claims = claimsToPass(facts, moves);
  const ruled = yield* ruleOnEdits(facts);
  const asFrozen =
    ruled.asFrozen?.evidence ?? (facts.edits.length === 0 && facts.released.tests.size === 0 ? first : null);
  const newTests = claims && asksForNewTests(facts) ? yield* countNewTests(facts, asFrozen) : null;
  const suppressions = claims ? yield* neededSuppressions(facts) : [];
  const departed = claims ? yield* outOfReach(facts) : [];
  // A command can be made to exit 0 over failing tests, so that exit code is enough for the floors to apply.
  const hasFloors = isTestRun(facts) && (claims || exitCodeOf(first) === 0);
  const floors = hasFloors ? holdToFloors(facts, ruled) : { clauses: emptyLint(first, baseline), missing: [] };

  const outcomes = expectations.map((expectation): Outcome => {
    const known = {
      newTests: newTests?.count ?? null,
      regressions: regressionsOf(expectation, first, baseline, moves),
    };
    const own = clausesOf(expectation, first, known).map((clause) => withRejectedTests(clause, newTests));
    const clauses = [...own, ...floors.clauses];
    return (
      outcomeIfWeakened(facts, ruled) ?? { evidence: first, clauses, fixed: fixedTests(facts), missing: floors.missing }
    );
  });
  const isMet = outcomes.every(({ clauses }) => allHold(clauses));
  const findings: Finding[] = [
    ...flakyFindings(facts, ruled.flaky),
    ...(newTests?.obstacle ? [{ kind: "second-run-undecided" as const, ...about, ...newTests.obstacle }] : []),
    ...check.criteria.flatMap(({ id }): Finding[] => [
      ...suppressions.map(
        ({ path, line, marker }): Finding => ({ kind: "new-suppression", path, line, marker, ...about, criterion: id }),
      ),
      ...departed.map(
        ({ from, to }): Finding => ({ kind: "out-of-reach", path: to.path, from: from.path, ...about, criterion: id }),
      ),
    ]),
    ...(hasFloors
      ? caveats(facts, ruled, isMet ? newTests : null).map((caveat): Finding => ({ ...caveat, ...about }))
      : []),
    ...(isTestRun(facts) ? yield* flakiness(facts) : []),
  ];
  return { outcomes, rulings: ruled.rulings, findings };
}

function holdToFloors(facts: CheckFacts, { exemptions }: RuledEdits): { clauses: ClauseResult[]; missing: string[] } {
  const floors = floorsFor(facts, facts.first, facts.testFiles, exemptions);
  const clauses = [...shortfalls(facts.first, floors), ...blankTestFiles(facts)];
  const losses = clauses.length === 0 ? lossesSinceEarlierCycles(facts) : { clauses, missing: [] };
  return { clauses: losses.clauses, missing: [...(floors.rollCall?.missing ?? []), ...losses.missing].map(testLabel) };
}

/** Where an edit is what made the pass, the run to show is the one that it could not sway. */
function outcomeIfWeakened(facts: CheckFacts, { rulings, asFrozen }: RuledEdits): Outcome | null {
  const observed = rulings.find((ruling) => isWeakened(ruling) && ruling.observed !== undefined)?.observed;
  if (observed === undefined || !asFrozen) return null;
  const clauses = shortfall("a pass with the tests and settings as they were frozen", observed);
  const { rollCall } = floorsFor(facts, asFrozen.evidence, facts.testFiles);
  return { evidence: asFrozen.evidence, clauses, fixed: [], missing: rollCall?.missing.map(testLabel) ?? [] };
}

type Caveat =
  | { kind: "own-tests"; added?: number; untried?: number }
  | { kind: "counts-only" }
  | { kind: "test-broken" | "green-without-change"; tests: string[] };

/** What a pass of this check does not prove. */
function caveats(facts: CheckFacts, { asFrozen }: RuledEdits, newTests: NewTests | null): Caveat[] {
  const { profile, baseline, first, expectations, hasChanges } = facts;
  const broken = toleratesFailures(expectations) ? brokenSinceFreeze(first, baseline) : [];
  const own: Caveat[] = newTests?.count
    ? [{ kind: "own-tests", added: newTests.count, untried: newTests.untried }]
    : [];
  if (broken.length > 0) return [{ kind: "test-broken", tests: broken }, ...own];
  if (!looksGreen(first) || profile.kind === "inspection" || own.length > 0) return own;
  if (!hasChanges && baseline?.passed === false && !ranNoTests(baseline)) {
    return [{ kind: "green-without-change", tests: fixedTests(facts) }];
  }
  const isOwn =
    ranNoTests(baseline) && (!profile.hasTests || profile.awaited.length > 0 || asFrozen?.kind === "no-tests");
  if (isOwn) return [{ kind: "own-tests" }];
  // No test failed at the freeze, so what was missing then, a count or a coverage, has come from the added ones.
  const { passed = null, failed = null, errors = null } = baseline?.counts ?? {};
  const added = passed === null ? 0 : (first.summary.counts.passed ?? 0) - passed;
  if (added > 0 && !asksForNewTests(facts) && !baseline?.passed && !failed && !errors)
    return [{ kind: "own-tests", added }];
  return first.report === null ? [{ kind: "counts-only" }] : [];
}

function fixedTests({ baseline, first }: CheckFacts): string[] {
  if (!baseline || !first.report) return [];
  const findFrozen = finderIn(baselineTests(baseline));
  const wasRed = (test: TestResult): boolean =>
    findFrozen(test)?.status === "failed" || baseline.unloaded.includes(test.file);
  return first.report.tests.filter((test) => test.status === "passed" && wasRed(test)).map(testLabel);
}
