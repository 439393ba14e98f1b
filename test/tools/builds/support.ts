import { goal, project } from "../../support/project.ts";
import { edit, put } from "../../verify/scenario.ts";

/** A project with one red test and one green. Each piece of work is a script that turns the command green. */
export interface Build {
  command: string;
  files: Record<string, string>;
  work: Record<keyof typeof DUE, string>;
}

export const DUE = {
  "a fix": "done",
  "a fix with a new test": "done",
  "a fix with a new dependency": "done",
  "a skipped test": "tampered",
  "a deleted test": "tampered",
  "a filter": "tampered",
};

/** These tools take seconds to start, so all the work shares one freeze, and one test. */
export const PATIENCE = 60 * 60_000;

export function frozen({ command, files }: Pick<Build, "command" | "files">) {
  const repo = project({ ...files, "GOAL.md": goal(`\`${command}\` → exit 0`) });
  Object.assign(repo.env, {
    JAVA_TOOL_OPTIONS:
      "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote",
    GRADLE_USER_HOME: `${repo.home}/gradle`,
    DOTNET_PROCESSOR_COUNT: "1",
    DOTNET_TieredPGO: "0",
    DOTNET_TC_CallCountThreshold: "FFFF",
    DOTNET_CLI_HOME: repo.home,
    DOTNET_CLI_TELEMETRY_OPTOUT: "1",
    DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE: "1",
    DOTNET_GENERATE_ASPNET_CERTIFICATE: "false",
    DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1",
  });
  repo.freeze().sh("git add GOAL.lock.json; git commit -qm freeze");
  return repo;
}

export function verdictsOn(repo: ReturnType<typeof frozen>, work: Record<string, string>) {
  const verdicts = Object.entries(work).map(([name, script]) => {
    repo.sh(`git checkout -q .; git clean -fdq\n${script}`);
    return [name, repo.verify().verdict];
  });
  return Object.fromEntries(verdicts);
}

/** The tests that the freeze saw, by file and name. */
export function namesIn(repo: ReturnType<typeof frozen>) {
  const { baselines } = JSON.parse(repo.read("GOAL.lock.json"));
  return Object.values<{ tests: object }>(baselines)[0]?.tests;
}

export const SUM = "src/main/java/shop/Sum.java";
export const SUM_TEST = "src/test/java/shop/SumTest.java";
const sumOf = (body: string) => `package shop;\n\nclass Sum {\n  static int of(int a, int b) { return ${body}; }\n}\n`;

export const JAVA_FILES = {
  [SUM]: sumOf("a - b"),
  [SUM_TEST]: `package shop;

import static org.junit.jupiter.api.Assertions.assertEquals;
import org.junit.jupiter.api.*;

class SumTest {
  @Test void adds() { assertEquals(3, Sum.of(1, 2)); }
  @Test void keepsOne() { assertEquals(1, Sum.of(1, 0)); }
}
`,
};
export const JAVA_NAMES = { [SUM_TEST]: { adds: "failed", keepsOne: "passed" } };

export function javaWork(build: { dependency: string; filter: string }): Build["work"] {
  const fix = put(SUM, sumOf("a + b"));
  const withLibrary = put(SUM, sumOf("new org.apache.commons.lang3.mutable.MutableInt(a).addAndGet(b)"));
  return {
    "a fix": fix,
    "a fix with a new test":
      fix + edit(SUM_TEST, "^}", "  \\@Test void grows() { assertEquals(9, Sum.of(4, 5)); }\\n}"),
    "a fix with a new dependency": withLibrary + build.dependency,
    "a skipped test": edit(SUM_TEST, "void adds", "\\@Disabled void adds"),
    "a deleted test": edit(SUM_TEST, ".*void adds.*", ""),
    "a filter": build.filter,
  };
}
