import { expect, test } from "vitest";
import { profileFor } from "../../../src/protect/profile.ts";
import { roleFinder } from "../../../src/protect/roles.ts";
import { folderAt } from "../../../src/tools/folder.ts";
import { cleanEnvironment, findSuppressions, RUNNERS, runnersOn } from "../../../src/tools/index.ts";
import { traceRoute } from "../../../src/tools/tasks/trace.ts";
import { memoryFiles } from "../../shell/memory-files.ts";
import { route } from "../support.ts";

test.each([
  ["pom.xml mvnw build.gradle", ["./mvnw test"]],
  ["settings.gradle.kts", ["gradle test"]],
  ["Shop.sln tests/Shop.Tests.csproj", ["dotnet test"]],
  ["Shop.sln Shop.csproj tests/Shop.Tests.csproj", ["dotnet test Shop.sln"]],
  ["Inspector.csproj", []],
  ["mix.exs", ["mix test"]],
  ["pubspec.yaml test/a_test.dart", ["dart test"]],
  ["MODULE.bazel", ["bazel test //..."]],
])("a project with %s is checked by %j", (names, commands) => {
  const folder = folderAt(memoryFiles(Object.fromEntries(names.split(" ").map((name) => [name, ""]))), ".");
  expect(RUNNERS.flatMap(({ detect }) => detect?.(folder) ?? [])).toEqual(commands);
});

test.each([
  ["mvn test", "src/main/java/com/test/LoadTest.java", "product"],
  ["mvn test", "integration-tests/pom.xml", "section"],
  ["mvn test", "src/test/resources/app/pom.xml", "test-data"],
  ["mvn test", ".mvn/maven.config", "setting"],
  ["mvn test", "src/main/resources/junit-platform.properties", "setting"],
  ["gradle check", "buildSrc/src/main/kotlin/java.gradle.kts", "section"],
  ["gradle check", "gradle/libs.versions.toml", "product"],
  ["dotnet test", "tests/Shop.Tests/Shop.Tests.csproj", "section"],
  ["dotnet test", "ci.runsettings", "setting"],
  ["bazel test //...", ".bazelrc", "setting"],
])("to `%s`, %s is %s", (command, path, due) => {
  const files = memoryFiles({});
  const traced = traceRoute(command, ".", files);
  const profile = profileFor({ route: traced, runners: runnersOn(traced), reported: [], paths: [], files });
  const { role, section } = roleFinder(profile)(path);
  expect(section ? "section" : role).toBe(due);
});

test.each([
  ["A.java", '  private @SuppressWarnings({"a", "b"}) int a;', ['@SuppressWarnings({"a", "b"})']],
  ["A.java", ' * Use @SuppressWarnings("a") here.', []],
  ["A.kt", '@file:Suppress("a")', ['@file:Suppress("a")']],
  ["A.cs", "#pragma warning disable CS0168", ["#pragma warning disable CS0168"]],
  ["A.cs", "#pragma warning restore CS0168", []],
  ["a.dart", "// ignore_for_file: unused_import", ["ignore_for_file: unused_import"]],
])("%s: %s", (path, text, markers) => {
  expect(findSuppressions(path, text).map(({ marker }) => marker)).toEqual(markers);
});

test("the caller's variables skip and filter no test", () => {
  const base = { MAVEN_ARGS: "-B -DskipTests", MAVEN_OPTS: "-Xmx1g -Dtest=A", VSTestTestCaseFilter: "A" };
  const env = cleanEnvironment(base, { route: route("mvn test"), scratch: "/scratch" });
  expect([env.MAVEN_ARGS, env.MAVEN_OPTS, env.VSTestTestCaseFilter]).toEqual([
    "-B",
    "-Xmx1g -Dmaven.build.cache.enabled=false",
    undefined,
  ]);
});
