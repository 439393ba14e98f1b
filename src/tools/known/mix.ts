import type { HoldRule } from "../build-files.ts";
import { calls } from "../calls.ts";
import { countsIn, on, type Rule, tests } from "../summary/rules.ts";
import type { Tally } from "../summary/tally.ts";
import type { Runner } from "../types.ts";

const HEADER = /^Running ExUnit with seed: /;
const FINISHED = /^Finished in [\d.]+ seconds(?: \([\d.]+s (?:async|on load).*)?$/;
const SUMMARY = /^((?:\d+ [a-z]+, ){1,9}\d+ failures?\b.*)/;
/** Since Elixir 1.20. */
const RESULT = /^Result: (\d+)(?:\/(\d+))? (?:passed|tests)\b(.*)/;
const NO_TESTS = /^There are no tests to run$/;
const FAILURE = /^ +\d+\) ((?:test|doctest|property) .*)/;
const TESTS = /\b(\d+) (?!failure|invalid|skipped|excluded)/g;

function rules(tally: Tally): Rule[] {
  let isFinished = false;

  function offer(passed: number, failed: number, skipped: number): void {
    if (isFinished) tally.offer(tests({ passed: Math.max(0, passed), failed, skipped }), () => "maybe");
    isFinished = false;
  }

  function summary(text: string): void {
    // Since Elixir 1.19, excluded tests stand in parentheses and are no part of the total.
    const count = countsIn(text.replace(/\(.*/, ""));
    const total = [...text.matchAll(TESTS)].reduce((sum, [, number]) => sum + Number(number), 0);
    const failed = count("failure", "failures", "invalid");
    offer(total - failed - count("skipped", "excluded"), failed, count("skipped"));
  }

  function result(passed: string, outOf: string, rest: string): void {
    const count = countsIn(rest);
    offer(Number(passed), Math.max(Number(outOf || passed) - Number(passed), count("invalid")), count("skipped"));
  }

  return [
    on(HEADER, () => tally.begin()),
    on(FINISHED, () => {
      isFinished = true;
    }),
    on(SUMMARY, summary),
    on(RESULT, result),
    on(NO_TESTS, () => tally.add(tests())),
    on(FAILURE, (name) => tally.nameFailure(name)),
  ];
}

const PROJECT: HoldRule[] = [["fixed", /(?:^| )test(?:_(?!elixirc)\w+)?:|:ex_unit\b|\bapps(?:_path)?:/]];

export const mix: Runner = {
  name: "mix",
  kind: "tests",
  isCalledBy: calls(["mix"], { subcommands: ["test", "coveralls"] }),
  detect: (folder) => (folder.has("mix.exs") ? ["mix test"] : []),
  testFiles: ["**/*_test.exs", "**/test_helper.exs"],
  loads: [],
  mixed: [],
  buildFiles: [{ file: "{mix,config,test,runtime}.exs", syntax: "elixir", rules: () => PROJECT }],
  caches: ["**/_build/test/", "**/_build/dev/"],
  reader: { cues: ["Running ExUnit", "s async, ", "no tests to run"], rules },
  environment: () => ({ MIX_EXS: undefined }),
};
