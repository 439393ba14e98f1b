import { calls } from "../calls.ts";
import { fieldsIn, on, type Rule, tests } from "../summary/rules.ts";
import type { Tally } from "../summary/tally.ts";
import type { Runner } from "../types.ts";
import { PACKAGE_MANAGER_FILES, SCRIPT_EXTENSIONS } from "./javascript.ts";

const VERSION = /^TAP version \d+$/;
const PLAN = /^1\.\.(\d+)(?: *#.*)?$/;
const RESULT = /^(not )?ok (\d+)(?: (?:- )?(.*))?$/;
const BAIL_OUT = /^Bail out!/;
/** node-tap's top level lists files; this line counts their tests. */
const TOTALS = /^# \{ (total: \d+.*) \}$/;
/** `node --test` has a summary of its own, which tells tests from suites. */
const NODE_SUMMARY = /^# duration_ms [\d.]+$/;
const DIRECTIVE = /(?:^|\s)# *(?:skip|todo)/i;

interface Stream {
  hasVersion: boolean;
  plan: number | null;
  results: number;
  counts: { passed: number; failed: number; skipped: number };
}

function newStream(): Stream {
  return { hasVersion: false, plan: null, results: 0, counts: { passed: 0, failed: 0, skipped: 0 } };
}

function rules(tally: Tally): Rule[] {
  let stream = newStream();

  function close(): void {
    const { hasVersion, plan, results, counts } = stream;
    if (plan === results) tally.add(tests(counts));
    // A line or two in the shape of a plan or a result may be anything.
    else if (hasVersion || (plan !== null && results > 0)) tally.add(null);
    stream = newStream();
  }

  function result(isNot: string, number: string, title: string): void {
    if (number === "1" && stream.results > 0 && (stream.plan !== null || !stream.hasVersion)) close();
    // Results are numbered in order, so a green one out of turn is printed text.
    if (Number(number) !== stream.results + 1 && !isNot) return;
    const status = DIRECTIVE.test(title) ? "skipped" : isNot ? "failed" : "passed";
    stream.results++;
    stream.counts[status]++;
    if (status === "failed") tally.nameFailure(title);
  }

  tally.onEnd = close;

  return [
    on(VERSION, () => {
      close();
      stream.hasVersion = true;
    }),
    on(PLAN, (count) => {
      if (stream.plan !== null) close();
      stream.plan = Number(count);
    }),
    on(RESULT, result),
    on(BAIL_OUT, () => tally.add(null)),
    on(TOTALS, (text) => {
      const field = fieldsIn(text);
      stream.counts = { passed: field("pass"), failed: field("fail"), skipped: field("skip", "todo") };
    }),
    on(NODE_SUMMARY, () => {
      if (stream.plan !== null) stream = newStream();
    }),
  ];
}

export const tap: Runner = {
  name: "tap",
  kind: "tests",
  isCalledBy: calls(["tap", "tape"], { unless: ["-v"] }),
  testFiles: [`**/{test,tests}/**/*.${SCRIPT_EXTENSIONS}`, `**/*.{test,spec}.${SCRIPT_EXTENSIONS}`],
  loads: ["**/.taprc", "**/tap-snapshots/**", ...PACKAGE_MANAGER_FILES],
  mixed: [{ file: "package.json", keys: [["tap"]] }],
  caches: [".tap/"],
  references: { flags: ["-r"], keys: ["require", "import", "extends", "reporter", "tsconfig"] },
  reader: { cues: ["TAP version", "1..", "Bail out!"], rules },
  environment: () => ({ TAP_SNAPSHOT: undefined, TAP_GREP: undefined, TAP_ONLY: undefined }),
};
