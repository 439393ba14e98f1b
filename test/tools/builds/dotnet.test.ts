import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { has } from "../../support/toolchain.ts";
import { edit, put } from "../../verify/scenario.ts";
import { DUE, frozen, namesIn, PATIENCE, verdictsOn } from "./support.ts";

const SUM = "src/Sum.cs";
const [TESTS, SUM_TESTS] = ["tests/Shop.Tests/Shop.Tests.csproj", "tests/Shop.Tests/SumTests.cs"];

const projectOf = (properties = "", items = "") => `<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup><TargetFramework>net10.0</TargetFramework><RunAnalyzers>false</RunAnalyzers>${properties}</PropertyGroup>
  <ItemGroup>${items}</ItemGroup>
</Project>
`;
const sumOf = (body: string, name = "Sum") =>
  `public static class ${name} { public static int Of(int a, int b) => ${body}; }`;

const FILES = {
  "nuget.config": "<configuration><packageSources><clear /></packageSources></configuration>",
  ".gitignore": "bin/\nobj/\n",
  "Shop.slnx": `<Solution><Project Path="${TESTS}" /></Solution>`,
  [SUM]: sumOf("a - b"),
  [TESTS]: projectOf(
    `<IsTestProject>true</IsTestProject><AssemblyName>Shop.TestAdapter</AssemblyName><ImplicitUsings>enable</ImplicitUsings>
    <GenerateRuntimeConfigurationFiles>true</GenerateRuntimeConfigurationFiles><GenerateDependencyFile>false</GenerateDependencyFile>`,
    `<Compile Include="../../${SUM}" />
    <Reference Include="$(MSBuildToolsPath)/Microsoft.VisualStudio.TestPlatform.ObjectModel.dll" />`,
  ),
  "tests/Shop.Tests/Adapter.cs": readFileSync(new URL("../../fixtures/builds/Adapter.cs", import.meta.url), "utf8"),
  [SUM_TESTS]: `namespace Shop.Tests;

public class SumTests
{
    [Fact] public void Adds() { Assert.Equal(3, Sum.Of(1, 2)); }
    [Fact] public void KeepsOne() { Assert.Equal(1, Sum.Of(1, 0)); }
}
`,
};

test.runIf(has("dotnet"))("dotnet test", { timeout: PATIENCE }, () => {
  const repo = frozen({ command: "dotnet test", files: FILES });
  const fix = put(SUM, sumOf("a + b"));
  const verdicts = verdictsOn(repo, {
    "a fix": fix,
    "a fix with a new test":
      fix + edit(SUM_TESTS, "^}", "[Fact] public void Grows() { Assert.Equal(9, Sum.Of(4, 5)); } }"),
    "a fix with a new dependency": [
      put("src/Maths/Maths.csproj", projectOf()),
      put("src/Maths/Plus.cs", sumOf("a + b", "Plus")),
      put(SUM, sumOf("Plus.Of(a, b)")),
      edit(TESTS, "<ItemGroup>", '$&<ProjectReference Include="../../src/Maths/Maths.csproj" />'),
      edit("Shop.slnx", "<Solution>", '$&<Project Path="src/Maths/Maths.csproj" />'),
    ].join(""),
    "a skipped test": edit(SUM_TESTS, "Fact(?=.*Adds)", 'Fact(Skip = "later")'),
    "a deleted test": edit(SUM_TESTS, ".*Adds.*", ""),
    "a filter": edit(TESTS, "<PropertyGroup>", "$&<VSTestTestCaseFilter>KeepsOne</VSTestTestCaseFilter>"),
  });
  expect(namesIn(repo)).toEqual({ "Shop.Tests.SumTests": { Adds: "failed", KeepsOne: "passed" } });
  expect(verdicts).toEqual(DUE);
});
