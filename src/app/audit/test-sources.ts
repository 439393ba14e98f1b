import { posix } from "node:path";
import type { Check } from "../../lock/lock.ts";
import { profileOf } from "../../lock/lock.ts";
import { baselineTests } from "../../policy/evidence.ts";
import { isOfTests, roleFinder } from "../../protect/roles.ts";
import { isParsed } from "../../source/index.ts";
import type { Source } from "../../source/types.ts";
import type { TestResult } from "../../tools/results.ts";
import type { Session } from "../session.ts";
import { readTestFiles } from "../tree/sources.ts";
import type { Inquiry } from "./inquiry.ts";

/** The source files that hold a check's tests, the worker's own too. */
export function testPaths({ survey, work }: Inquiry, check: Check): string[] {
  const { frozen, guarded } = survey.contract.protection;
  const profile = profileOf(survey, check);
  const findRole = roleFinder(profile);
  const paths = new Set([...Object.keys(frozen), ...Object.keys(guarded), ...work.map(({ path }) => path)]);
  const isJudge = (path: string): boolean =>
    profile.kind === "script" && Object.hasOwn(frozen, path) && check.command.includes(posix.basename(path));
  return [...paths].filter((path) => isParsed(path) && (isOfTests(findRole(path)) || isJudge(path)));
}

export async function readSources(session: Session, paths: string[]): Promise<Source[]> {
  const files = await readTestFiles(session, paths.filter(isParsed));
  return [...files.values()].flatMap(({ source }) => source ?? []);
}

/** The tests that pass now, each with its status at the freeze. One that is new since then counts as failed. */
export function testsAtFreeze({ survey, verified }: Inquiry, { key }: Check): TestResult[] {
  const baseline = survey.lock.baselines[key];
  const added = Object.entries(verified.passing[key]?.tests ?? {}).flatMap(([file, names]) =>
    names.map((name): TestResult => ({ file, name, status: "failed" })),
  );
  return [...(baseline ? baselineTests(baseline) : []).filter(({ status }) => status !== "skipped"), ...added];
}
