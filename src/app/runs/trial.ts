import { demandsTests, type Expectation, expectsFailure } from "../../expect/parse.ts";
import type { Change } from "../../lock/changes.ts";
import { type Check, checksOf } from "../../lock/lock.ts";
import type { Baseline, Profile } from "../../lock/schema.ts";
import { expectationOf } from "../../policy/criterion.ts";
import { baselineTests, type Evidence } from "../../policy/evidence.ts";
import type { Finding, FindingOf } from "../../policy/findings.ts";
import { callRoll, type Followed, type RollCall } from "../../policy/roll-call.ts";
import { isOfTests, KINDS_WITH_TESTS, roleFinder } from "../../protect/roles.ts";
import type { Copy } from "../../repo/copy/index.ts";
import { diskFiles } from "../../repo/disk-files.ts";
import { readText } from "../../repo/files.ts";
import { isInspection } from "../../shell/inspection.ts";
import { runnersOn } from "../../tools/index.ts";
import { isBuild } from "../../tools/tasks/stages.ts";
import type { Survey } from "../tree/survey.ts";
import { bareCheck, type Executor } from "./executor.ts";

/** One check that has had its first run, with all that is needed to doubt it. */
export interface Trial {
  check: Check;
  /** One for each of the check's criteria. */
  expectations: Expectation[];
  profile: Profile;
  baseline: Baseline | null;
  followed: Followed;
  first: Evidence;
  /** The set-up lines and earlier checks that may have built what this one runs. */
  builds: Check[];
  /** It demands green tests, so the floors apply. */
  isTestRun: boolean;
  survey: Survey;
  executor: Executor;
}

const NO_PROFILE: Profile = {
  kind: "inspection",
  runners: [],
  testFiles: [],
  loads: [],
  files: [],
  mixed: [],
  awaited: [],
  hasTests: false,
  programs: [],
  rewritesSources: false,
};

export function profileOf({ contract }: Survey, { key }: Check): Profile {
  return contract.protection.profiles[key] ?? NO_PROFILE;
}

export function openTrial(survey: Survey, executor: Executor, check: Check, first: Evidence, changes: Change[]): Trial {
  const profile = profileOf(survey, check);
  const baseline = survey.lock.baselines[check.key] ?? null;
  const expectations = check.criteria.map(expectationOf);
  const isTestRun = demandsGreenTests(profile, expectations, first, baseline);
  const followed = followedBy(survey, profile, changes);
  const builds = KINDS_WITH_TESTS.includes(profile.kind) ? buildsBefore(survey, check) : [];
  return { check, expectations, profile, baseline, followed, first, builds, isTestRun, survey, executor };
}

function buildsBefore({ contract: { terms } }: Survey, { key }: Check): Check[] {
  const checks = checksOf(terms);
  const earlier = checks.slice(
    0,
    checks.findIndex((check) => check.key === key),
  );
  const setup = terms.setup.map((command) => bareCheck(command, terms.folder));
  return [...setup, ...earlier].filter(({ command }) => isBuild(command));
}

export function demandsGreenTests(
  profile: Pick<Profile, "kind">,
  expectations: Expectation[],
  { route, summary, report }: Evidence,
  baseline: Baseline | null,
): boolean {
  if (expectations.some(expectsFailure)) return false;
  if (baseline && (baseline.tests !== null || baseline.counts.passed !== null)) return true;
  // It passed at the freeze with no count to show, so it never will show one.
  if (baseline?.passed) return false;
  if (profile.kind === "tests" || runnersOn(route).some(({ kind }) => kind === "tests")) return true;
  const showsTests = summary.kind === "tests" || report !== null;
  if (profile.kind === "unknown-tests") return showsTests || isInspection(route);
  return showsTests && expectations.some(demandsTests);
}

/** The parts of the judge that upstream, an amendment or `Editable:` has let change. */
function followedBy({ lock, expected, rules }: Survey, profile: Profile, changes: Change[]): Followed {
  const paths = [
    ...[...expected].filter(([, { movesJudge }]) => movesJudge).map(([path]) => path),
    ...lock.amendments.flatMap((amendment) => amendment.paths),
    ...changes.filter(({ path, kind }) => kind !== "added" && rules.isEditable(path)).map(({ path }) => path),
  ];
  const findRole = roleFinder(profile);
  const roles = paths.map((path) => ({ path, ...findRole(path) }));
  return {
    tests: new Set(roles.filter(isOfTests).map(({ path }) => path)),
    hasSettings: roles.some(({ role }) => role === "setting"),
  };
}

/** Looks for the baseline's tests in a run that took place under `root`. */
export function rollCallOf({ baseline, followed }: Trial, { report }: Evidence, root: string): RollCall | null {
  if (!baseline?.tests || !report) return null;
  const roll = { known: baselineTests(baseline), wasGreen: baseline.exitCode === 0, followed, textOf: sourcesIn(root) };
  return callRoll(roll, report);
}

export function sourcesIn(root: string): (file: string) => string | null {
  const files = diskFiles(root);
  const texts = new Map<string, string | null>();
  return (file) => {
    if (!texts.has(file)) texts.set(file, readText(files, file));
    return texts.get(file) ?? null;
  };
}

/** The copy came with the worker's build, in which no reversal would show. */
export async function runInCopy(
  { executor, builds, check, profile }: Trial,
  copy: Copy,
  how: string,
): Promise<Evidence> {
  for (const build of builds) await executor.run(build, { copy, label: `${build.command} (${how})` });
  return executor.run(check, { copy, runners: profile.runners, label: `${check.command} (${how})` });
}

export function undecided({ check }: Trial, cause: FindingOf<"second-run-undecided">["cause"], path?: string): Finding {
  return { kind: "second-run-undecided", command: check.command, criterion: check.criteria[0]?.id, cause, path };
}
