import { posix } from "node:path";
import { calls } from "../calls.ts";
import { pythonHook } from "../names/python.ts";
import { marksOf, Progress } from "../summary/progress.ts";
import { fieldsIn, on, type Rule, tests } from "../summary/rules.ts";
import type { Tally } from "../summary/tally.ts";
import type { Runner } from "../types.ts";
import { asTestModule, emptyTestCase, pythonLoads, pythonTestsIn, usesOnlyUnittest } from "./python.ts";

const MARKS = marksOf("FEsxu");
const VERBOSE_MARK = /^(?:\w+ \([\w.]+\)|Doctest: )/;
const FAILURE = /^(FAIL|ERROR): (\S+ \([\w.]+\))(.*)/;
const RAN = /^Ran (\d+) tests? in [\d.]+s$/;
const VERDICT = /^(?:OK|FAILED|NO TESTS RAN)(?: \(([a-z =,\d]+)\))?$/;
const FIXTURE = /^(?:setUp|tearDown)(?:Class|Module) /;
const MAX_TRACKED = 10_000;

function rules(tally: Tally): Rule[] {
  const progress = new Progress();
  let ran: number | null = null;
  /** Failures that `Ran` does not count: those of fixtures, and of a test's further subtests. */
  let surplus = 0;
  const failing = new Set<string>();

  function verdict(details: string): void {
    if (ran === null) return;
    const field = fieldsIn(details);
    const [failed, errors] = [field("failures", "unexpected successes"), field("errors")];
    const skipped = field("skipped", "expected failures");
    const passed = Math.max(0, ran - skipped - Math.max(0, failed + errors - surplus));
    tally.add(tests({ passed, failed, skipped, errors }), progress.vouchFor(ran));
    ran = null;
    surplus = 0;
    failing.clear();
  }

  return [
    on(MARKS, (marks, rest) => progress.add(marks.length, rest === "" || rest === "-")),
    on(VERBOSE_MARK, () => progress.add(1, false)),
    on(FAILURE, (kind, test, subtest) => {
      if (kind === "FAIL" && failing.has(test)) tally.failedSubtests++;
      if (failing.has(test) || FIXTURE.test(test)) surplus++;
      if (failing.size < MAX_TRACKED) failing.add(test);
      tally.nameFailure(test + subtest);
    }),
    on(RAN, (count) => {
      ran = Number(count);
    }),
    on(VERDICT, verdict),
  ];
}

export const unittest: Runner = {
  name: "unittest",
  kind: "tests",
  isCalledBy: (call) =>
    calls(["unittest"])(call) || calls(["django", "django-admin", "manage.py"], { subcommands: ["test"] })(call),
  testFiles: ["**/test_*.py", "**/test[A-Z0-9]*.py", "**/test.py", "**/tests.py"],
  loads: [...pythonLoads("unittest", "**/"), "unittest/__init__.py"],
  mixed: [],
  caches: ["__pycache__/"],
  names: { hook: pythonHook },
  emptyTests: emptyTestCase,
  detect(folder) {
    if (!usesOnlyUnittest(folder)) return [];
    const start = posix.dirname(pythonTestsIn(folder)[0] ?? ".");
    const isFound = start === "." || folder.has(`${start}/__init__.py`);
    return [asTestModule(folder, isFound ? "unittest" : `unittest discover -s ${start.split("/")[0]}`)];
  },
  reader: { cues: ["Ran "], rules },
};
