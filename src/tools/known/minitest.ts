import { posix } from "node:path";
import type { Call } from "../../shell/types.ts";
import { calls } from "../calls.ts";
import { copyHooks, hookPath } from "../names/files.ts";
import type { Hook } from "../names/types.ts";
import { countsIn, on, type Rule, tests } from "../summary/rules.ts";
import type { Tally } from "../summary/tally.ts";
import type { Runner } from "../types.ts";
import { harmlessOptions } from "./options.ts";

const HEADER = /^(?:Run options:|Started with run options|# Running tests with run options) /;
/** minitest-reporters says "tests". So does test-unit, whose summary has other words for a skip. */
const SUMMARY = /^(\d+ (?:runs|tests), \d+ assertions, \d+ failures, \d+ errors, \d+ (?:skips|pendings).*)/;
const FAILURE = /^([A-Z]\S{0,200}#test_.{1,300}?)(?: \[.{1,400}:\d+\])?:$/;

const TEST_NAME = /^test_.*\.rb$|_test\.rb$/;
const LOADS_TESTS = /minitest|\btest_?\*|\*_test\b/;
const USES_FRAMEWORK = /^\s*require(?:_relative)?\b.*(?:minitest|_helper|test[/-]unit)|<\s*Minitest::/m;
const HARMLESS_OPTION = /^(?:-[wW]\S*|-[EK]\S+|--(?:[yz]?jit|enable|disable)\S*|-r\S*bundler\/setup)$/;
/** With these, Rake's test tasks and Rails choose the tests. Other programs may mean anything by them. */
const FILTERS = [
  "TEST",
  "TESTOPTS",
  "TESTOPT",
  "TEST_OPTS",
  "TEST_OPT",
  "N",
  "I",
  "X",
  "E",
  "A",
  "FILTER",
  "DEFAULT_TEST",
];

function rules(tally: Tally): Rule[] {
  function summary(text: string): void {
    const count = countsIn(text);
    const [failed, errors, skipped] = [count("failures"), count("errors"), count("skips", "pendings", "omissions")];
    const passed = Math.max(0, count("runs", "tests") - failed - errors - skipped);
    tally.offer(tests({ passed, failed, errors, skipped }), () => "maybe");
  }

  return [on(HEADER, () => tally.begin()), on(FAILURE, (name) => tally.nameFailure(name)), on(SUMMARY, summary)];
}

/** Ruby splits RUBYOPT at white space, and knows no quotes. */
const rubyHook: Hook = {
  install({ scratch }) {
    const folder = /\s/.test(hookPath("ruby")) ? copyHooks("ruby", scratch) : hookPath("ruby");
    if (/\s/.test(folder)) return [];
    const option = `-r${folder}/minitest_hook.rb`;
    return [{ variable: "RUBYOPT", prefix: `${option} `, alone: option, readers: ["ruby", "rake", "bundle", "rails"] }];
  },
};

/** Whether a script that Ruby is given holds tests for the runner, and so is no check script. */
export function holdsMinitests(path: string, text: string): boolean {
  return TEST_NAME.test(posix.basename(path)) && USES_FRAMEWORK.test(text);
}

const callsRunner = calls(["minitest"]);

function isCalledBy(call: Call): boolean {
  const { program, args } = call;
  if (program === "rake" || program === "rails") return args.some((arg) => /^test(?::(?!prepare)|$)/.test(arg));
  if (program !== "ruby" || args.includes("-c")) return callsRunner(call);
  return args.some((arg) => TEST_NAME.test(posix.basename(arg)) || LOADS_TESTS.test(arg));
}

export const minitest: Runner = {
  name: "minitest",
  kind: "tests",
  isCalledBy,
  // The task or the script may hold tests of any other kind.
  maySayNothing: () => true,
  detect(folder) {
    const names = ["*_test", "test_*"].filter((name) =>
      folder.glob(`test/**/${name}.rb`).some((path) => path !== "test/test_helper.rb"),
    );
    if (names.length === 0) return [];
    if (folder.has("bin/rails")) return ["bin/rails test"];
    const files = `test/**/${names.length > 1 ? `{${names.join(",")}}` : names[0]}.rb`;
    const hasTask = /TestTask|task\W+test\b/.test(folder.text("Rakefile"));
    const command = hasTask ? "rake test" : `ruby -Ilib -Itest -e 'Dir["./${files}"].each { |file| require file }'`;
    return [folder.has("Gemfile") ? `bundle exec ${command}` : command];
  },
  testFiles: ["**/*_test.rb", "**/test_*.rb"],
  emptyTests: (titles) => ({
    path: "test/work_test.rb",
    text: `require "minitest/autorun"\n\nclass WorkTest < Minitest::Test\n${titles.map((title) => `  def test_${title}; end\n`).join("")}end\n`,
  }),
  loads: [
    "**/{test,minitest}_helper.rb",
    "**/minitest/{*_plugin,autorun}.rb",
    "**/lib/minitest.rb",
    "**/.simplecov",
    "**/config/environments/test.rb",
  ],
  mixed: [],
  caches: ["**/log/test.log", "**/test/reports/"],
  names: { hook: rubyHook },
  reader: { cues: [" assertions, ", "Run options: "], rules },
  environment: (base, _scratch, route) => ({
    RUBYOPT: harmlessOptions(base.RUBYOPT, HARMLESS_OPTION).join(" ") || undefined,
    // Spring would run the tests in a process that it started earlier, with the code as it was then.
    DISABLE_SPRING: "1",
    ...(route.calls.some(isCalledBy) && Object.fromEntries(FILTERS.map((name) => [name, undefined]))),
  }),
};
