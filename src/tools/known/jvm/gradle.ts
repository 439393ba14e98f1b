import { appendFileSync, existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { errorCode } from "../../../errors.ts";
import type { Call, Route } from "../../../shell/types.ts";
import type { HoldRule } from "../../build-files.ts";
import { calls, operandsOf } from "../../calls.ts";
import type { Listen } from "../../names/types.ts";
import { reportsIn } from "../../names/written.ts";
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

const TASK = /^> Task (:\S+)(?: ([A-Z-]+))?$/;
const SUMMARY = /^(\d+) tests? completed(?:, (\d+) failed)?(?:, (\d+) skipped)?$/;
const NONE_MATCHED = /^ *> No tests found for given includes: /;
const SUCCESS = /^BUILD SUCCESSFUL\b/;
const FAILURE = /^(\S.{0,200} > .{1,300}) FAILED$/;

/** Many tasks have the name of a source set at their end, and run no test. */
const OTHER_WORK =
  "compile|process|clean|assemble|bundle|package|generate|checkstyle|pmd|spotbugs|detekt|ktlint|kapt|ksp|lint";
const TESTING = new RegExp(`(?:^|:)(?:test|allTests|(?!${OTHER_WORK})\\w+Test)$`);
const COMPILING_TESTS = /:compile\w*Test\w+$/;
const BUILDING = /(?:^|:)(?:check|build)$/;
const EXCLUDING = ["-x", "--exclude-task"];
const VALUED = [...EXCLUDING, "-p", "--project-dir", "-I", "--init-script", "-g", "--tests", "--console"];
const IDLE = ["SKIPPED", "NO-SOURCE"];
const REPORTS = ["**/build/test-results/**/TEST-*.xml", "!**/{resources,fixtures,testdata}/**"];

const isGradle = calls(["gradle", "gradlew", "gradlew.bat"], { unless: ["-m", "--dry-run"] });

export function hasTask(call: Call, task: RegExp): boolean {
  return isGradle(call) && operandsOf(call, VALUED).some((word) => task.test(word));
}

function leavesOutTests({ args }: Call): boolean {
  return args.some((arg, index) => arg === "test" && EXCLUDING.includes(args[index - 1] ?? ""));
}

function rules(tally: Tally, route: Route): Rule[] {
  const outcomes = new Map<string, string>();
  let isSuccess = false;

  function summary(...numbers: string[]): void {
    const [total = 0, failed = 0, skipped = 0] = numbers.map(Number);
    tally.add(tests({ passed: Math.max(0, total - failed - skipped), failed, skipped }));
  }

  function task(name: string, outcome: string): void {
    if (TESTING.test(name)) outcomes.set(name, outcome);
    const isUnbuilt = outcome === "FAILED" && COMPILING_TESTS.test(name);
    if (isUnbuilt && route.calls.some(gradle.isCalledBy)) tally.add(tests({ errors: 1 }));
  }

  // Only a task with a failing test prints its counts.
  tally.onEnd = () => {
    if (!isSuccess || outcomes.size === 0) return;
    const busy = [...outcomes.values()].filter((outcome) => !IDLE.includes(outcome)).length;
    if (busy > tally.runs.length) tally.add(tests({ passed: null, skipped: null }));
    else if (busy === 0 && route.calls.some((call) => hasTask(call, TESTING))) tally.add(tests());
  };

  return [
    on(TASK, task),
    on(SUMMARY, summary),
    on(NONE_MATCHED, () => tally.add(tests())),
    on(SUCCESS, () => {
      isSuccess = true;
    }),
    on(FAILURE, (name) => tally.nameFailure(name)),
  ];
}

/** Gradle keeps its own record beside the reports. Any others are the project's files. */
function isOwnOutput(report: string): boolean {
  return existsSync(join(dirname(report), "binary"));
}

/** No variable reruns a task. One whose output has changed is neither up to date nor taken from the cache. */
const rerunAndListen: Listen = ({ root }) => {
  for (const report of reportsIn(root, REPORTS).filter(isOwnOutput)) {
    try {
      appendFileSync(report, "\n");
    } catch (error) {
      if (!errorCode(error)) throw error;
    }
  }
  return { read: watchClassReports(root, REPORTS) };
};

const SCRIPT: HoldRule[] = [
  ["fixed", /\b(?:onlyIf|taskGraph|startParameter|[aA]ctions|(?:set)?[iI]gnoreFailures)\b|\bsetOnlyIf\b/],
  ["fixed", /(?:^|[ .])(?:e|isE|setE)nabled\b(?! (?:= |\( )?true(?: \))?$)/],
  ["listed", /^include\b/],
  [
    "free",
    /(?:^|[ .])(?:dependencies|configurations|plugins|apply|import)\b|^(?:ext > |ext\.|val |def )\w+ = "[^"]*"$/,
  ],
  [
    "free",
    new RegExp(`toolchain|[jJ]avaLauncher|Compatibility|jvmTarget|\\bjvmArgs[^"]*(?:"${ENABLING_FLAG}"[^"]*)+$`),
  ],
  [
    "fixed",
    /(?<![\w-])(?:test|check)(?![\w-])|Test\b|compileTest.*clude|jacoco|kover|checkstyle|pmd|spotbugs|detekt|spotless|ktlint|\blint\b/,
  ],
  ["fixed", /-Werror|allWarningsAsErrors/],
];

const PROPERTIES: HoldRule[] = [
  ["free", /^[^=]*version=/i],
  ["fixed", /^[\w.-]*(?:test|skip|ignore|clude|junit)/i],
];

export const gradle: Runner = {
  name: "gradle",
  kind: "tests",
  isCalledBy: (call) => hasTask(call, TESTING) || (hasTask(call, BUILDING) && !leavesOutTests(call)),
  maySayNothing: (call, hasTests) => !hasTests && !hasTask(call, TESTING),
  isQuiet: () => true,
  detect(folder) {
    const isBuild = folder.has("build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts");
    // A project that offers both has the same tests in each.
    return isBuild && !folder.has("pom.xml") ? [folder.has("gradlew") ? "./gradlew test" : "gradle test"] : [];
  },
  testFiles: TEST_SOURCES,
  loads: ["**/gradle/wrapper/*", ...JUNIT_FILES, ...ANALYSER_FILES],
  mixed: [],
  buildFiles: [
    { file: "*.{gradle,gradle.kts}", syntax: "gradle", rules: () => SCRIPT },
    { file: "gradle.properties", syntax: "lines", rules: () => PROPERTIES },
  ],
  references: { flags: ["-I", "--init-script"] },
  caches: [
    ".gradle/",
    "**/.kotlin/sessions/",
    ...[
      "classes/java/",
      "classes/kotlin/",
      "classes/groovy/",
      "test-results/",
      "tmp/",
      "jacoco/*.exec",
      "libs/*.jar",
      "generated/sources/",
      "kotlin/compile*/",
    ]
      .concat("resources/main/", "resources/test/", "reports/tests/", "reports/problems/", "reports/jacoco/")
      .map((name) => `**/build/${name}`),
  ],
  names: { listen: rerunAndListen },
  reader: { cues: ["> Task :", " completed, ", "No tests found"], rules },
  suppression: JVM_SUPPRESSION,
  // A daemon of the user's would run the tests outside the command's caps, and outlive it in the copy.
  environment: (base) => ({
    GRADLE_OPTS: [
      ...withoutTestProperties(base.GRADLE_OPTS),
      "-Dorg.gradle.daemon=false -Dorg.gradle.caching=false",
    ].join(" "),
  }),
};
