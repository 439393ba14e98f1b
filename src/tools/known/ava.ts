import { calls } from "../calls.ts";
import { nodeHook } from "../names/node.ts";
import { Progress } from "../summary/progress.ts";
import { on, type Rule, tests } from "../summary/rules.ts";
import type { Tally } from "../summary/tally.ts";
import type { Runner } from "../types.ts";
import { COVERAGE_FILES, dependsOn, PACKAGE_MANAGER_FILES, SCRIPT_EXTENSIONS, unlessScripted } from "./javascript.ts";

const PASS = /^ {2}[✔√] (?!\[expected fail\])/;
const FAILURE = /^ {2}[✘✖×] \[fail\]: (.*)/;
const RULE = /^ {2}─$/;
const TESTS = /^ {2}(\d+) tests? (passed|failed|skipped|todo|remained pending)(?: after a timeout)?$/;
const OTHERS = /^ {2}(\d+) (known failure|hook|unhandled rejection|uncaught exception)s?(?: failed)?$/;
const NO_TESTS = /^ {2}[✘✖×] Couldn[’']t find any (?:files to test|matching tests)/;

/** A rule stands before the summary. When a test has failed, the passes show only as ticks. */
function rules(tally: Tally): Rule[] {
  const progress = new Progress();
  const fields = new Map<string, number>();
  const sum = (...names: string[]): number => names.reduce((total, name) => total + (fields.get(name) ?? 0), 0);
  let ticks = 0;
  let isOwn = false;

  function close(): void {
    if (fields.size === 0) return;
    const passed = fields.get("passed") ?? (sum("failed", "hook") > 0 ? ticks : 0);
    const skipped = sum("skipped", "todo", "known failure");
    const errors = sum("hook", "unhandled rejection", "uncaught exception", "remained pending");
    tally.add(tests({ passed, failed: sum("failed"), skipped, errors }), progress.vouchFor(passed));
    fields.clear();
    ticks = 0;
    isOwn = false;
  }

  function field(count: string, name: string): void {
    if (isOwn) fields.set(name, Number(count));
  }

  tally.onEnd = close;

  return [
    on(PASS, () => {
      close();
      ticks++;
      progress.add();
    }),
    on(FAILURE, (name) => tally.nameFailure(name)),
    on(RULE, () => {
      close();
      isOwn = true;
    }),
    on(TESTS, field),
    on(OTHERS, field),
    on(NO_TESTS, () => tally.add(tests())),
  ];
}

const callsAva = calls(["ava"], { unless: ["reset-cache", "debug"] });

export const ava: Runner = {
  name: "ava",
  kind: "tests",
  isCalledBy: callsAva,
  detect: (folder) => (dependsOn(folder, "ava") ? unlessScripted(folder, "npx ava") : []),
  testFiles: ["**/{test,tests,__tests__}/**/*", "**/*.{test,spec}", "**/test-*", "**/test"].map(
    (stem) => `${stem}.${SCRIPT_EXTENSIONS}`,
  ),
  isolation: { unit: "file" },
  loads: ["**/ava.config.*", `**/*.${SCRIPT_EXTENSIONS}.snap`, ...COVERAGE_FILES, ...PACKAGE_MANAGER_FILES],
  mixed: [{ file: "package.json", keys: [["ava"], ["nyc"], ["c8"]] }],
  caches: [],
  names: { hook: nodeHook },
  references: { keys: ["require", "nodeArguments"] },
  reader: { cues: ["  ─\n", "t find any "], rules },
  // In one of a CI's parallel jobs, AVA runs only that job's share of the files.
  environment: (_base, _scratch, route) =>
    route.calls.some(callsAva)
      ? { CI_NODE_TOTAL: undefined, CIRCLE_NODE_TOTAL: undefined, BUILDKITE_PARALLEL_JOB_COUNT: undefined }
      : {},
};
