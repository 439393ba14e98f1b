import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { runnersOn } from "../../../src/tools/index.ts";
import { parseTrx } from "../../../src/tools/known/dotnet/trx.ts";
import { route, summarise } from "../support.ts";

const recorded = (name: string) => readFileSync(new URL(`../../fixtures/builds/${name}.txt`, import.meta.url), "utf8");
const lines = (...all: string[]) => all.join("\n");

const surefire = (counts: string) => `[INFO] Results:\n[INFO] \n[WARNING] Tests run: ${counts}\n`;
const XCTEST = lines(
  "Test Suite 'All tests' started at 2026-01-01 10:00:00.000.",
  "Test Case 'SumTests.testAdds' failed (0.001 seconds)",
  "Test Suite 'SumTests' failed at 2026-01-01 10:00:00.002",
  "\t Executed 5 tests, with 1 test skipped and 3 failures (0 unexpected) in 0.001 (0.001) seconds",
  "Test Suite 'All tests' failed at 2026-01-01 10:00:00.002",
  "\t Executed 5 tests, with 1 test skipped and 3 failures (0 unexpected) in 0.001 (0.001) seconds",
);
const SWIFT_TESTING = lines(
  "◇ Test run started.",
  "➜ Test later() skipped.",
  "✘ Test adds() failed after 0.001 seconds with 2 issues.",
  "✘ Test run with 4 tests in 1 suite failed after 0.003 seconds with 2 issues.",
);
const EXUNIT = "Running ExUnit with seed: 1, max_cases: 4\n..\nFinished in 0.1 seconds (0.0s async, 0.1s sync)\n";

/** The command, its output, and how many passed, failed and were skipped. */
const OUTPUTS: [string, string, (number | null)[]][] = [
  ["mvn test", recorded("maven-fail"), [4, 2, 1]],
  ["mvn verify", surefire("3, Failures: 0, Errors: 0, Skipped: 1").repeat(2), [4, 0, 2]],
  ["mvn test", surefire("3, Failures: 0, Errors: 0, Skipped: 0, Flakes: 1"), [3, 0, 0]],
  ["mvn test", "Results :\n\nTests run: 2, Failures: 0, Errors: 0, Skipped: 0", [2, 0, 0]],
  ["mvn -q test", "[ERROR] Tests run: 2, Failures: 1, Errors: 0, Skipped: 0", [1, 1, 0]],
  [
    "mvn test",
    `Tests run: 9, Failures: 0, Errors: 0, Skipped: 0\n${surefire("1, Failures: 0, Errors: 0, Skipped: 0")}`,
    [1, 0, 0],
  ],
  ["mvn test", "[INFO] Tests are skipped.", [0, 0, 0]],
  [
    "mvn test -Dtest=New",
    "[ERROR] Failed to execute goal a:test on project s: No tests were executed!  (Set",
    [0, 0, 0],
  ],
  ["gradle test --tests New", "> No tests found for given includes: [New](--tests filter)", [0, 0, 0]],
  ["mvn package", "[INFO] No tests to run.", [null, null, null]],
  ["mvn package -DskipTests", "[INFO] Tests are skipped.", [null, null, null]],
  ["gradle test", recorded("gradle-fail"), [4, 2, 1]],
  ["gradle test", recorded("gradle-pass"), [null, 0, null]],
  ["gradle test", "> Task :compileTestJava\n> Task :test SKIPPED\nBUILD SUCCESSFUL in 1s", [0, 0, 0]],
  ["gradle test", "> Task :test NO-SOURCE\n> Task :app:test\nBUILD SUCCESSFUL in 1s", [null, 0, null]],
  ["gradle test", "> Task :test\n2 tests completed, 1 failed\nBUILD SUCCESSFUL in 1s", [1, 1, 0]],
  ["gradle build", "> Task :checkstyleTest\n> Task :test NO-SOURCE\nBUILD SUCCESSFUL in 1s", [null, null, null]],
  ["dotnet test", recorded("dotnet-fail"), [1, 1, 1]],
  ["dotnet test", recorded("dotnet-detailed"), [1, 1, 1]],
  ["dotnet test", recorded("dotnet-exit0"), [null, null, null]],
  [
    "dotnet test",
    "Test run summary: Failed!\n  total: 5\n  failed: 1\n  succeeded: 3\n  skipped: 1\n  duration: 1s",
    [3, 1, 1],
  ],
  ["dotnet test", "Test summary: total: 5, failed: 0, succeeded: 4, skipped: 1, duration: 0.9s", [4, 0, 1]],
  ["mix test", recorded("mix-fail"), [2, 2, 1]],
  ["mix test", `${EXUNIT}2 properties, 5 tests, 1 failure, 2 excluded`, [4, 1, 0]],
  ["mix test", `${EXUNIT}\nResult: 2 passed (1 doctest, 1 test)`, [2, 0, 0]],
  ["mix test", `${EXUNIT}\nResult: 2/3 passed, 1 skipped, 7 excluded\nFailed: 1 test`, [2, 1, 1]],
  ["mix test", "Running ExUnit with seed: 1, max_cases: 4\n.9 tests, 0 failures", [null, null, null]],
  ["swift test", XCTEST, [3, 1, 1]],
  ["swift test", lines(XCTEST, SWIFT_TESTING), [5, 2, 2]],
  ["dart test", "00:00 +0: loading test/a_test.dart\n00:01 +5 ~1 -2: Some tests failed.", [5, 2, 1]],
  [
    "flutter test",
    "00:00 +0: loading /a_test.dart\n00:01 +1: loading /b_test.dart\n00:09 +12: All tests passed!",
    [12, 0, 0],
  ],
  ["dart test", "00:00 +0: loading test/a_test.dart\n00:00 +1: adds", [null, null, null]],
  ["dart test", "🎉 3 tests passed, 1 skipped.", [3, 0, 1]],
  ["bazel test //...", "Executed 1 out of 1 test: 1 test passes.", [1, 0, 0]],
  ["bazel test //...", "Executed 3 out of 5 tests: 2 tests pass, 1 fails locally, and 2 were skipped.", [2, 1, 2]],
];

