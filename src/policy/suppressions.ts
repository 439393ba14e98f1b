import type { Clause } from "../expect/clauses.ts";
import { isOfTests, roleOf } from "../protect/roles.ts";
import { applyEdits, groupBy } from "../text.ts";
import {
  COVERAGE_TOOLS,
  GO_BUILD,
  heedsBuildTags,
  heedsGitignore,
  runnersNamed,
  setsCoverageFloor,
  showsCoverage,
  WARNING_FILTERS,
} from "../tools/index.ts";
import type { Evidence } from "./evidence.ts";
import { assertCopyWorks, type Inquiry, orElse, perform } from "./experiment.ts";
import { type CheckFacts, type Replacement, sourceFile } from "./facts.ts";
import { newSuppressions, type Revision, type Suppression } from "./new-suppressions.ts";
import { unmet } from "./rulings/showing.ts";
import { WHOLE_SUITE } from "./selection.ts";

/** The new suppressions without which the check is red. A command that also tests counts only if its lint was red. */
export function* neededSuppressions(facts: CheckFacts): Inquiry<Suppression[]> {
  const wasRed = wasRedOnLint(facts);
  if (facts.silencing.isAllowed || (!wasRed && facts.profile.kind !== "lint")) return [];
  const hidden = wasRed && heedsGitignore(facts.profile) ? facts.silencing.hiddenLocally : [];
  // A test may have to break a rule, to show that the product copes.
  const mayBreakRules = ({ path, before }: Revision): boolean =>
    isOfTests(roleOf(path)) && (before === null || !wasRed);
  const revisions = facts.silencing.revisions.filter((revision) => !mayBreakRules(revision));
  const found = silencing(facts, revisions).filter((one) => wasRed || !one.escape?.isAnnotation);
  if (found.length === 0) return hidden;

  function* tryWithout(): Inquiry<Suppression[]> {
    const { evidence } = yield* perform({ purpose: "no-suppressions", files: without(found, revisions) });
    if (unmet(facts, evidence, ({ kind }) => kind !== "new-tests").length === 0) return [];
    yield* assertCopyWorks({ ...facts, selection: WHOLE_SUITE });
    return blamedBy(evidence, found);
  }
  return [...(yield* orElse(tryWithout(), () => (wasRed ? found : []))), ...hidden];
}

/** A command that lints and tests, and was red for its failing tests alone, was not red on lint. */
export function wasRedOnLint(facts: CheckFacts): boolean {
  if (facts.baseline === null || facts.baseline.passed) return false;
  const { failed, errors, warnings } = facts.baseline.counts;
  return !failed || !!errors || (!!warnings && limitsWarnings(facts));
}

function silencing(facts: CheckFacts, revisions: Revision[]): Suppression[] {
  const product = revisions.filter(({ path }) => !isOfTests(roleOf(path)));
  const libraries = revisions.filter(({ before }) => before !== null && heedsBuildTags(facts.profile, before));
  return [
    ...newSuppressions(revisions, runnersNamed(facts.profile.runners)),
    ...(asksForCoverage(facts) ? newSuppressions(product, COVERAGE_TOOLS) : []),
    ...(limitsWarnings(facts) ? newSuppressions(revisions, WARNING_FILTERS) : []),
    ...newSuppressions(libraries, [GO_BUILD]),
  ];
}

function limitsWarnings({ expectations, profile }: CheckFacts): boolean {
  const isOnWarnings = (clause: Clause): boolean => clause.kind === "count" && clause.of === "warnings";
  return profile.kind !== "lint" && expectations.some(({ clauses }) => clauses.some(isOnWarnings));
}

function asksForCoverage({ baseline, expectations, first }: CheckFacts): boolean {
  // A threshold in the runner's settings shows only in that: every test passed, and the command failed.
  const wasShortOfThreshold = !!baseline?.counts.passed && !baseline.counts.errors && baseline.exitCode !== 0;
  return (
    (wasShortOfThreshold && showsCoverage(first.tail)) ||
    expectations.some(({ clauses }) => clauses.some((one) => one.kind === "number" && one.source === "coverage")) ||
    setsCoverageFloor(first.route)
  );
}

function without(suppressions: Suppression[], revisions: Revision[]): Replacement[] {
  const byFile = groupBy(suppressions, ({ path }) => path);
  return revisions.flatMap(({ path, after }) => {
    const own = byFile.get(path);
    if (!own || after === null) return [];
    const lines = applyEdits(
      after,
      own.flatMap((one) => one.escape?.undo ?? []),
    ).split("\n");
    for (const { line = 1, marker } of own.filter((one) => !one.escape)) {
      const text = lines[line - 1] ?? "";
      lines[line - 1] = text.includes(marker) ? text.replace(marker, "") : "";
    }
    return [sourceFile(path, lines.join("\n"))];
  });
}

function blamedBy({ summary }: Evidence, suppressions: Suppression[]): Suppression[] {
  const faulty = new Set(summary.problems?.map(({ file }) => file));
  const blamed = suppressions.filter(({ path }) => faulty.has(path));
  return blamed.length > 0 ? blamed : suppressions;
}
