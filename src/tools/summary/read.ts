import type { Output } from "../../run/types.ts";
import type { Route } from "../../shell/types.ts";
import { hasOption } from "../calls.ts";
import { type LintRun, problemsIn } from "../problems/read.ts";
import { RUNNERS, runnersOn } from "../registry.ts";
import type { Counts, Summary } from "../results.ts";
import type { Runner } from "../types.ts";
import { on, problems, type Rule, UNKNOWN } from "./rules.ts";
import { scan } from "./scan.ts";
import { type Reading, weigh } from "./weigh.ts";

const MAX_FAILURES = 20;
const LOCATED_PROBLEM = /^(?:[^\s:]{1,300}\.\w{1,10}:\d+:(?:\d+:?)? |\[warn\] |[Ww]ould reformat)/;
const WARNING = /^ {0,4}(?:warning[:[]|⚠ )/;
/** With these a linter's warnings may be somewhere, or in some form, that no rule reads. */
const OTHER_FORMATS = ["-f", "--format", "-o", "--output-file", "--output-format", "--reporter"];

function total(values: (number | null)[]): number | null {
  return values.reduce((sum, value) => (sum === null || value === null ? null : sum + value), 0);
}

function sum(all: Counts[]): Counts {
  const of = (key: keyof Counts): number | null => total(all.map((counts) => counts[key]));
  return {
    passed: of("passed"),
    failed: of("failed"),
    skipped: of("skipped"),
    errors: of("errors"),
    warnings: of("warnings"),
  };
}

function countsOf(readings: Reading[], kind: Summary["kind"]): Counts[] {
  return readings
    .filter(({ runner }) => runner.kind === kind)
    .flatMap(({ runs }) => runs.map(({ counts }) => counts ?? UNKNOWN));
}

/** Test counts rule, and a linter's problems add to them. */
function combine(tests: Counts[], lint: Counts[]): Counts {
  if (tests.length === 0) return lint.length > 0 ? sum(lint) : UNKNOWN;
  return sum([...tests, ...lint.map((found) => ({ ...found, passed: 0, failed: 0, skipped: 0 }))]);
}

function doubtOf(readings: Reading[]): Summary["doubt"] {
  if (readings.some(({ runs }) => runs.some(({ counts }) => counts === null))) return "unfinished";
  return readings.some(({ isConflicting }) => isConflicting) ? "conflicting" : null;
}

/** What a linter that exits 0 without a summary has found: nothing, unless lines that no reader counts say otherwise. */
function listenForSilence(linters: Runner[], route: Route): { counts: Counts; rules: Rule[] } {
  const isReformatted = route.calls.some(
    (call) => linters.some((linter) => linter.isCalledBy(call)) && hasOption(call, OTHER_FORMATS),
  );
  const counts = problems(0, isReformatted ? null : 0);
  const rules = [
    on(LOCATED_PROBLEM, () => Object.assign(counts, UNKNOWN)),
    on(WARNING, () => Object.assign(counts, { warnings: null })),
  ];
  return { counts, rules: linters.length > 0 ? rules : [] };
}

/** What the output says of itself. It is known by its shape; the route speaks for linters that pass in silence. */
export function readSummary(output: Output, { route, exitCode, tree }: Omit<LintRun, "total">): Summary {
  const linters = exitCode === 0 ? runnersOn(route).filter(({ kind }) => kind === "lint") : [];
  const silence = listenForSilence(linters, route);
  const readings = weigh(scan(output, RUNNERS, silence.rules, route), route, RUNNERS);
  const tests = countsOf(readings, "tests");
  // Beside a summary, stray problem lines are more likely that tool's than a silent one's.
  const lint = linters.length > 0 && readings.length === 0 ? [silence.counts] : countsOf(readings, "lint");
  const doubt = doubtOf(readings);
  const files = readings.map(({ tally }) => tally.filesChecked).filter((count) => count !== null);
  const heard = readings.map(({ runner }) => runner);
  const tools = [...new Set([...heard, ...runnersOn(route)])];
  const isOnlyTests = tools.length > 0 && tools.every(({ kind }) => kind === "tests");
  const { errors, warnings } = lint.length > 0 ? sum(lint) : UNKNOWN;
  const lintRun = { route, exitCode, tree, total: errors === null ? null : errors + (warnings ?? 0) };
  return {
    runners: [...new Set([...heard, ...linters].map(({ name }) => name))],
    kind: tests.length > 0 ? "tests" : lint.length > 0 ? "lint" : null,
    counts: { ...(doubt ? UNKNOWN : combine(tests, lint)) },
    doubt,
    failures: readings
      .filter(({ runs }) => runs.some(({ counts }) => counts?.failed !== 0 || counts.errors !== 0))
      .flatMap(({ tally }) => [...tally.failures])
      .slice(0, MAX_FAILURES),
    failedSubtests: readings.reduce((count, { tally }) => count + tally.failedSubtests, 0),
    filesChecked: files.length > 0 ? total(files) : null,
    problems: isOnlyTests || doubt ? null : problemsIn(output, tools, lintRun),
  };
}
