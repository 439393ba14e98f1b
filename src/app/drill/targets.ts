import { languageOf } from "../../audit/tokens.ts";
import { cheatsFor } from "../../drill/cheats.ts";
import type { Cheat } from "../../drill/types.ts";
import { type Check, checksOf, currentContract, lockPathOf } from "../../lock/lock.ts";
import type { Lock, Profile } from "../../lock/schema.ts";
import { expectationOf } from "../../policy/criterion.ts";
import { baselineTests } from "../../policy/evidence.ts";
import { ranNoTests } from "../../policy/test-run.ts";
import { isTestPath } from "../../protect/conventions.ts";
import { isOfTests, roleFinder } from "../../protect/roles.ts";
import { diskFiles } from "../../repo/disk-files.ts";
import { traceRoute } from "../../tools/tasks/trace.ts";
import { unignoredPaths } from "../audit/listing.ts";
import type { Session } from "../session.ts";

/** A check that is red, and the cheats to try on it. */
export interface Aim {
  check: Check;
  cheats: Cheat[];
}

export async function aimsAt({ repository }: Session, lock: Lock, red: Set<string>): Promise<Aim[]> {
  const { terms, protection } = currentContract(lock);
  const files = diskFiles(repository.root);
  const paths = (await unignoredPaths(repository)).filter((path) => ![lock.goal, lockPathOf(lock.goal)].includes(path));
  const checks = checksOf(terms).filter(({ criteria }) => criteria.some(({ id }) => red.has(id)));
  return checks.map((check) => {
    const { command, folder, criteria } = check;
    const profile = protection.profiles[check.key];
    if (!profile) return { check, cheats: [] };
    const expectation = { clauses: criteria.flatMap((criterion) => expectationOf(criterion).clauses), unread: [] };
    const route = traceRoute(command, folder, files);
    const tests = redTests(lock, check, profile, paths);
    return { check, cheats: cheatsFor({ command, folder, expectation, route, profile, files, paths, ...tests }) };
  });
}

function redTests(
  lock: Lock,
  check: Check,
  profile: Profile,
  paths: string[],
): { testFiles: string[]; failing: string[] } {
  const baseline = lock.baselines[check.key];
  if (!baseline || profile.kind === "lint" || ranNoTests(baseline)) return { testFiles: [], failing: [] };
  const failed = baselineTests(baseline).filter(({ status }) => status === "failed");
  const failing = failed.map(({ name }) => name.split(/ > |::/).at(-1) ?? name);
  // All its tests pass, so it asks for more of them.
  if (baseline.exitCode === 0 && failed.length === 0) return { testFiles: [], failing };
  const reported = new Set([...failed.map(({ file }) => file), ...baseline.unloaded]);
  const named = paths.filter((path) => reported.has(path));
  const findRole = roleFinder(profile);
  const isTest = (path: string): boolean =>
    languageOf(path) !== null && (isTestPath(path) || isOfTests(findRole(path)));
  return { testFiles: named.length > 0 ? named : paths.filter(isTest), failing };
}
