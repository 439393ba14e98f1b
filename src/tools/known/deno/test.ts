import { calls } from "../../calls.ts";
import { additions, importMap, widened } from "../../enabling.ts";
import { Progress } from "../../summary/progress.ts";
import { countsIn, on, type Rule, tests } from "../../summary/rules.ts";
import type { Tally } from "../../summary/tally.ts";
import type { Runner } from "../../types.ts";
import { SCRIPT_EXTENSIONS, SNAPSHOTS } from "../javascript.ts";
import { COMPILER_SETTINGS } from "../tsc.ts";
import { printedNames, reporterOf } from "./names.ts";
import { FRAME_END, FRAME_START, RESULT, RUNNING, SUMMARY, UNCAUGHT, withoutSteps } from "./output.ts";
import { hasSetting, inDenoJson, usesDeno } from "./settings.ts";

const NO_FILES = /^error: No test modules found/;
const TEST_FILES = [`**/{*.,*_,}test.${SCRIPT_EXTENSIONS}`, `**/__tests__/**/*.${SCRIPT_EXTENSIONS}`];

function rules(tally: Tally): Rule[] {
  const progress = new Progress();
  let start: number | null = null;
  let isFramed = false;
  let uncaught = 0;
  const unframed = (pattern: RegExp, handle: Rule["handle"]): Rule =>
    on(pattern, (...groups) => isFramed || handle(...groups));

  function summary(text: string): void {
    const count = countsIn(withoutSteps(text));
    // Deno counts a file that does not load as a failed test.
    const errors = Math.min(uncaught, count("failed"));
    const counts = { passed: count("passed"), failed: count("failed") - errors, skipped: count("ignored"), errors };
    tally.add(tests(counts), progress.vouchFor(counts.passed), start ?? tally.line);
    [start, uncaught] = [null, 0];
  }

  tally.onEnd = () => start !== null && tally.add(null);

  return [
    on(FRAME_START, () => {
      isFramed = true;
      start ??= tally.line;
    }),
    on(FRAME_END, () => {
      isFramed = false;
    }),
    unframed(RUNNING, () => {
      start ??= tally.line;
    }),
    unframed(RESULT, (_indent, title, word) => {
      progress.add(1, start !== null);
      if (word === "FAILED") tally.nameFailure(title);
    }),
    unframed(UNCAUGHT, () => uncaught++),
    unframed(SUMMARY, summary),
    on(NO_FILES, () => tally.add(tests())),
  ];
}

export const denoTest: Runner = {
  name: "deno test",
  kind: "tests",
  isCalledBy: calls(["deno"], { subcommands: ["test"], unless: ["--no-run"] }),
  maySayNothing: (call) => reporterOf(call) === "junit",
  detect(folder) {
    if (!usesDeno(folder) || hasSetting(folder, "tasks", "test")) return [];
    return folder.glob(...TEST_FILES).length > 0 ? ["deno test"] : [];
  },
  testFiles: TEST_FILES,
  emptyTests: (titles) => ({
    path: "work_test.js",
    text: titles.map((title) => `Deno.test("${title}", () => {});\n`).join(""),
  }),
  isolation: { unit: "file" },
  loads: ["**/import{_,-,}map.json", SNAPSHOTS],
  mixed: inDenoJson("test", "imports", "scopes", "importMap", "compilerOptions"),
  references: { flags: ["-c", "--import-map"], keys: ["importMap"] },
  enabling: {
    places: { "deno.{json,jsonc}": [[]], "import{_,-,}map.json": [[]] },
    settings: { ...COMPILER_SETTINGS, imports: importMap, workspace: additions(), "test.include": widened },
  },
  readsDocuments: true,
  caches: [],
  names: { printed: printedNames },
  reader: {
    cues: [" passed | ", "step) | ", "steps) | ", " from ./", "-test output -------", "No test modules"],
    rules,
  },
  environment: () => ({ DENO_NO_UPDATE_CHECK: "1" }),
};
