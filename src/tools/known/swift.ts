import type { HoldRule } from "../build-files.ts";
import { calls } from "../calls.ts";
import { on, type Rule, tests } from "../summary/rules.ts";
import type { Tally } from "../summary/tally.ts";
import type { Runner } from "../types.ts";

const SUITE = /^Test Suite '(?:All|Selected) tests' (started|passed|failed) at /;
const FAILED_CASE = /^Test Case '(.{1,300})' failed /;
const EXECUTED = /^[\t ]*Executed (\d+) tests?, with (?:(\d+) tests? skipped and )?(\d+) failures? /;
/** Swift Testing starts each line with a symbol. */
const RUN_START = /^\S{1,2} +Test run started\.$/;
const RUN_END = /^\S{1,2} +Test run with (\d+) tests? (?:in \d+ suites? )?(passed|failed) after /;
const RESULT = /^\S{1,2} +Test (?!run with )(.{1,300}?) (skipped(?=[.:])|failed(?= after ))/;

/** XCTest sums up each suite, and counts failed assertions where others count tests. */
function xctest(tally: Tally): Rule[] {
  let isLast = false;

  function executed(...numbers: string[]): void {
    if (!isLast) return;
    isLast = false;
    const [total = 0, skipped = 0, failures = 0] = numbers.map(Number);
    const failed = Math.min(tally.current?.seen || failures, total);
    tally.offer(tests({ passed: Math.max(0, total - failed - skipped), failed, skipped }), () => "yes");
  }

  return [
    on(SUITE, (event) => {
      isLast = event !== "started";
      if (!isLast) tally.begin();
    }),
    on(FAILED_CASE, (name) => {
      if (tally.current) tally.current.seen++;
      tally.nameFailure(name);
    }),
    on(EXECUTED, executed),
  ];
}

/** Its last line counts skipped tests among those that passed. */
function swiftTesting(tally: Tally): Rule[] {
  function result(name: string, outcome: string): void {
    if (tally.current) tally.current[outcome === "skipped" ? "skipped" : "seen"]++;
    if (outcome === "failed") tally.nameFailure(name);
  }

  function end(total: string, outcome: string): void {
    const { seen = 0, skipped = 0 } = tally.current ?? {};
    const failed = Math.max(seen, Number(outcome === "failed"));
    tally.offer(tests({ passed: Math.max(0, Number(total) - failed - skipped), failed, skipped }), () => "yes");
  }

  return [on(RUN_START, () => tally.begin()), on(RESULT, result), on(RUN_END, end)];
}

const PACKAGE: HoldRule[] = [
  ["title", /\.testTarget [^>]* > name:/],
  ["fixed", /\.testTarget [^>]* > (?:exclude|sources|path):/],
];

export const swift: Runner = {
  name: "swift",
  kind: "tests",
  isCalledBy: (call) =>
    calls(["swift"], { subcommands: ["test"], unless: ["-l", "--list-tests"] })(call) && !call.args.includes("list"),
  detect: (folder) => (folder.text("Package.swift").includes(".testTarget") ? ["swift test"] : []),
  testFiles: ["**/Tests/**/*.swift"],
  loads: ["**/Package@swift-*.swift"],
  mixed: [],
  buildFiles: [{ file: "Package.swift", syntax: "swift", rules: () => PACKAGE }],
  caches: "*-*-*/ checkouts/ repositories/ debug release debug.yaml build.db workspace-state.json .lock"
    .split(" ")
    .map((name) => `**/.build/${name}`),
  reader: { cues: ["Test Suite '", "Test run "], rules: (tally) => [...xctest(tally), ...swiftTesting(tally)] },
};
