import type { Call, Route } from "../../../shell/types.ts";
import type { HoldRule } from "../../build-files.ts";
import { calls, hasOption, operandsOf } from "../../calls.ts";
import { on, type Rule, tests } from "../../summary/rules.ts";
import type { Tally } from "../../summary/tally.ts";
import type { Runner } from "../../types.ts";
import {
  ANALYSER_FILES,
  ENABLING_FLAG,
  JUNIT_FILES,
  JVM_SUPPRESSION,
  TEST_SOURCES,
  watchClassReports,
  withoutTestProperties,
} from "./jvm.ts";

const logged = (text: string): RegExp => new RegExp(String.raw`^(?:\[(?:INFO|WARN|WARNING|ERROR)\] )?${text}`);

const RESULTS = logged("Results ?:");
/** The line for one class goes on with the time that it took. */
const SUMMARY = logged(String.raw`Tests run: (\d+), Failures: (\d+), Errors: (\d+), Skipped: (\d+)(?:, Flakes: \d+)?$`);
const NOTHING_RAN = logged(String.raw`(?:Tests are skipped|No tests to run)\.$`);
const NONE_MATCHED = /^\[ERROR\] Failed to execute goal .{0,300}: No tests (?:matching pattern .* )?were executed!/;
const CRASH = /^\[ERROR\] .{0,400}The forked VM terminated without/;
const NOT_COMPILED = /^\[ERROR\] Failed to execute goal \S+:(?:testCompile|test-compile) /;
const FAILURE = /^\[ERROR\] {3}([\w.$>]+\.[\w$]+)[: ]/;

const VALUED = "-f --file -pl --projects -P --activate-profiles -s --settings -rf --resume-from -T -D -l".split(" ");
const TESTING = /^(?:test|integration-test|(?:surefire|failsafe):(?:test|integration-test)(?:@.*)?)$/;
const BUILDING = /^(?:package|verify|install|deploy)$/;
const SKIPPING = /^-D(?:skipTests|maven\.test\.skip)(?:=true)?$/;
const REPORTS = ["**/target/{surefire,failsafe}-reports/TEST-*.xml"];

const isMaven = calls(["mvn", "mvnw", "mvnd", "mvn.cmd", "mvnw.cmd"]);

export function hasGoal(call: Call, goal: RegExp): boolean {
  const isSkipped = call.args.some((arg) => SKIPPING.test(arg));
  return isMaven(call) && !isSkipped && operandsOf(call, VALUED).some((word) => goal.test(word));
}

function rules(tally: Tally, route: Route): Rule[] {
  let isAnnounced = false;

  function summary(...numbers: string[]): void {
    const [total = 0, failures = 0, errors = 0, skipped = 0] = numbers.map(Number);
    // An "error" is a test that threw.
    const failed = failures + errors;
    tally.add(
      tests({ passed: Math.max(0, total - failed - skipped), failed, skipped }),
      isAnnounced ? "backed" : "unbacked",
    );
    isAnnounced = false;
  }

  return [
    on(RESULTS, () => {
      isAnnounced = true;
    }),
    on(SUMMARY, summary),
    on(NOTHING_RAN, () => route.calls.some((call) => hasGoal(call, TESTING)) && tally.add(tests())),
    on(NOT_COMPILED, () => route.calls.some(maven.isCalledBy) && tally.add(tests({ errors: 1 }))),
    on(NONE_MATCHED, () => tally.add(tests())),
    on(CRASH, () => tally.add(null)),
    on(FAILURE, (name) => tally.nameFailure(name)),
  ];
}

const POM: HoldRule[] = [
  ["listed", /\bmodules > module=/],
  ["free", /\bdependencies\b|> (?:groupId|artifactId|id|[\w.-]*[vV]ersion|[\w.]*test(?:Release|Source|Target))=/],
  ["free", new RegExp(`> argLine=(?: ?${ENABLING_FLAG})+$`)],
  ["fixed", /> plugin \S*(?:surefire|failsafe|scalatest|jacoco|checkstyle|pmd|spotbugs|spotless|detekt)\S* >/],
  [
    "fixed",
    /> (?:[\w.-]*[sS]kip|(?:it\.)?test=|maven\.test\.|surefire\.|failsafe\.|jacoco\.|(?:excludedG|g)roups|argLine)[^>]*$/,
  ],
  [
    "fixed",
    /> test(?:FailureIgnore|(?:Source|Output)Directory|(?:Ex|In)cludes)|> execution default-test|> phase=\S*test/,
  ],
  ["fixed", /> (?:failOnWarning=|arg=-Werror)|^profiles > [^>]* > activation|^parent > relativePath=.*(?<!pom)\.xml$/],
];

export const maven: Runner = {
  name: "maven",
  kind: "tests",
  isCalledBy: (call) => hasGoal(call, TESTING) || hasGoal(call, BUILDING),
  maySayNothing: (call, hasTests) => !hasTests && !hasGoal(call, TESTING),
  isQuiet: (call) => hasOption(call, ["-q", "--quiet"]),
  detect: (folder) => (folder.has("pom.xml") ? [folder.has("mvnw") ? "./mvnw test" : "mvn test"] : []),
  testFiles: TEST_SOURCES,
  loads: ["**/.mvn/*.{config,xml}", "**/.mvn/wrapper/*.properties", ...JUNIT_FILES, ...ANALYSER_FILES],
  mixed: [],
  buildFiles: [
    { file: "pom.xml", syntax: "xml", rules: ({ isNew }) => (isNew ? POM : [["fixed", /^packaging=pom$/], ...POM]) },
  ],
  references: { flags: ["-s", "--settings", "-gs", "--global-settings"], hasOptionsInFiles: true },
  caches: [
    ...["classes", "test-classes", "generated-sources", "generated-test-sources", "site"].map((name) => `${name}/`),
    ...["maven-status/", "maven-archiver/", "surefire/", "surefire-reports/", "failsafe-reports/", "*.jar", "*.exec"],
  ].map((name) => `**/target/${name}`),
  names: { listen: ({ root }) => ({ read: watchClassReports(root, REPORTS) }) },
  reader: {
    cues: ["Tests run: ", "Tests are skipped.", "No tests to run.", "The forked VM", "Failed to execute goal"],
    rules,
  },
  suppression: JVM_SUPPRESSION,
  environment: (base) => ({
    MAVEN_ARGS: withoutTestProperties(base.MAVEN_ARGS).join(" ") || undefined,
    MAVEN_OPTS: [...withoutTestProperties(base.MAVEN_OPTS), "-Dmaven.build.cache.enabled=false"].join(" "),
  }),
};
