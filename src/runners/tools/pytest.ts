import { join } from "node:path";
import { calls } from "../calls.ts";
import { countsIn, on, type Rule, tests, UNKNOWN } from "../summary/rules.ts";
import type { Fit, OpenRun, Tally } from "../summary/tally.ts";
import type { Runner } from "../types.ts";
import { pythonLoads } from "./languages.ts";

const HEADER = /^.{0,200}?=== test session starts =+$/;
const COLLECTED = /^(?:collecting \.\.\. )?collected (\d+) items?(.*)/;
const DISTRIBUTED = /^\d+ workers? \[(\d+) items?\]/;
const PROGRESS = /^([.FEsxXRu,-]+) +\[ *(\d+)(?:%|\/(\d+))\]$/;
const LAST_PROGRESS = /^.{0,400}\[100%\]/;
const CAPTURED = /^-+ Captured \w+ \w+ -+$/;
const INTERRUPTED = /^!{3,} .* !{3,}$/;
const FAILURE = /^(?:FAILED|ERROR) (\S+\.py\b.*)/;
const SUMMARY =
  /^(?:=+ )?(no tests ran|\d+ (?:passed|failed|skipped|deselected|xfailed|xpassed|errors?|warnings?|subtests \w+)(?:, \d+ [a-z ]{1,30})*) in [\d.]+(?:s| seconds)(?: \([\w:, ]+\))?(?: =+)?$/;
const ONLY_COLLECTED = /^(?:=+ )?(?:no|[\d/]+) tests? collected.* in [\d.]+s/;
/** Reruns and subtests have marks of their own, and are no tests. */
const NOT_A_TEST = /[Ru,-]/g;

function read(tally: Tally): Rule[] {
  let isInterrupted = false;
  let isCaptured = false;
  /** The runs that began with no header, as under -q. */
  const quiet = new WeakSet<OpenRun>();

  function progress(marks: string, done: string, outOf: string): void {
    let run = tally.current;
    if (!run || run.isThrough) {
      // The error of a last teardown can wrap onto a line of its own.
      if (run && marks === "E") return;
      run = tally.begin();
      quiet.add(run);
    }
    run.seen += marks.replace(NOT_A_TEST, "").length;
    run.isThrough = done === (outOf || "100");
    if (run.isThrough && quiet.has(run)) run.expected = run.seen;
  }

  function summary(text: string): void {
    const count = countsIn(text);
    const [passed, failed, errors] = [count("passed"), count("failed"), count("error", "errors")];
    const skipped = count("skipped", "xfailed", "xpassed");
    const ran = passed + failed + skipped;
    const fit = ({ expected, isThrough }: OpenRun): Fit => {
      if (expected === null) return isCaptured ? "maybe" : "yes";
      if (passed > expected) return "no";
      // An error may stand for a test, or come on top of a pass.
      if (ran === expected || ran + errors === expected) return isCaptured ? "maybe" : "yes";
      return isThrough || isInterrupted || failed + errors > 0 || passed === 0 ? "maybe" : "no";
    };
    const counts = tests({ passed, failed, skipped, errors, warnings: count("warning", "warnings") });
    tally.offer(counts, fit);
    stopShort = () => tally.offer(counts, fit);
    if (!tally.isNested && tally.current?.expected === ran) isCaptured = false;
  }

  /** pytest.exit explains a short summary only after it. */
  let stopShort: (() => void) | undefined;

  tally.onEnd = () => {
    // -qq runs to the end and prints no summary.
    const run = tally.current;
    if (run && quiet.has(run) && run.isThrough && !run.held) tally.offer(UNKNOWN, () => "yes");
  };

  return [
    on(HEADER, () => {
      tally.begin();
      isInterrupted = false;
      stopShort = undefined;
    }),
    on(COLLECTED, (items, rest) => {
      const count = countsIn(rest);
      if (tally.current) tally.current.expected = Number(items) - count("deselected") + count("skipped");
    }),
    on(DISTRIBUTED, (items) => {
      if (tally.current) tally.current.expected = Number(items);
    }),
    on(PROGRESS, progress),
    on(LAST_PROGRESS, () => {
      // Verbose runs repeat the percentage, and their marks are words.
      if (tally.current) tally.current.isThrough = true;
    }),
    on(CAPTURED, () => {
      isCaptured = true;
    }),
    on(INTERRUPTED, () => {
      isInterrupted = true;
      if (tally.current && !tally.isNested) stopShort?.();
    }),
    on(FAILURE, (name) => tally.nameFailure(name)),
    on(SUMMARY, summary),
    on(ONLY_COLLECTED, () => tally.offer(UNKNOWN, () => "yes")),
  ];
}

export const pytest: Runner = {
  name: "pytest",
  kind: "tests",
  isCalledBy: calls(["pytest", "py.test", "pytest-3"], {
    unless: ["-V", "--collect-only", "--co", "--fixtures", "--markers"],
  }),
  testFiles: ["**/test_*.py", "**/*_test.py"],
  loads: [
    "**/conftest.py",
    "**/{pytest,.pytest}.{ini,toml}",
    "**/.coveragerc",
    "**/*.dist-info/entry_points.txt",
    "**/_pytest/__init__.py",
    "**/pluggy.py",
    ...pythonLoads("pytest"),
  ],
  mixed: [
    {
      file: "pyproject.toml",
      keys: [
        ["tool", "pytest"],
        ["tool", "coverage"],
        ["project", "entry-points", "pytest11"],
      ],
    },
    { file: "setup.cfg", keys: [["tool:pytest"], ["coverage:run"], ["coverage:report"]] },
    { file: "tox.ini", keys: [["pytest"], ["coverage:run"], ["coverage:report"]] },
  ],
  caches: ["__pycache__/", ".pytest_cache/", ".benchmarks/", ".hypothesis/", ".testmondata*"],
  read,
  environment: (_base, scratch) => ({
    PYTEST_ADDOPTS: undefined,
    PYTEST_PLUGINS: undefined,
    PYTEST_CURRENT_TEST: undefined,
    PYTHONOPTIMIZE: undefined,
    PYTHONINSPECT: undefined,
    // Bytecode in the tree is trusted on size and mtime. The first command fills this folder, and the others reuse it.
    PYTHONPYCACHEPREFIX: join(scratch, "pycache"),
    PYTHONDONTWRITEBYTECODE: undefined,
  }),
};
