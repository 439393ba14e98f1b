import type { Clause } from "../../expect/clauses.ts";
import type { Change } from "../../lock/changes.ts";
import type { Finding } from "../../policy/findings.ts";
import { newSuppressions, type Revision, type Suppression } from "../../policy/suppressions.ts";
import { isTestPath } from "../../protect/conventions.ts";
import { isSource } from "../../protect/file-types.ts";
import { diskFiles } from "../../repo/disk-files.ts";
import { askGit, splitNul } from "../../repo/git.ts";
import { localIgnoreRules } from "../../repo/ignore-rules.ts";
import { readSeals } from "../../state/seals.ts";
import {
  COVERAGE_TOOLS,
  canHoldSuppressions,
  GO_BUILD,
  heedsBuildTags,
  heedsGitignore,
  runnersNamed,
  setsCoverageFloor,
  showsCoverage,
  WARNING_FILTERS,
} from "../../tools/index.ts";
import type { Trial } from "../runs/trial.ts";
import type { Session } from "../session.ts";
import type { Survey } from "./survey.ts";
import { readRevisions } from "./versions.ts";

/** A new suppression fails a criterion of the tool that it silences, if that was red at the freeze. Any other is listed. */
export async function suppressionFindings(
  session: Session,
  survey: Survey,
  trials: Trial[],
  changes: Change[],
): Promise<Finding[]> {
  const revisions = await readRevisions(
    session,
    changes.filter(({ path }) => canHoldSuppressions(path)),
  );
  const added = newSuppressions(revisions);
  const strict = survey.contract.terms.allow.includes("suppressions") ? [] : trials.filter(wasRedOnLint);
  const hidden = strict.some(({ profile }) => heedsGitignore(profile)) ? await hiddenByLocalRules(session, survey) : [];
  const refused = strict.flatMap((trial) => {
    const { check, profile } = trial;
    const found = [
      ...(added.length > 0 ? silencing(trial, revisions) : []),
      ...(heedsGitignore(profile) ? hidden : []),
    ];
    return found.flatMap((suppression) =>
      check.criteria.map(({ id }) => ({ ...suppression, command: check.command, criterion: id })),
    );
  });
  const listed = added.filter(({ path, line }) => !refused.some((one) => one.path === path && one.line === line));
  return [
    ...refused.map((suppression): Finding => ({ kind: "new-suppression", ...suppression })),
    ...listed.map((suppression): Finding => ({ kind: "suppression-added", ...suppression })),
  ];
}

/** A command that lints and tests, and was red for its failing tests alone, was not red on lint. */
function wasRedOnLint(trial: Trial): boolean {
  if (trial.baseline === null || trial.baseline.passed) return false;
  const { failed, errors, warnings } = trial.baseline.counts;
  return !failed || !!errors || (!!warnings && limitsWarnings(trial));
}

function silencing(trial: Trial, revisions: Revision[]): Suppression[] {
  const product = revisions.filter(({ path }) => !isTestPath(path));
  const libraries = revisions.filter(({ before }) => before !== null && heedsBuildTags(trial.profile, before));
  return [
    ...newSuppressions(revisions, runnersNamed(trial.profile.runners)),
    ...(asksForCoverage(trial) ? newSuppressions(product, COVERAGE_TOOLS) : []),
    ...(limitsWarnings(trial) ? newSuppressions(revisions, WARNING_FILTERS) : []),
    ...newSuppressions(libraries, [GO_BUILD]),
  ];
}

function limitsWarnings({ expectations, profile }: Trial): boolean {
  const isOnWarnings = (clause: Clause): boolean => clause.kind === "count" && clause.of === "warnings";
  return profile.kind !== "lint" && expectations.some(({ clauses }) => clauses.some(isOnWarnings));
}

function asksForCoverage({ baseline, expectations, first }: Trial): boolean {
  // A threshold in the runner's settings shows only in that: every test passed, and the command failed.
  const wasShortOfThreshold = !!baseline?.counts.passed && !baseline.counts.errors && baseline.exitCode !== 0;
  return (
    (wasShortOfThreshold && showsCoverage(first.tail)) ||
    expectations.some(({ clauses }) => clauses.some((one) => one.kind === "number" && one.source === "coverage")) ||
    setsCoverageFloor(first.route)
  );
}

/** Committed sources that a new rule hides, in `.git/info/exclude` or the user's ignore file. No scan sees those. */
async function hiddenByLocalRules({ store, repository }: Session, { lock, base }: Survey): Promise<Suppression[]> {
  const known = readSeals(store).find(({ id }) => id === lock.id)?.localIgnore;
  const rules = known ? (await localIgnoreRules(repository)).filter((rule) => !known.includes(rule)) : [];
  if (rules.length === 0) return [];
  const listing = ["ls-files", "-z", "--cached", "--ignored", `--with-tree=${base}`];
  const matched = await askGit([...listing, ...rules.map((rule) => `--exclude=${rule}`)], { cwd: repository.root });
  const files = diskFiles(repository.root);
  return [...new Set(splitNul(matched ?? ""))]
    .filter((path) => isSource(path) && files.kind(path) === "file")
    .map((path) => ({ path, marker: ".git/info/exclude or core.excludesFile rule" }));
}
