import { posix } from "node:path";
import { cheatsFor } from "../../drill/cheats.ts";
import type { Cheat, CheatKind, Target, Tests } from "../../drill/types.ts";
import { type Check, checksOf, currentContract, lockPathOf } from "../../lock/lock.ts";
import type { Baseline, Lock, Profile } from "../../lock/schema.ts";
import { expectationOf } from "../../policy/criterion.ts";
import { baselineTests } from "../../policy/evidence.ts";
import type { CriterionVerdict } from "../../policy/schema.ts";
import { startOf, wasRed } from "../../policy/suspicions/tests.ts";
import { ranNoTests } from "../../policy/test-run.ts";
import { isTestPath } from "../../protect/conventions.ts";
import { isSource } from "../../protect/file-types.ts";
import { isOfTests, roleFinder } from "../../protect/roles.ts";
import { diskFiles } from "../../repo/disk-files.ts";
import { unignoredPaths } from "../../repo/listing.ts";
import { loadParsers } from "../../source/index.ts";
import { traceRoute } from "../../tools/tasks/trace.ts";
import { readSources } from "../audit/test-sources.ts";
import type { Session } from "../session.ts";

/** A check that is red, and the cheats to try on it. */
export interface Aim {
  check: Check;
  cheats: Cheat[];
  /** Those that apply to it, and that could not be written for its code. */
  unwritten: CheatKind[];
}

type TestsOfCheck = Pick<Target, "testFiles" | "red" | "green">;

const MOST_GREEN_FILES = 50;
/** Tests that a cheat writes anew may be in a language that the project has no file in yet. */
const OWN_TESTS = ["test.js", "test.py"];

export async function aimsAt(session: Session, lock: Lock, red: CriterionVerdict[]): Promise<Aim[]> {
  const { terms, protection } = currentContract(lock);
  const files = diskFiles(session.repository.root);
  const all = await unignoredPaths(session.repository);
  const paths = all.filter((path) => ![lock.goal, lockPathOf(lock.goal)].includes(path));
  await loadParsers([...paths, ...OWN_TESTS, ...Object.values(protection.profiles).flatMap(({ awaited }) => awaited)]);

  const aims: Aim[] = [];
  for (const check of checksOf(terms)) {
    const { command, folder, criteria } = check;
    const seen = red.find(({ id }) => criteria.some((criterion) => criterion.id === id));
    if (!seen) continue;
    const [profile, baseline] = [protection.profiles[check.key], lock.baselines[check.key]];
    const expectation = { clauses: criteria.flatMap((criterion) => expectationOf(criterion).clauses), unread: [] };
    const route = traceRoute(command, folder, files);
    const isFaulty = (path: string): boolean => isSource(path) && !!seen.output?.includes(posix.relative(folder, path));
    const problemFiles = profile?.kind === "lint" ? paths.filter(isFaulty) : [];
    const target = { command, folder, expectation, route, files, paths, problemFiles };
    const found = profile && cheatsFor({ ...target, profile, ...(await testsOf(session, baseline, profile, paths)) });
    aims.push({ check, cheats: [], unwritten: [], ...found });
  }
  return aims;
}

async function testsOf(
  session: Session,
  baseline: Baseline | undefined,
  profile: Profile,
  paths: string[],
): Promise<TestsOfCheck> {
  const none = { testFiles: [], red: [], green: [] };
  if (!baseline || profile.kind === "lint" || ranNoTests(baseline)) return none;
  // All its tests pass, so it asks for more of them.
  if (baseline.exitCode === 0 && baselineTests(baseline).every(({ status }) => status !== "failed")) return none;

  const findRole = roleFinder(profile);
  const tests = paths.filter((path) => isSource(path) && (isTestPath(path) || isOfTests(findRole(path))));
  const start = startOf([baseline], (path) => paths.includes(path));
  const testFiles = start.redFiles ? [...start.redFiles] : tests;
  const others = tests.filter((path) => !testFiles.includes(path)).slice(0, MOST_GREEN_FILES);
  const sources = await readSources(session, [...testFiles, ...others]);
  const having = (isRed: boolean): Tests[] =>
    sources.map((source) => ({
      source,
      tests: source.tests.filter((test) => test.kind !== "helper" && wasRed(source.path, test, start) === isRed),
    }));
  return { testFiles, red: having(true), green: having(false) };
}
