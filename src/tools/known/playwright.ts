import { calls } from "../calls.ts";
import { hookPath } from "../names/files.ts";
import type { Hook } from "../names/types.ts";
import type { Counts } from "../results.ts";
import { on, type Rule, tests } from "../summary/rules.ts";
import type { Tally } from "../summary/tally.ts";
import type { Runner } from "../types.ts";
import {
  CONFIG_EXTENSIONS,
  PACKAGE_MANAGER_FILES,
  RUNNER_KEYS,
  SCRIPT_EXTENSIONS,
  SNAPSHOTS,
  unlessScripted,
} from "./javascript.ts";

/** The lines of a summary, in their order. Each is left out when it would say 0. */
const OUTCOMES = ["failed", "interrupted", "flaky", "skipped", "did not run", "passed"];

const HEADER = /^Running (\d+) tests? using \d+ workers?/;
const OUTCOME = /^ {2}(\d+) (failed|interrupted|flaky|skipped|did not run|passed)( \([\d.]+(?:ms|[smhd])\))?$/;
const ERRORS = /^ {2}(\d+) errors? (?:was|were) not a part of any test/;
const LISTED_TEST = /^ {4}(\S.{0,400}? › .{1,400}?)[ ─]*$/;
const NO_TESTS = /^Error: No tests found/;

function rules(tally: Tally): Rule[] {
  const numbers = new Map<string, number>();
  const count = (...outcomes: string[]): number => outcomes.reduce((sum, one) => sum + (numbers.get(one) ?? 0), 0);
  let lastOutcome = "";
  let last: Counts | null = null;

  function outcome(number: string, word: string, duration: string): void {
    if (OUTCOMES.indexOf(word) <= OUTCOMES.indexOf(lastOutcome)) numbers.clear();
    numbers.set(word, Number(number));
    lastOutcome = word;
    // Without a header, only the line with the duration is sure to be Playwright's.
    if (!tally.current && !duration) return;
    last = tests({
      passed: count("passed", "flaky"),
      failed: count("failed", "interrupted"),
      skipped: count("skipped", "did not run"),
    });
    tally.offer(last, ({ expected }) => (expected === count(...OUTCOMES) ? "maybe" : "no"));
  }

  return [
    on(HEADER, (total) => {
      numbers.clear();
      tally.begin(Number(total));
    }),
    on(OUTCOME, outcome),
    on(ERRORS, (number) => {
      if (last) last.errors = Number(number);
    }),
    on(LISTED_TEST, (name) => lastOutcome === "failed" && tally.nameFailure(name)),
    on(NO_TESTS, () => !tally.current && tally.add(tests())),
  ];
}

/** Playwright adds the reporter that this variable names to those of the command and the settings. */
const reporterHook: Hook = {
  install: () => [{ variable: "PW_TEST_REPORTER", prefix: hookPath("node/playwright.cjs") }],
};

export const playwright: Runner = {
  name: "playwright",
  kind: "tests",
  isEndToEnd: true,
  isCalledBy: calls(["playwright"], { subcommands: ["test"], unless: ["--list", "--ui"] }),
  detect: (folder) =>
    folder.glob(`playwright.config.${CONFIG_EXTENSIONS}`).length > 0
      ? unlessScripted(folder, "npx playwright test")
      : [],
  testFiles: [`**/*.{test,spec}.${SCRIPT_EXTENSIONS}`],
  loads: [
    `**/playwright{,-ct}.config.${CONFIG_EXTENSIONS}`,
    `**/*.${SCRIPT_EXTENSIONS}-snapshots/**`,
    "**/__screenshots__/**",
    SNAPSHOTS,
    ...PACKAGE_MANAGER_FILES,
  ],
  mixed: [],
  shard: { allowsEmpty: "--pass-with-no-tests" },
  caches: ["test-results/", "playwright-report/", "blob-report/", "**/playwright/.cache/", "**/playwright/.auth/"],
  names: { hook: reporterHook },
  references: { flags: ["-c", "--test-list", "--test-list-invert"], keys: RUNNER_KEYS },
  reader: { cues: [" worker", " passed (", "Error: No tests found"], rules },
  environment: () => ({
    PW_TEST_REPORTER: undefined,
    PW_TEST_SOURCE_TRANSFORM: undefined,
    PWDEBUG: undefined,
    PWTEST_WATCH: undefined,
  }),
};
