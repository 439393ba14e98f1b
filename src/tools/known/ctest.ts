import { calls } from "../calls.ts";
import { on, type Rule, tests } from "../summary/rules.ts";
import type { Tally } from "../summary/tally.ts";
import type { Runner } from "../types.ts";

const HEADER = /^Test project (?:\/|[A-Z]:)/;
const RESULT = /^ *(\d+)\/(\d+) Test +#\d+: (\S+) (.*)/;
const SUMMARY = /^\d+% tests passed(?:, (\d+) tests? failed)? out of (\d+)$/;
const NO_TESTS = /^No tests were found!!!/;

function rules(tally: Tally): Rule[] {
  function result(done: string, total: string, name: string, outcome: string): void {
    const run = tally.current;
    if (!run) return;
    const isDisabled = outcome.includes("(Disabled)");
    // A skipped test is inside the summary's total, and a disabled one is outside it.
    if (isDisabled || outcome.includes("***Skipped")) run.skipped++;
    else if (outcome.includes("***")) tally.nameFailure(name);
    if (isDisabled) run.seen++;
    run.expected = Number(total) - run.seen;
    run.isThrough ||= done === total;
  }

  function summary(failures: string, outOf: string): void {
    const [failed, total] = [Number(failures), Number(outOf)];
    const { skipped = 0, seen: disabled = 0 } = tally.current ?? {};
    const passed = Math.max(0, total + disabled - failed - skipped);
    tally.offer(tests({ passed, failed, skipped }), ({ expected, isThrough }) =>
      total <= (expected ?? 0) && (isThrough || failed > 0) ? "maybe" : "no",
    );
  }

  return [
    on(HEADER, () => tally.begin()),
    on(RESULT, result),
    on(SUMMARY, summary),
    on(NO_TESTS, () => tally.offer(tests(), () => "maybe")),
  ];
}

export const ctest: Runner = {
  name: "ctest",
  kind: "tests",
  isCalledBy: calls(["ctest"], { unless: ["-N", "--show-only"] }),
  testFiles: ["**/{test,tests}/**/*.{c,cc,cpp,cxx,h,hpp}", "**/{test_*,*_test}.{c,cc,cpp,cxx}"],
  loads: ["**/CTestCustom.{cmake,ctest}", "**/CTestConfig.cmake", "**/{test,tests}/**/CMakeLists.txt"],
  mixed: [{ file: "CMakePresets.json", keys: [["testPresets"]] }],
  caches: ["**/Testing/Temporary/", "CMakeFiles/", "CMakeCache.txt"],
  reader: { cues: ["Test project ", "% tests passed"], rules },
  environment: () => ({ GTEST_FILTER: undefined }),
};
