import { describe, expect, test } from "vitest";
import { has } from "../../support/toolchain.ts";
import { summarise } from "../support.ts";
import { namedProject } from "./support.ts";

const RAKEFILE = 'require "rake/testtask"\nRake::TestTask.new { |task| task.pattern = "test/*_test.rb" }\n';
const withTests = (code) =>
  namedProject(
    ["minitest"],
    { Rakefile: RAKEFILE, "test/a_test.rb": `require "minitest/autorun"\n${code}` },
    { TEST: undefined },
  );

describe.runIf(has("ruby", "rake"))("minitest", () => {
  test.each(["ruby -Itest test/a_test.rb", "rake test"])("%s names every outcome", (command) => {
    const { tests, isComplete, stdout } = withTests(`class ATest < Minitest::Test
        def self.test(title, &body) = define_method("test_#{title.tr(" ", "_")}", &body)
        test("as in rails") { pass }
        def test_sees_no_hook = assert_nil(ENV["RUBYOPT"] || ENV["GOALCHECK_NAMES"])
        def test_fails = assert_equal(1, 2)
        def test_raises = raise("no")
        def test_later = skip
      end
      describe "group" do
        it("is \\"é\\"") { pass }
      end`).run(command);
    expect(tests).toEqual([
      "passed test/a_test.rb: ATest > as_in_rails",
      "failed test/a_test.rb: ATest > test_fails",
      "skipped test/a_test.rb: ATest > test_later",
      "failed test/a_test.rb: ATest > test_raises",
      "passed test/a_test.rb: ATest > test_sees_no_hook",
      'passed test/a_test.rb: group > is "é"',
    ]);
    expect(isComplete).toBe(true);
    expect(summarise(stdout).counts).toMatchObject({ passed: 3, failed: 1, errors: 1, skipped: 1 });
  });

  test.each(["ruby test/a_test.rb", "rake test"])("%s names the file that does not load", (command) => {
    expect(withTests('require "missing"').run(command).unloaded).toEqual(["test/a_test.rb"]);
  });

  test("an exit in a test leaves the report incomplete", () => {
    const run = withTests("class ATest < Minitest::Test\n def test_one = exit!(0)\nend").run("ruby test/a_test.rb");
    expect([run.status, run.isComplete]).toEqual([0, false]);
  });
});
