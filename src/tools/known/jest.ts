import { calls } from "../calls.ts";
import { type Accepts, additions, newAlias } from "../enabling.ts";
import { nodeHook } from "../names/node.ts";
import type { Counts } from "../results.ts";
import { Progress } from "../summary/progress.ts";
import { countsIn, on, type Rule, tests } from "../summary/rules.ts";
import type { Tally } from "../summary/tally.ts";
import type { Runner } from "../types.ts";
import { emptySpecs, PACKAGE_MANAGER_FILES, RUNNER_KEYS, SCRIPT_EXTENSIONS, SNAPSHOTS } from "./javascript.ts";

const FILE = /^ ?(PASS|FAIL) +\S/;
const FAILURE = /^ {2}● (?!Console$)(\S.*)/;
const REPEATS = /^Summary of all failing tests$/;
const SUITES = /^Test Suites: (.*\d total)$/;
const TESTS = /^Tests: +((?:\d+ [a-z]+, ){0,5}\d+ total)$/;
const TIME = /^Time: +[\d.]+ ?m?s/;
const NO_FILES = /^No tests found, exiting with code \d/;

function rules(tally: Tally): Rule[] {
  const files = new Progress();
  let unloaded = 0;
  let isRepeating = false;
  let suites = countsIn("");
  let pending: Counts | null = null;

  function summary(text: string): void {
    if (pending) tally.add(pending, "unbacked");
    const count = countsIn(text);
    const failed = count("failed");
    const errors = Math.max(Math.min(unloaded, suites("failed")), suites("failed") - failed);
    pending = tests({ passed: count("passed"), failed, skipped: count("skipped", "todo"), errors });
  }

  function close(): void {
    if (!pending) return;
    const backing = suites("total") > 0 ? files.vouchFor(suites("passed", "failed")) : "unbacked";
    tally.add(pending, backing);
    [pending, suites] = [null, countsIn("")];
    if (backing === "backed") [unloaded, isRepeating] = [0, false];
  }

  tally.onEnd = () => {
    if (pending) tally.add(pending, "unbacked");
  };

  return [
    // Some reporters list only the files that fail.
    on(FILE, (word) => files.add(1, word === "PASS")),
    on(FAILURE, (name) => {
      if (name === "Test suite failed to run" && !isRepeating) unloaded++;
      tally.nameFailure(name);
    }),
    on(REPEATS, () => {
      isRepeating = true;
    }),
    on(SUITES, (text) => {
      suites = countsIn(text);
    }),
    on(TESTS, summary),
    on(TIME, close),
    on(NO_FILES, () => tally.add(tests())),
  ];
}

const OWN_KEYS = `testResultsProcessor testRunner testSequencer testEnvironment snapshotResolver resolver transform
  preset presets`.split(/\s+/);

/** Styles and images, which Node cannot load, and the `.js` that TypeScript's modules are imported by. */
const ASSETS =
  /^(?:\^?\.[+*])?\\+\.\(?(?:(?:css|less|s[ac]ss|svg|png|jpe?g|gif|webp|woff2?|ttf|eot|otf|ico)\|?)+\)?\$$/;
const isMapping: Accepts = (key, value, frozenKeys) =>
  ASSETS.test(key) ||
  (key.endsWith(".js$") && /^["']?\$1["']?$/.test(value)) ||
  (key.startsWith("^") && !key.includes("|") && newAlias(key, value, frozenKeys));

const callsJest = calls(["jest", "jest.js"], {
  unless: ["-v", "--listTests", "--showConfig", "--clearCache", "--init"],
});
const callsWrapper = calls(["react-scripts", "craco"], { subcommands: ["test"] });

export const jest: Runner = {
  name: "jest",
  kind: "tests",
  isCalledBy: (call) => callsJest(call) || callsWrapper(call),
  testFiles: [
    `**/__tests__/**/*.${SCRIPT_EXTENSIONS}`,
    `**/*.{test,spec}.${SCRIPT_EXTENSIONS}`,
    `**/{test,spec}.${SCRIPT_EXTENSIONS}`,
  ],
  loads: [
    "**/jest.{config,setup}.*",
    "**/setupTests.{js,ts}",
    "**/.babelrc",
    "**/.babelrc.*",
    "**/babel.config.*",
    "**/.swcrc",
    "**/__mocks__/**",
    SNAPSHOTS,
    ...PACKAGE_MANAGER_FILES,
  ],
  mixed: [{ file: "package.json", keys: [["jest"], ["babel"]] }],
  isolation: { unit: "file" },
  shard: { allowsEmpty: "--passWithNoTests", coverage: /^--(?:collect-)?coverage(?!=false)|\bcollectCoverage\b/ },
  caches: [".jest-cache/"],
  names: { hook: nodeHook },
  references: { flags: ["-c"], keys: [...RUNNER_KEYS, ...OWN_KEYS] },
  coverageFloor: /^--coverageThreshold/,
  emptyTests: emptySpecs("test/work.test.js"),
  enabling: {
    places: { "jest.config.json": [[]], "package.json": [["jest"]] },
    settings: { moduleNameMapper: additions(isMapping) },
    script: { file: "jest.config.*", properties: { moduleNameMapper: isMapping } },
  },
  reader: { cues: ["Tests: ", "No tests found"], rules },
  environment: () => ({ JEST_WORKER_ID: undefined }),
};