test.each(OUTPUTS)("%s, output %#", (command, text, due) => {
  for (const output of [[text], ["building…\n".repeat(2000), text]]) {
    const { passed, failed, skipped } = summarise(output, { commands: [command] }).counts;
    expect([passed, failed, skipped]).toEqual(due);
  }
});

test.each([
  ["mvn test", "[ERROR] Failed to execute goal a:maven-compiler-plugin:3.1:testCompile (default)", { errors: 1 }],
  ["gradle test", "> Task :app:compileTestKotlin FAILED", { passed: 0, errors: 1 }],
  ["dotnet test", "/p/A.cs(4,9): error CS0117: No. [/p/Shop.Tests.csproj]\n".repeat(2), { passed: 0, errors: 1 }],
  ["mvn checkstyle:check", "[WARN] A.java:1: No. [Rule]", { errors: null, warnings: null }],
  ["dotnet build", "Build FAILED.\n    3 Warning(s)\n    1 Error(s)", { errors: 1, warnings: 3 }],
  [
    "dart analyze",
    "Analyzing a...\n  error - a.dart:2:9 - No. - invalid_assignment\n\n3 issues found.",
    { errors: 1, warnings: 2 },
  ],
])("%s counts errors", (command, text, counts) => {
  expect(summarise(text, { commands: [command], exitCode: 1 }).counts).toMatchObject(counts);
});

test.each([
  ["mvnw -B clean verify -DskipTests=false", ["maven"]],
  ["mvn -pl test compile", []],
  ["mvn install -Dmaven.test.skip=true", []],
  ["gradlew :app:testDebugUnitTest", ["gradle"]],
  ["gradle build -x integrationTest", ["gradle"]],
  ["gradle build -x test", []],
  ["gradle checkstyleTest", ["JVM analysers"]],
  ["dotnet test --list-tests", []],
  ["bazelisk --batch test //...", ["bazel"]],
  ["dart run test", ["dart"]],
  ["swift test list", []],
])("%s calls %j", (command, names) => {
  expect(runnersOn(route(command)).map(({ name }) => name)).toEqual(names);
});

test("a TRX report names each test by its class, and has to be whole", () => {
  const trx = `<TestRun><Results>
    <UnitTestResult testId="1" testName="Shop.SumTests+Big.Adds(a: 1)" outcome="Timeout" />
    <UnitTestResult testId="2" testName="Later" outcome="NotExecuted" /></Results>
    <UnitTest id="1"><TestMethod className="Shop.SumTests+Big" /></UnitTest>
    <UnitTest id="2"><TestMethod className="Shop.SumTests, Shop" /></UnitTest></TestRun>`;
  expect(parseTrx(trx)).toEqual({
    tests: [
      { file: "Shop.SumTests", titles: ["Big", "Adds(a: 1)"], status: "failed" },
      { file: "Shop.SumTests", titles: ["Later"], status: "skipped" },
    ],
    unloaded: [],
    isComplete: true,
  });
  expect(parseTrx(trx.slice(0, -10)).isComplete).toBe(false);
});
