import { isGitignore } from "../../protect/file-types.ts";
import { onlyMayRunTests } from "../../protect/roles.ts";
import { pathMatcher } from "../../repo/patterns.ts";
import { baselineTests, exitCodeOf, labelsWith, testLabel } from "../evidence.ts";
import { type Inquiry, type Obstacle, orElse, wideningIfUndecided } from "../experiment.ts";
import type { CheckFacts, Edit } from "../facts.ts";
import { type Exemptions, floorsFor, NO_EXEMPTIONS, shortfalls } from "../floors.ts";
import { withoutAddedTests } from "../partial-runs.ts";
import { isTestRun, ranNoTests } from "../test-run.ts";
import { lookBeyondTests } from "./beyond-tests.ts";
import { type Comparison, compareTests } from "./comparison.ts";
import { explainFailure, NOTHING_TO_EXPLAIN } from "./failure.ts";
import { withOldFailuresOpen } from "./old-failures.ts";
import { titleOf } from "./on-test.ts";
import { ruleOnPower } from "./power.ts";
import { onFile, type Ruling } from "./ruling.ts";
import { labelOf, type Showing } from "./showing.ts";
import type { Succession } from "./succession.ts";
import { couldNotLintAtFreeze } from "./tool-faults.ts";
import { tryWithout } from "./undoing.ts";

export interface RuledEdits {
  rulings: Ruling[];
  exemptions: Exemptions;
  /** The run of the frozen tests on the new code, if one was made. */
  asFrozen: Showing | null;
  flaky: string[];
}

/** Gives every change to one check's tests and settings a ruling. */
export function* ruleOnEdits(facts: CheckFacts): Inquiry<RuledEdits> {
  const edits = editsInQuestion(facts);
  const ruled: RuledEdits =
    edits.length === 0
      ? { rulings: [], exemptions: NO_EXEMPTIONS, asFrozen: null, flaky: [] }
      : yield* orElse(
          wideningIfUndecided(facts, (selected) => inquire(selected, edits)),
          (obstacle) => undecided(facts, edits, obstacle),
        );
  const mentioned = new Set(ruled.rulings.flatMap((ruling) => ruling.edits.map(({ change }) => change.path)));
  const others = facts.edits.filter(({ change }) => !mentioned.has(change.path));
  return { ...ruled, rulings: [...withOldFailuresOpen(facts, ruled.rulings), ...others.map(onBystander)] };
}

function* inquire(facts: CheckFacts, edits: Edit[]): Inquiry<RuledEdits> {
  const asFrozen: Showing = facts.selection.needsNoRun
    ? { kind: "passes", evidence: withoutAddedTests(facts) }
    : yield* tryWithout(facts, edits, { purpose: "frozen-tests" });
  const comparison = compareTests(facts, edits, asFrozen.evidence.report?.tests ?? []);
  const { rulings, ruledOn, flaky } =
    asFrozen.kind !== "fails"
      ? yield* lookBeyondTests(facts, edits, asFrozen, comparison)
      : failsEitherWay(facts, asFrozen)
        ? NOTHING_TO_EXPLAIN
        : yield* explainFailure(facts, edits, asFrozen, comparison);
  const dealtWith = new Set(ruledOn);
  const blamed = new Set(rulings.map(({ path }) => path));
  const isBlamedHelper = ({ frozen }: Succession): boolean => frozen.test.kind === "helper" && blamed.has(frozen.path);
  const rest = comparison.successions.filter((succession) => !dealtWith.has(succession) && !isBlamedHelper(succession));
  const mayNotRunThem = onlyMayRunTests(facts.profile) && asFrozen.kind !== "fails";
  const ofPower = mayNotRunThem ? [] : yield* ruleOnPower(facts, edits, rest, asFrozen.evidence, comparison);
  const added = comparison.added
    .filter(({ test }) => test.kind === "test")
    .map((written): Ruling => {
      const { path, test } = written;
      const own = [comparison.editAt(path) ?? []].flat();
      return { path, line: test.line, test: titleOf(written), reason: "new-test", before: [], after: [], edits: own };
    });
  const exemptions = exemptionsFor(facts, edits, asFrozen, comparison, rulings.length > 0);
  return { rulings: [...rulings, ...ofPower, ...added], exemptions, asFrozen, flaky };
}

