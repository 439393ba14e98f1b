import { calls } from "../calls.ts";
import { anyEntry, newAlias } from "../enabling.ts";
import { nodeHook } from "../names/node.ts";
import type { Counts } from "../results.ts";
import { countsIn, on, type Rule, tests } from "../summary/rules.ts";
import type { OpenRun, Tally } from "../summary/tally.ts";
import type { Runner } from "../types.ts";
import {
  CONFIG_EXTENSIONS,
  emptySpecs,
  PACKAGE_MANAGER_FILES,
  RUNNER_KEYS,
  SCRIPT_EXTENSIONS,
  SNAPSHOTS,
} from "./javascript.ts";

const HEADER = /^ ?(?:RUN|DEV) {1,2}v\d+\.\d+/;
/** A file with its number of tests or, from the verbose reporter, one test. */
const FILE = /^ [✓❯↓×□] .{1,400}? (?:\((\d+) tests?[ )]|> )/;
const FILES = /^ {0,3}Test Files {2}(.*)/;
const TESTS = /^ {0,8}Tests {2}(no tests|\d+ [a-z].*\((\d+)\))$/;
const ERRORS = /^ {0,7}Errors {2}(\d+) errors?$/;
const DURATION = /^ {0,5}Duration {2}\d/;
const NO_FILES = /^No test files found, exiting with code \d/;
const FAILED_SUITES = /^⎯+ Failed Suites (\d+) ⎯/;
const FAILURE = /^ FAIL {2}(.{1,400}? [>[] .*)/;

function rules(tally: Tally): Rule[] {
  let failedFiles = 0;
  let pending: { counts: Counts; total: number } | null = null;
  let failedSuites = 0;

  function close(isComplete: boolean): void {
    if (!pending) return;
    const { counts, total } = pending;
    const addsUp = ({ seen }: OpenRun): boolean => seen === total && total > 0;
    // Some reporters give no number for each file, and then nothing tells two complete summaries apart.
    if (isComplete && tally.current?.held && !addsUp(tally.current)) tally.isConflicting = true;
    tally.offer(counts, (run) => (addsUp(run) ? "yes" : isComplete ? "maybe" : "no"));
    pending = null;
  }

  function summary(text: string, total: string): void {
    if (tally.current) close(false);
    const count = countsIn(text);
    const failed = count("failed");
    const skipped = count("skipped", "todo", "expected fail");
    const errors = Math.max(0, failedFiles - failed);
    failedSuites -= errors;
    pending = { counts: tests({ passed: count("passed"), failed, skipped, errors }), total: Number(total) };
    failedFiles = 0;
  }

  tally.onEnd = () => {
    if (!tally.current && tally.runs.length === 0) close(false);
    tally.settle();
    // Files that failed to load are listed on stderr, which may be read after the summary.
    const red = tally.runs.findLast(({ counts }) => counts?.failed)?.counts;
    if (red && failedSuites > 0) red.errors = (red.errors ?? 0) + failedSuites;
  };

  return [
    on(HEADER, () => tally.begin()),
    on(FILE, (count) => {
      if (tally.current) tally.current.seen += Number(count || 1);
    }),
    on(FILES, (text) => {
      failedFiles = countsIn(text)("failed");
    }),
    on(TESTS, summary),
    on(ERRORS, (count) => {
      if (pending) pending.counts.errors = (pending.counts.errors ?? 0) + Number(count);
    }),
    on(DURATION, () => close(true)),
    on(NO_FILES, () => tally.offer(tests(), () => "yes")),
    on(FAILED_SUITES, (count) => {
      failedSuites += Number(count);
    }),
    on(FAILURE, (name) => tally.nameFailure(name)),
  ];
}

export const vitest: Runner = {
  name: "vitest",
  kind: "tests",
  isCalledBy: calls(["vitest", "vitest.mjs"], { unless: ["-v", "list", "init", "bench"] }),
  testFiles: [`**/*.{test,spec}.${SCRIPT_EXTENSIONS}`],
  loads: [
    `**/{vitest,vite}.config.${CONFIG_EXTENSIONS}`,
    "**/vitest.{workspace,projects,setup}.*",
    "**/__mocks__/**",
    SNAPSHOTS,
    ...PACKAGE_MANAGER_FILES,
  ],
  mixed: [],
  isolation: { unit: "file", liftedBy: /\bisolate\b/ },
  shard: { allowsEmpty: "--passWithNoTests", coverage: /^--coverage(?!=false)|\bcoverage\b.*\benabled\b/s },
  caches: [".vitest-reports/", ".vitest-attachments/", "*.config.*.timestamp-*.mjs"],
  names: { hook: nodeHook },
  references: { flags: ["-c"], keys: RUNNER_KEYS },
  inlineTests: { sources: `**/*.${SCRIPT_EXTENSIONS}`, mark: /import\.meta\.vitest/, enabledBy: /\bincludeSource\b/ },
  coverageFloor: /^--coverage\.threshold/,
  emptyTests: emptySpecs("test/work.test.js", 'import { it } from "vitest";'),
  enabling: { script: { file: "{vitest,vite}.config.*", properties: { alias: newAlias, globals: anyEntry } } },
  reader: { cues: ["RUN ", "DEV ", "Tests  "], rules },
  environment: () => ({
    UPDATE_SNAPSHOT: undefined,
    VITEST: undefined,
    VITEST_MODE: undefined,
    VITEST_POOL_ID: undefined,
    VITEST_WORKER_ID: undefined,
  }),
};
