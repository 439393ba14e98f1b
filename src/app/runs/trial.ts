import { demandsTests, type Expectation, expectsFailure } from "../../expect/parse.ts";
import { KINDS_WITH_TESTS, partFinder } from "../../lock/bearing.ts";
import type { Change } from "../../lock/changes.ts";
import { type Check, checksOf } from "../../lock/lock.ts";
import type { Baseline, Guard } from "../../lock/schema.ts";
import { isBuild } from "../../lock/stages.ts";
import type { Copy } from "../../repo/copy/index.ts";
import { diskFiles } from "../../repo/disk-files.ts";
import { readText } from "../../repo/files.ts";
import { isInspection } from "../../route/inspection.ts";
import { runnersOn } from "../../runners/index.ts";
import { expectationOf } from "../../verdict/criterion.ts";
import { baselineTests, type Evidence } from "../../verdict/evidence.ts";
import type { Finding, FindingOf } from "../../verdict/findings.ts";
import { callRoll, type Followed, type RollCall } from "../../verdict/roll-call.ts";
import type { Survey } from "../tree/survey.ts";
import { type Bench, bareCheck } from "./bench.ts";

/** One check that has had its first run, with all that is needed to doubt it. */
export interface Trial {
  check: Check;
  /** One for each of the check's criteria. */
  expectations: Expectation[];
  guard: Guard;
  baseline: Baseline | null;
  followed: Followed;
  first: Evidence;
  /** The set-up lines and earlier checks that may have built what this one runs. */
  builds: Check[];
  /** It demands green tests, so the floors apply. */
  isTestRun: boolean;
  survey: Survey;
  bench: Bench;
}

const NO_GUARD: Guard = {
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

export function guardOf({ contract }: Survey, { key }: Check): Guard {
  return contract.protection.guards[key] ?? NO_GUARD;
}

export function openTrial(survey: Survey, bench: Bench, check: Check, first: Evidence, changes: Change[]): Trial {
  const guard = guardOf(survey, check);
  const baseline = survey.lock.baselines[check.key] ?? null;
  const expectations = check.criteria.map(expectationOf);
  const isTestRun = demandsGreenTests(guard, expectations, first, baseline);
  const followed = followedBy(survey, guard, changes);
  const builds = KINDS_WITH_TESTS.includes(guard.kind) ? buildsBefore(survey, check) : [];
  return { check, expectations, guard, baseline, followed, first, builds, isTestRun, survey, bench };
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
  guard: Pick<Guard, "kind">,
  expectations: Expectation[],
  { route, summary, report }: Evidence,
  baseline: Baseline | null,
): boolean {
  if (expectations.some(expectsFailure)) return false;
  if (baseline && (baseline.tests !== null || baseline.counts.passed !== null)) return true;
  // It passed at the freeze with no count to show, so it never will show one.
  if (baseline?.passed) return false;
  if (guard.kind === "tests" || runnersOn(route).some(({ kind }) => kind === "tests")) return true;
  const showsTests = summary.kind === "tests" || report !== null;
  if (guard.kind === "unknown-tests") return showsTests || isInspection(route);
  return showsTests && expectations.some(demandsTests);
}

/** The parts of the judge that upstream, an amendment or `Editable:` has let change. */
function followedBy({ lock, expected, rules }: Survey, guard: Guard, changes: Change[]): Followed {
  const paths = [
    ...[...expected].filter(([, { movesJudge }]) => movesJudge).map(([path]) => path),
    ...lock.amendments.flatMap((amendment) => amendment.paths),
    ...changes.filter(({ path, kind }) => kind !== "added" && rules.isEditable(path)).map(({ path }) => path),
  ];
  const findPart = partFinder(guard);
  const sides = paths.map((path) => ({ path, side: findPart(path)?.side }));
  return {
    tests: new Set(sides.filter(({ side }) => side === "tests").map(({ path }) => path)),
    hasSettings: sides.some(({ side }) => side === "settings"),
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
export async function runInCopy({ bench, builds, check, guard }: Trial, copy: Copy, how: string): Promise<Evidence> {
  for (const build of builds) await bench.run(build, { copy, label: `${build.command} (${how})` });
  return bench.run(check, { copy, runners: guard.runners, label: `${check.command} (${how})` });
}

export function undecided({ check }: Trial, cause: FindingOf<"second-run-undecided">["cause"], path?: string): Finding {
  return { kind: "second-run-undecided", command: check.command, criterion: check.criteria[0]?.id, cause, path };
}
