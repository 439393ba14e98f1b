import type { Baseline } from "../lock/schema.ts";
import type { Source } from "../source/types.ts";
import { baselineTests } from "./evidence.ts";
import { locatorOf } from "./locate.ts";

/** One changed file of a check's tests. A side is null where there is no file, or none that can be parsed. */
export interface ChangedTests {
  path: string;
  before: Source | null;
  after: Source | null;
  /** The runner takes the file for tests, and not for their helpers or data. */
  holdsTests: boolean;
}

/** Whether a change reaches a test that was red at the freeze. Work on other tests in its file does not. */
export function changesRedTest(baseline: Baseline, { path, before, after, holdsTests }: ChangedTests): boolean {
  if (baseline.passed) return false;
  if (baseline.unloaded.includes(path)) return true;
  const red = baselineTests(baseline).filter(({ status }) => status === "failed");
  if (baseline.tests === null) return holdsTests && (!before || before.code !== after?.code);

  const locate = locatorOf(before?.tests.map((test) => ({ path, test })) ?? []);
  return red.some((result) => {
    // Go names a package, whose tests may be in any of its files.
    const test = (locate(result) ?? (path.endsWith(".go") ? locate({ ...result, file: path }) : null))?.test;
    if (!test) return result.file === path && (!before || before.code !== after?.code);
    const essence = ({ titles, code, state, assertions }: typeof test): string =>
      JSON.stringify([
        titles,
        code,
        state,
        assertions.map(({ subject, relation, expected }) => [subject, relation, expected]),
      ]);
    return !after?.tests.some((other) => essence(other) === essence(test));
  });
}
