import type { Counts } from "../../results.ts";
import { marksOf, Progress } from "../../summary/progress.ts";
import { countsIn, on, type Rule, tests, UNKNOWN } from "../../summary/rules.ts";
import type { Fit, OpenRun, Tally } from "../../summary/tally.ts";

const HEADER = /^.*= test session starts =+$/;
const COLLECTED = /^(?:collecting \.\.\. )?collected (\d+) items?(.*)/;
const DISTRIBUTED = /^\d+ workers? \[(\d+) items?\]/;
const PROGRESS = /^([.FEsxXRu,-]+) +\[ *(\d+)(?:%|\/(\d+))\]$/;
const LAST_PROGRESS = /^.*\[100%\]/;
/** Under -q there is no percentage with -s, or after a stop at the first failure. */
const BARE_MARKS = marksOf("FEsxX");
const SECTION = /^=+ (?:FAILURES|ERRORS|PASSES) =+$/;
const CAPTURED = /^-+ Captured \w+ \w+ -+$/;
const RECAP = /^=+ short test summary info =+$/;
const INTERRUPTED = /^!{3,} (.*) !{3,}$/;
const FAILURE = /^(?:FAILED|ERROR) (\S+\.py\b.*)/;
const FAILED_SUBTEST = /^SUBFAIL(?:ED)?\b/;
const SUMMARY =
  /^(?:=+ )?(no tests ran|\d+ (?:passed|failed|skipped|deselected|xfailed|xpassed|errors?|warnings?|subtests \w+)(?:, \d+ [a-z ]{1,30}){0,12}) in [\d.]+(?:s| seconds)(?: \([\w:, ]+\))?(?: =+)?$/;
const ONLY_COLLECTED = /^(?:=+ )?(?:no|[\d/]+) tests? collected.* in [\d.]+s/;
/** Reruns and subtests have marks of their own, and are no tests. */
const NOT_A_TEST = /[Ru,-]/g;

type Totals = Record<keyof Counts, number>;

function toTotals(text: string): Totals {
  const count = countsIn(text);
  return {
    passed: count("passed"),
    failed: count("failed"),
    skipped: count("skipped", "xfailed", "xpassed"),
    errors: count("error", "errors"),
    warnings: count("warning", "warnings"),
  };
}

/** An error may stand for a test, or come on top of a pass. */
function addsUpTo({ passed, failed, skipped, errors }: Totals, expected: number | null): boolean {
  return expected !== null && expected >= passed + failed + skipped && expected <= passed + failed + skipped + errors;
}

export function pytestRules(tally: Tally): Rule[] {
  /** The runs that began with no header, as under -q. */
  const quiet = new WeakSet<OpenRun>();
  let isInterrupted = false;
  let isCaptured = false;
  let last: Totals | null = null;
  const bare = new Progress();
  let bareFrom = 0;

  function begin(): OpenRun {
    const outer = tally.current;
    // Amid captured output, a summary that did not add up was printed, and so is this start.
    if (outer && isCaptured && last && !addsUpTo(last, outer.expected)) outer.held = null;
    const run = tally.begin();
    if (!tally.isNested) [isInterrupted, isCaptured] = [false, false];
    last = null;
    return run;
  }

  function progress(marks: string, done: string, outOf: string): void {
    let run = tally.current;
    if (!run || run.isThrough) {
      // The error of a last teardown can wrap onto a line of its own.
      if (run && marks === "E") return;
      run = begin();
      quiet.add(run);
    }
    run.seen += marks.replace(NOT_A_TEST, "").length;
    run.isThrough = done === (outOf || "100");
    if (run.isThrough && quiet.has(run)) run.expected = run.seen;
  }

  function fit(totals: Totals, run: OpenRun): Fit {
    const { expected, isThrough } = run;
    if (expected === null || addsUpTo(totals, expected)) return isCaptured ? "maybe" : "yes";
    // `tail` may have cut off the first lines of marks.
    if (totals.passed > expected) return quiet.has(run) ? "maybe" : "no";
    if (isThrough) return isCaptured ? "maybe" : "yes";
    return isInterrupted || totals.failed + totals.errors > 0 || totals.passed === 0 ? "maybe" : "no";
  }

  function summary(totals: Totals): void {
    last = totals;
    if (tally.current) {
      tally.offer(tests(totals), (run) => fit(totals, run));
      return;
    }
    // After an earlier run, bare marks cannot tell a second run from one that enclosed the first.
    const isFirst = tally.runs.every((run) => run.backing !== "backed");
    const backing = isFirst && !bare.isEmpty ? bare.vouchFor(totals.passed + totals.failed) : "unbacked";
    tally.add(tests(totals), backing, backing === "backed" ? bareFrom : tally.line);
  }

  tally.onEnd = () => {
    // -qq runs to the end and prints no summary.
    const run = tally.current;
    if (!run || !quiet.has(run) || !run.isThrough || run.held || tally.isNested) return;
    tally.forget();
    tally.add(UNKNOWN);
  };

  return [
    on(HEADER, begin),
    on(COLLECTED, (items, rest) => {
      const count = countsIn(rest);
      if (tally.current) tally.current.expected = Number(items) - count("deselected") + count("skipped");
    }),
    on(DISTRIBUTED, (items) => {
      if (tally.current) tally.current.expected = Number(items);
    }),
    on(PROGRESS, progress),
    on(LAST_PROGRESS, () => {
      if (tally.current) tally.current.isThrough = true;
    }),
    on(BARE_MARKS, (marks, rest) => {
      if (tally.current) return;
      if (bare.isEmpty) bareFrom = tally.line;
      bare.add(marks.length, rest === "");
    }),
    on(SECTION, () => tally.current ?? begin()),
    on(CAPTURED, () => {
      isCaptured = true;
    }),
    on(RECAP, () => {
      isCaptured &&= tally.isNested;
    }),
    on(INTERRUPTED, (reason) => {
      isInterrupted = true;
      // pytest.exit explains a short summary only after it.
      if (last && tally.current && reason.includes("Exit")) summary(last);
    }),
    on(FAILURE, (name) => tally.nameFailure(name)),
    on(FAILED_SUBTEST, () => tally.failedSubtests++),
    on(SUMMARY, (text) => summary(toTotals(text))),
    on(ONLY_COLLECTED, () => tally.offer(UNKNOWN, () => "yes")),
  ];
}
