import { readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import type { StepResult } from "../../audit/results.ts";
import { UserError } from "../../errors.ts";
import { profileOf } from "../../lock/lock.ts";
import { failingTests, looksGreen, testLabel } from "../../policy/evidence.ts";
import { isNamedAsTest } from "../../protect/conventions.ts";
import { isSource } from "../../protect/file-types.ts";
import { isCache } from "../../repo/copy/folders.ts";
import type { Copy, FileContent } from "../../repo/copy/index.ts";
import { diskFiles } from "../../repo/disk-files.ts";
import { globMatcher } from "../../repo/patterns.ts";
import { aboutCheck, type Inquiry, inFreshCopy, type Run, rewrite, runIn, testingChecks } from "./inquiry.ts";
import { testsAtFreeze } from "./test-sources.ts";

/** Tests that the worker never saw, by their place in the project. */
export type Holdout = Map<string, FileContent>;

const UNREADABLE = ")] this file is broken on purpose\n";

export function readHoldout(cwd: string, folder: string): Holdout {
  const root = resolve(cwd, folder);
  const isFolder = statSync(root, { throwIfNoEntry: false })?.isDirectory();
  const paths = (isFolder ? diskFiles(root).glob(["**"]) : []).filter((path) => !path.split("/").some(isCache));
  if (paths.length === 0) {
    const remedy = "Give --holdout a folder that is laid out like the project, such as held-out/tests/test_more.py.";
    throw new UserError(`${folder} ${isFolder ? "holds no files" : "is not a folder"}.`, remedy);
  }
  const read = (file: string): FileContent => ({
    bytes: readFileSync(file),
    type: statSync(file).mode & 0o100 ? "executable" : "file",
  });
  return new Map(paths.map((path) => [path, read(join(root, path))]));
}

/** Lays the files over the project. They have to pass, and to be seen to run. */
export function holdOut(inquiry: Inquiry, files: Holdout): Promise<StepResult> {
  const testing = testingChecks(inquiry);
  const checks = testing.length > 0 ? testing : inquiry.checks;
  return inFreshCopy(inquiry, async (copy): Promise<StepResult> => {
    for (const [path, content] of files) copy.put(path, content);
    const runs = await runIn(inquiry, copy, checks, "with the held-out tests");
    if (!runs) return { kind: "incomplete", cause: "setup" };
    const red = runs.find((run) => !passes(inquiry, run));
    if (red) return { kind: "holdout-fails", tests: failingTests(red.evidence), ...aboutCheck(red.check) };
    const paths = await notRun(inquiry, copy, runs, [...files.keys()]);
    return paths.length > 0 ? { kind: "holdout-not-run", paths } : { kind: "holdout-passes", files: files.size };
  });
}

/** More tests change the counts, so those that the goal demands do not apply. */
function passes({ verified }: Inquiry, { check, evidence, works }: Run): boolean {
  if (!(check.key in verified.passing)) return works;
  return looksGreen(evidence) && evidence.summary.doubt === null && evidence.report?.isComplete !== false;
}

async function notRun(inquiry: Inquiry, copy: Copy, runs: Run[], paths: string[]): Promise<string[]> {
  const isTestFile = globMatcher(runs.flatMap(({ check }) => profileOf(inquiry.survey, check).testFiles));
  const isLoaded = globMatcher(runs.flatMap(({ check }) => profileOf(inquiry.survey, check).loads));
  const named = paths.filter((path) => isSource(path) && isNamedAsTest(path) && !isLoaded(path));
  const tests = named.length > 0 ? named : paths.filter(isTestFile);
  const reported = runs.flatMap(({ evidence }) => evidence.report?.tests ?? []);
  const known = new Set(runs.flatMap(({ check }) => testsAtFreeze(inquiry, check)).map(testLabel));
  const passed = reported.filter(({ status }) => status === "passed");

  if (tests.length > 0 && reported.some(({ file }) => isSource(file))) {
    const idle = tests.filter((path) => !passed.some(({ file }) => file === path));
    // A file that is not named as a test may be a helper of one.
    return named.length > 0 || idle.length === tests.length ? idle : [];
  }
  const own = diskFiles(inquiry.session.repository.root);
  const areNew = tests.length > 0 && tests.every((path) => own.kind(path) === null);
  if (areNew && reported.length > 0 && passed.every((test) => known.has(testLabel(test)))) return tests;

  // With no names to go by, a file has run if the checks fail once it is broken.
  const idle: string[] = [];
  for (const group of tests.length > 0 ? tests.map((path) => [path]) : [paths]) {
    const contents = group.map((path) => [path, readFileSync(join(copy.root, path))] as const);
    for (const path of group) rewrite(copy, path, UNREADABLE);
    const checks = runs.map(({ check }) => check);
    const broken = await runIn(inquiry, copy, checks, "with a held-out file broken");
    if (broken?.every((run) => passes(inquiry, run))) idle.push(...group);
    for (const [path, bytes] of contents) rewrite(copy, path, bytes);
  }
  return idle;
}
