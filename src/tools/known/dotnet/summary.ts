import type { Route } from "../../../shell/types.ts";
import { calls } from "../../calls.ts";
import type { Counts } from "../../results.ts";
import { fieldsIn, on, type Rule, tests } from "../../summary/rules.ts";
import type { Tally } from "../../summary/tally.ts";

const START = /^Test run for \S/;
/** One for each assembly, or from the terminal logger one for all. */
const SUMMARY = /^ *(?:(?:Passed|Failed|Skipped)! +- (Failed: .*)|Test summary: (total: .*))/;
/** A verbose VSTest, and the testing platform, write each count on a line of its own. */
const VERBOSE_SUMMARY = /^Total tests: \d+$/;
const PLATFORM_SUMMARY = /^Test run summary: (?:Passed|Failed|Zero tests ran|Minimum expected)/;
const FIELD = /^ +(Passed|succeeded|[Ff]ailed|[Ss]kipped|error): (\d+)$/;
const SUMMARY_END = /^ +(?:Total time|duration): /;
const NO_TESTS = /^No test (?:is available in|matches the given testcase filter) /;
const ABORTED = /^(?:Test Run Aborted|Test run summary: Aborted)/;
const NOT_COMPILED = /^\S.{0,500}\): error [A-Z]+\d+: .{0,2000}(?:Test|Spec)[\w.]{0,100}proj(?:::[^\]]*)?\]$/;
const FAILURE = /^(?: {2}Failed|failed) ([\w.+]+)/;

const FIELDS: Record<string, keyof Counts> = {
  passed: "passed",
  succeeded: "passed",
  failed: "failed",
  skipped: "skipped",
  error: "errors",
};

export const callsDotnetTest = calls(["dotnet"], { subcommands: ["test", "vstest"], unless: ["-t", "--list-tests"] });

export function rules(tally: Tally, route: Route): Rule[] {
  let isBuilt = true;
  let isStarted = false;
  let open: Counts | null = null;

  function summary(text: string): void {
    const field = fieldsIn(text.toLowerCase().replace(/ +/g, " "));
    tally.add(tests({ passed: field("passed", "succeeded"), failed: field("failed"), skipped: field("skipped") }));
  }

  function openSummary(): void {
    open = tests();
    tally.add(open);
  }

  return [
    on(START, () => {
      isStarted = true;
    }),
    on(SUMMARY, (ofAssembly, ofAll) => summary(ofAssembly || ofAll)),
    on(VERBOSE_SUMMARY, () => isStarted && openSummary()),
    on(PLATFORM_SUMMARY, openSummary),
    on(FIELD, (label, number) => {
      const key = FIELDS[label.toLowerCase()];
      if (open && key) open[key] = Number(number);
    }),
    on(SUMMARY_END, () => {
      open = null;
    }),
    on(NOT_COMPILED, () => {
      if (isBuilt && route.calls.some(callsDotnetTest)) tally.add(tests({ errors: 1 }));
      isBuilt = false;
    }),
    on(NO_TESTS, () => tally.add(tests())),
    on(ABORTED, () => tally.add(null)),
    on(FAILURE, (name) => tally.nameFailure(name)),
  ];
}
