import type { TestResult } from "../tools/results.ts";

export type TestFinder = (test: Pick<TestResult, "file" | "name">) => TestResult | undefined;

/** Many rules look into the same two lists, which may hold hundreds of thousands of tests. */
const finders = new WeakMap<readonly TestResult[], TestFinder>();

/** For a list that was made from an index, which can then serve in place of a new one. */
export function withFinder(tests: readonly TestResult[], find: TestFinder): readonly TestResult[] {
  finders.set(tests, find);
  return tests;
}

/** Finds the test of the same file and name in a list that no longer changes. */
export function finderIn(tests: readonly TestResult[]): TestFinder {
  const known = finders.get(tests);
  if (known) return known;
  const files = new Map<string, Map<string, TestResult>>();
  for (const test of tests) files.set(test.file, (files.get(test.file) ?? new Map()).set(test.name, test));
  const find: TestFinder = ({ file, name }) => files.get(file)?.get(name);
  finders.set(tests, find);
  return find;
}
