import { calls } from "../calls.ts";
import { fieldsIn, on, type Rule, tests } from "../summary/rules.ts";
import type { Tally } from "../summary/tally.ts";
import type { Runner } from "../types.ts";

const HEADER = /^PHPUnit \d\S* .{0,40}by Sebastian Bergmann/;
const PROGRESS = /^[.FEWSIRDN]* +\d+ \/ (\d+) \( *\d+%\)$/;
const TIME = /^Time: .{1,30}, Memory: /;
const OK = /^OK \((\d+) tests?, \d+ assertions?\)$/;
const SUMMARY = /^(Tests: \d+, Assertions: \d+.*)/;
const NO_TESTS = /^No tests executed!$/;
const FAILURE = /^\d+\) ([\w\\]+::\w+.*)/;

function rules(tally: Tally): Rule[] {
  function summary(text: string): void {
    const field = fieldsIn(text);
    const [total, failed, errors] = [field("Tests"), field("Failures"), field("Errors")];
    const skipped = field("Skipped", "Incomplete");
    const passed = Math.max(0, total - failed - errors - skipped);
    tally.offer(tests({ passed, failed, skipped, errors, warnings: field("Warnings") }), ({ expected, isThrough }) =>
      isThrough && total <= (expected ?? total) ? "maybe" : "no",
    );
  }

  return [
    on(HEADER, () => tally.begin()),
    on(PROGRESS, (total) => {
      if (tally.current) tally.current.expected = Number(total);
    }),
    on(TIME, () => {
      if (tally.current) tally.current.isThrough = true;
    }),
    on(OK, (total) => summary(`Tests: ${total}`)),
    on(SUMMARY, summary),
    on(NO_TESTS, () => tally.offer(tests(), () => "maybe")),
    on(FAILURE, (name) => tally.nameFailure(name)),
  ];
}

export const phpunit: Runner = {
  name: "phpunit",
  kind: "tests",
  isCalledBy: calls(["phpunit", "phpunit.phar", "simple-phpunit"], {
    unless: ["--list-tests", "--list-suites", "--list-groups"],
  }),
  testFiles: ["**/*Test.php"],
  loads: ["**/phpunit.xml", "**/phpunit.xml.dist", "**/phpunit.dist.xml", "**/tests/{bootstrap,TestCase}.php"],
  mixed: [{ file: "composer.json", keys: [["autoload-dev"]] }],
  caches: [".phpunit.result.cache", ".phpunit.cache/"],
  references: { flags: ["-c"], keys: ["bootstrap"] },
  reader: { cues: ["PHPUnit ", "Assertions: ", "OK ("], rules },
};