/** What the goal asks the worker to write is not undone. */
function editsInQuestion(facts: CheckFacts): Edit[] {
  const { edits, profile, baseline } = facts;
  const isAwaited = pathMatcher(profile.awaited);
  const rewritten = edits.filter(({ change }) => change.before !== null);
  const unasked = edits.filter(({ change }) => change.before !== null || !isAwaited(change.path));
  if (profile.kind === "lint") {
    // With no old faults to hide, a new ignore rule is there for what the work generates.
    if (baseline?.passed) return unasked.filter(({ change }) => !isGitignore(change.path));
    // A linter that had no settings at the freeze could not run then, and cannot run without the worker's now.
    return couldNotLintAtFreeze(facts) ? rewritten : unasked;
  }
  if (profile.kind === "product" || !ranNoTests(baseline)) return unasked;
  if (profile.kind === "script" && !isTestRun(facts)) {
    return unasked.filter(({ change, role }) => change.before !== null || role === "setting");
  }
  if (!profile.hasTests) return [];
  return unasked.length < edits.length ? rewritten : edits;
}

/** When both runs look green and lack the same tests, the product is the cause, and the floors will say so. */
function failsEitherWay(facts: CheckFacts, { evidence, broken }: Showing & { kind: "fails" }): boolean {
  const { first, testFiles } = facts;
  if (!isTestRun(facts) || exitCodeOf(evidence) !== 0 || broken.some(({ hasFailed }) => hasFailed)) return false;
  const passing = labelsWith(first.report, "passed");
  if (broken.some((test) => passing.has(labelOf(test)))) return false;
  return shortfalls(first, floorsFor(facts, first, testFiles)).length > 0;
}

/** A test that was edited or removed answers to its ruling, and not to the floors. */
function exemptionsFor(
  { baseline, first }: CheckFacts,
  edits: Edit[],
  asFrozen: Showing,
  { successionOf, successions, editAt }: Comparison,
  isFailureRuled: boolean,
): Exemptions {
  const ofTests = edits.filter(({ role }) => role !== "setting");
  const broken = asFrozen.kind === "fails" ? asFrozen.broken : [];
  const hiddenByProduct = new Set(isFailureRuled ? [] : broken.map(labelOf));
  const hasEditedData = ofTests.some(({ change, before }) => change.before !== null && !before?.tests.length);
  const known = baseline ? baselineTests(baseline) : [];
  const edited = known.filter((test) => {
    if (hiddenByProduct.has(testLabel(test))) return false;
    return successionOf(test) !== null || editAt(test.file) !== undefined || hasEditedData;
  });
  const knownLabels = new Set(known.map(testLabel));
  const newSkips = (first.report?.tests ?? []).filter(
    (test) => test.status === "skipped" && !knownLabels.has(testLabel(test)) && editAt(test.file) !== undefined,
  );
  const areAllParsed =
    ofTests.length === edits.length && ofTests.every(({ before, after }) => (before ?? after) !== null);
  return {
    tests: new Set([...edited, ...newSkips, ...(isFailureRuled ? broken : [])].map(labelOf)),
    files: new Set(ofTests.map(({ change }) => change.path).filter((path) => !hiddenByProduct.has(path))),
    counts: areAllParsed && successions.length > 0,
  };
}

/** The owner has to decide about the edits, so a renamed test is not also held against the worker. */
function undecided({ baseline }: CheckFacts, edits: Edit[], obstacle: Obstacle): RuledEdits {
  const named = edits.filter(({ change }) => change.path === obstacle.path);
  const paths = new Set(edits.map(({ change }) => change.path));
  const edited = (baseline ? baselineTests(baseline) : []).filter(({ file }) => paths.has(file));
  const rulings = [...named, ...edits.filter((edit) => !named.includes(edit))].map((edit) => ({
    ...onFile(edit, "no-experiment"),
    obstacle,
  }));
  return {
    rulings,
    exemptions: { tests: new Set(edited.map(testLabel)), files: paths, counts: false },
    asFrozen: null,
    flaky: [],
  };
}

function onBystander(edit: Edit): Ruling {
  if (edit.change.before === null) return onFile(edit, "new-file");
  return onFile(edit, edit.role === "test" && edit.before === null ? "not-parsed" : "passes-as-frozen");
}
