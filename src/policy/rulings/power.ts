import { groupBy } from "../../text.ts";
import type { TestResult } from "../../tools/results.ts";
import { baselineTests, type Evidence, labelsWith, testLabel } from "../evidence.ts";
import { type Inquiry, onStartingCode } from "../experiment.ts";
import type { CheckFacts, Edit } from "../facts.ts";
import { hasFixedTitle } from "../locate.ts";
import { lookAtStart } from "./broken-tests.ts";
import type { Comparison } from "./comparison.ts";
import { groundsIfPassing, onTest } from "./on-test.ts";
import { isWeakened, onFile, type Ruling } from "./ruling.ts";
import type { Succession } from "./succession.ts";

/** Rules on the edited tests that pass as frozen. The work is right by them, so what counts is what they still notice. */
export function* ruleOnPower(
  facts: CheckFacts,
  edits: Edit[],
  passing: Succession[],
  asFrozen: Evidence,
  comparison: Comparison,
): Inquiry<Ruling[]> {
  const rulings = new Map<Succession, Ruling>();
  for (const succession of passing) {
    const grounds = groundsIfPassing(succession, facts);
    if (grounds) rulings.set(succession, onTest(succession, grounds, comparison));
  }

  const onFiles: Ruling[] = [];
  for (const test of yield* passingWithoutWork(facts, edits, asFrozen, rulings, comparison)) {
    const [succession, edit] = [comparison.successionOf(test), comparison.editAt(test.file)];
    if (succession) rulings.set(succession, onTest(succession, { reason: "passes-without-the-work" }, comparison));
    else if (edit) onFiles.push({ ...onFile(edit, "passes-without-the-work"), test: test.name });
  }
  return [...rulings.values(), ...onFiles, ...ruleOnDroppedCases(facts, edits, asFrozen, comparison)];
}

/** The tests that were red at the freeze, and that an edit has made pass on the starting code. */
function* passingWithoutWork(
  facts: CheckFacts,
  edits: Edit[],
  asFrozen: Evidence,
  rulings: Map<Succession, Ruling>,
  comparison: Comparison,
): Inquiry<TestResult[]> {
  const wasGreen = new Set(
    (facts.baseline ? baselineTests(facts.baseline) : []).filter(({ status }) => status !== "failed").map(testLabel),
  );
  const fixed =
    facts.baseline?.exitCode === 0
      ? []
      : (asFrozen.report?.tests ?? []).filter((test) => test.status === "passed" && !wasGreen.has(testLabel(test)));
  const edited = fixed.filter((test) => {
    const succession = comparison.successionOf(test);
    if (!succession) return comparison.editAt(test.file)?.before === null;
    const ruling = rulings.get(succession);
    return succession.fate !== "same" && ruling !== undefined && !isWeakened(ruling);
  });
  if (edited.length === 0) return [];

  const start = yield* lookAtStart(facts, comparison);
  const suspects = edited.filter((test) => {
    const succession = comparison.successionOf(test);
    // A test that was merged into a green one is no longer its own heir.
    if (succession) return succession.heir !== null && !isMerged(succession) && start.ofHeirs(succession) === "passes";
    return start.ofName(test) === "passes";
  });
  if (suspects.length === 0) return [];
  // A test that was red for want of a package, or of a service, passes there whatever the edit.
  const { report } = yield* onStartingCode(
    facts,
    edits.filter(({ isSection }) => !isSection),
  );
  const passesAnyway = labelsWith(report, "passed");
  return suspects.filter((test) => !passesAnyway.has(testLabel(test)));
}

/** Some of its assertions have moved to other tests, so its heir alone does not show what is demanded. */
function isMerged({ fate, frozen, heir }: Succession): boolean {
  return fate === "kept" && (heir?.test.assertions.length ?? 0) < frozen.test.assertions.length;
}

/** Cases that only the runner shows: those that data feeds, and those of a language that is not parsed. */
function ruleOnDroppedCases(
  { first }: CheckFacts,
  edits: Edit[],
  asFrozen: Evidence,
  comparison: Comparison,
): Ruling[] {
  const before = asFrozen.report?.tests ?? [];
  const statusNow = new Map(first.report?.tests.map((test) => [testLabel(test), test.status]));
  const known = new Set(before.map(testLabel));
  const arrived = first.report?.tests.filter((test) => test.status === "passed" && !known.has(testLabel(test))) ?? [];
  const isUnexplained = (test: TestResult): boolean => {
    const succession = comparison.successionOf(test);
    if (!succession) return true;
    const isWholeTest =
      hasFixedTitle(succession.frozen.test) && test.name.endsWith(succession.frozen.test.titles.at(-1) ?? "");
    return succession.fate === "same" && !isWholeTest;
  };
  const dropped = before.filter(
    (test) => test.status === "passed" && statusNow.get(testLabel(test)) !== "passed" && isUnexplained(test),
  );
  const data = edits.filter(
    ({ role, change, before }) => role !== "setting" && change.before !== null && !before?.tests.length,
  );

  return [...groupBy(dropped, ({ file }) => file)].flatMap(([file, tests]) => {
    const edit = data.find(({ change }) => change.path === file) ?? data[0] ?? comparison.editAt(file);
    const skipped = tests.filter((test) => statusNow.get(testLabel(test)) === "skipped");
    const hasMovedTo = (other: string): boolean =>
      edit?.change.path === file && comparison.editAt(other)?.change.before === null;
    const newcomers = arrived.filter((test) => test.file === file || hasMovedTo(test.file));
    if (!edit || (skipped.length === 0 && newcomers.length >= tests.length)) return [];
    const [reason, named] = skipped.length > 0 ? (["skipped", skipped] as const) : (["gone", tests] as const);
    return [{ ...onFile(edit, reason), test: named.length === 1 ? (named[0]?.name ?? null) : null, needsOwner: true }];
  });
}
