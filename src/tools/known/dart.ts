import { calls } from "../calls.ts";
import { countsIn, on, problems, type Rule, tests } from "../summary/rules.ts";
import type { Tally } from "../summary/tally.ts";
import type { Runner } from "../types.ts";
import { linter } from "./linter.ts";

const COUNTS = String.raw`^(?:\d+:\d\d )?\+(\d+)(?: ~(\d+))?(?: -(\d+))?: `;
const LOADING = /^\d+:\d\d \+0: loading /;
const SUMMARY = new RegExp(`${COUNTS}(?:All (?:other )?tests (?:passed|skipped)|Some tests failed)[.!] *$`);
const FAILURE = new RegExp(`${COUNTS}(.*) \\[E\\] *$`);
/** In GitHub Actions it takes another reporter by itself. */
const GITHUB_SUMMARY = /^(?:🎉 |::error::)(\d+) tests? passed((?:, \d+ [a-z]+){0,2})\.$/;
const NO_TESTS = /^No tests (?:ran|were found)\.$/;

function rules(tally: Tally): Rule[] {
  function summary(passed: number, skipped: number, failed: number): void {
    tally.offer(tests({ passed, skipped, failed }), () => "maybe");
  }

  return [
    on(LOADING, () => (tally.current?.held || !tally.current) && tally.begin()),
    on(SUMMARY, (passed, skipped, failed) => summary(Number(passed), Number(skipped), Number(failed))),
    on(GITHUB_SUMMARY, (passed, rest) => summary(Number(passed), countsIn(rest)("skipped"), countsIn(rest)("failed"))),
    on(NO_TESTS, () => summary(0, 0, 0)),
    on(FAILURE, (_passed, _skipped, _failed, name) => tally.nameFailure(name)),
  ];
}

const PROGRAMS = ["dart", "flutter"];
const CACHES = [".dart_tool/", "**/build/test_cache/", "**/build/unit_test_assets/", ".flutter-plugins-dependencies"];

export const dart: Runner = {
  name: "dart",
  kind: "tests",
  isCalledBy: (call) =>
    calls(PROGRAMS, { subcommands: ["test"] })(call) ||
    (call.program === "dart" && /^run test(?: |$)/.test(call.args.join(" "))),
  detect(folder) {
    if (!folder.has("pubspec.yaml") || !folder.has("test")) return [];
    return [/\bsdk: *flutter\b/.test(folder.text("pubspec.yaml")) ? "flutter test" : "dart test"];
  },
  testFiles: ["**/*_test.dart"],
  loads: ["**/dart_test.yaml", "**/flutter_test_config.dart"],
  mixed: [],
  caches: CACHES,
  reader: { cues: [" +0: ", "tests passed", "1 test passed", "Some tests failed.", "No tests "], rules },
  environment: () => ({ DART_TEST_CONFIG: undefined, DART_TEST_REPORTER: undefined }),
};

function analyzerRules(tally: Tally): Rule[] {
  let errors = 0;

  function summary(total: string): void {
    tally.add(problems(errors, Math.max(0, Number(total) - errors)));
    errors = 0;
  }

  return [
    on(/^ *error [-•] /, () => errors++),
    on(/^(?:No|(\d+)) issues? found[.!](?: \(ran in [\d.]+s\))?$/, summary),
  ];
}

export const dartAnalyzer = linter("dart analyze", {
  isCalledBy: calls(PROGRAMS, { subcommands: ["analyze"] }),
  loads: ["**/analysis_options.yaml"],
  findingCodes: [1, 2, 3],
  reader: { cues: ["Analyzing "], rules: analyzerRules },
  suppression: { files: ["**/*.dart"], marker: /^\/\/+\s*(ignore(?:_for_file)?:[\w\s,=]*)/ },
});
