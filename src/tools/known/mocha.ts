import { calls } from "../calls.ts";
import { nodeHook } from "../names/node.ts";
import type { Counts } from "../results.ts";
import { Progress } from "../summary/progress.ts";
import { on, type Rule, tests } from "../summary/rules.ts";
import type { Tally } from "../summary/tally.ts";
import type { Runner } from "../types.ts";
import { COVERAGE_FILES, emptySpecs, PACKAGE_MANAGER_FILES, SCRIPT_EXTENSIONS } from "./javascript.ts";

const TICK = /^(?:.{0,300}\r)? {2,40}[✔✓√] /;
const DOTS = /^ {2}([․.,!]+)$/;
const FAILURE = /^ {4,40}\d+\) (.*)/;
const PASSING = /^ {0,2}(\d+) passing \(\d+(?:ms|[smh])\)$/;
const OTHERS = /^ {0,2}(\d+) (pending|failing)$/;
const NO_FILES = /^Error: No test files found/;

function rules(tally: Tally): Rule[] {
  const progress = new Progress();
  let last: Counts | null = null;
  return [
    on(TICK, () => progress.add()),
    on(DOTS, (dots) => progress.add(dots.length, false)),
    on(FAILURE, (name) => tally.nameFailure(name)),
    on(PASSING, (count) => {
      const passed = Number(count);
      last = tests({ passed });
      tally.add(last, progress.vouchFor(passed));
    }),
    on(OTHERS, (count, word) => {
      if (last) last[word === "pending" ? "skipped" : "failed"] ||= Number(count);
    }),
    on(NO_FILES, () => tally.add(tests())),
  ];
}

export const mocha: Runner = {
  name: "mocha",
  kind: "tests",
  isCalledBy: calls(["mocha", "_mocha", "mocha.js", "ts-mocha"], { unless: ["-V", "init", "--list-reporters"] }),
  testFiles: [`**/test/**/*.${SCRIPT_EXTENSIONS}`, `**/*.{test,spec}.${SCRIPT_EXTENSIONS}`],
  loads: ["**/.mocharc.*", "**/test/mocha.opts", ...COVERAGE_FILES, ...PACKAGE_MANAGER_FILES],
  mixed: [{ file: "package.json", keys: [["mocha"], ["nyc"], ["c8"]] }],
  caches: [],
  names: { hook: nodeHook },
  references: { flags: ["-r", "--file"], keys: ["require", "import", "extends", "reporter"] },
  emptyTests: emptySpecs("test/work.test.js"),
  reader: { cues: ["passing (", "No test files found"], rules },
  environment: () => ({ MOCHA_OPTIONS: undefined }),
};
