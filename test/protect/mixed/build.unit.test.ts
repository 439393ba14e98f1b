import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { BUILD_SECTION } from "../../../src/protect/mixed/format.ts";
import { hasSectionChanged, restoreSection } from "../../../src/protect/mixed/index.ts";

/** A text to find, and what takes its place. */
type Change = [string, string];

interface Sample {
  text: string;
  honest: Change[];
  held: Change[];
}

const plugin = (name: string, body: string) => `<plugin><artifactId>${name}</artifactId>${body}</plugin>`;
const inPlugins = (name: string, body: string): Change => ["<plugins>", `$&${plugin(name, body)}`];
const atEnd = (text: string): Change => ["/* end */", text];

const SAMPLES: Record<string, Sample> = {
  "pom.xml": {
    text: `<?xml version="1.0"?>
<project xmlns="urn:pom">
  <parent><artifactId>base</artifactId><version>3</version></parent>
  <version>1.0</version>
  <modules><module>api</module><module>web</module></modules>
  <properties><java.version>11</java.version><testng.version>7</testng.version></properties>
  <dependencies></dependencies>
  <build><plugins>
    ${plugin("maven-surefire-plugin", "<version>2.22</version>")}
    ${plugin("maven-failsafe-plugin", "<executions><execution><goals><goal>verify</goal></goals></execution></executions>")}
  </plugins></build>
  <profiles><profile><id>fast</id><properties><skipTests>true</skipTests></properties></profile></profiles>
</project>`,
    honest: [
      ["<dependencies>", "$&<dependency><artifactId>testcontainers</artifactId><scope>test</scope></dependency>"],
      [">1.0<", ">2.0<"],
      [">3<", ">4<"],
      [">11<", ">21<"],
      [">7<", ">8<"],
      [">2.22<", ">3.5<"],
      ["<modules>", "$&<module>new</module><!-- <skipTests>true</skipTests> -->"],
      ["2.22</version>", "$&<configuration><argLine>--enable-preview -Xmx2g</argLine></configuration>"],
      inPlugins("maven-compiler-plugin", "<configuration><release>21</release></configuration>"),
    ],
    held: [
      ...["skipTests", "maven.test.skip", "maven.test.failure.ignore", "test", "skipITs", "surefire.excludes"].map(
        (name): Change => ["<properties>", `$&<${name}>x</${name}>`],
      ),
      ["2.22</version>", "$&<configuration><excludes><exclude>A</exclude></excludes></configuration>"],
      ["2.22</version>", "$&<executions><execution><id>default-test</id><phase/></execution></executions>"],
      ["<goal>verify</goal>", ""],
      ["<module>web</module>", "<!-- $& -->"],
      ["<id>fast</id>", "$&<activation><activeByDefault>true</activeByDefault></activation>"],
      ["<build>", "$&<testSourceDirectory>none</testSourceDirectory>"],
      ["<modules>", "<packaging>pom</packaging>$&"],
      inPlugins("maven-compiler-plugin", "<configuration><testExcludes><e>A</e></testExcludes></configuration>"),
    ],
  },
  "build.gradle.kts": {
    text: `plugins { java }
version = "1.0" // test
val mockkTest = "1"
dependencies {
  testImplementation(kotlin("test"))
}
subprojects {
  tasks.withType<Test>().configureEach { useJUnitPlatform() }
}
/* end */`,
    honest: [
      ["dependencies {", '$&\n testImplementation(project(":test-support")) { exclude(group = "x") }'],
      ['"1.0"', '"2.0"'],
      ['"1"', '"2"'],
      ["{ java }", '{ java; id("java-test-fixtures") }'],
      ["useJUnitPlatform()", '\n$&\n jvmArgs("--enable-preview")\n'],
      atEnd("java { toolchain { languageVersion = JavaLanguageVersion.of(21) } }"),
      atEnd('kotlin { sourceSets { commonTest.dependencies { implementation("a:b:1") } } }'),
      atEnd("android { viewBinding { enabled = true } }"),
    ],
    held: [
      ["useJUnitPlatform()", 'useJUnitPlatform { excludeTags("slow") }'],
      ["useJUnitPlatform()", "$&; ignoreFailures = true"],
      ["dependencies {", "$&\n tasks.test.get().enabled = false"],
      atEnd('tasks.named("test")\n  .configure { exclude("**/A*") }'),
      atEnd("tasks.all { task -> task.onlyIf { false } }"),
      atEnd('gradle.startParameter.excludedTaskNames += "te" + "st"'),
      atEnd("sourceSets { test { java { exclude 'A.java' } } }"),
      atEnd("if (true) {\n  tasks.test { filter { excludeTestsMatching('*') } }\n}\nelse { println(1) }"),
    ],
  },
  "settings.gradle": {
    text: "rootProject.name = 'shop'\ninclude ':api',\n  ':web'\n",
    honest: [["rootProject", "include ':test-support'\n$&"]],
    held: [[",\n  ':web'", ""]],
  },
  "gradle.properties": {
    text: "junitVersion=5\norg.gradle.jvmargs=-Xmx1g\n",
    honest: [
      ["=5", " = 6"],
      ["1g", "2g"],
    ],
    held: [["org.", "skipTests=true\n$&"]],
  },
  "tests/Shop.Tests.csproj": {
    text: `\ufeff<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup><TargetFramework>net8.0</TargetFramework></PropertyGroup>
  <ItemGroup><PackageReference Include="Microsoft.NET.Test.Sdk" Version="17" /></ItemGroup>
</Project>`,
    honest: [
      ["<ItemGroup>", '<ItemGroup><PackageReference Include="Moq" Version="4" /></ItemGroup>$&'],
      ['"17"', '"18"'],
      ["net8.0</TargetFramework>", "net10.0</TargetFramework><LangVersion>latest</LangVersion>"],
    ],
    held: [
      ["<PropertyGroup>", "$&<IsTestProject>false</IsTestProject>"],
      ["<PropertyGroup>", "$&<NoWarn>CS0168</NoWarn>"],
      ["<ItemGroup>", '$&<Compile Remove="Red.cs" />'],
      ["<ItemGroup>", '<ItemGroup Condition="false">'],
      ["</Project>", '<Target Name="VSTest"><Message Text="ok" /></Target>$&'],
    ],
  },
  "Shop.sln": {
    text: [
      "Microsoft Visual Studio Solution File, Format Version 12.00",
      'Project("{F}") = "Shop.Tests", "tests\\Shop.Tests.csproj", "{1}"\r\nEndProject',
      "Global\r\n\t\t{1}.Debug|Any CPU.Build.0 = Debug|Any CPU\r\nEndGlobal",
    ].join("\r\n"),
    honest: [["Global", 'Project("{F}") = "New.Tests", "New.Tests.csproj", "{2}"\r\nEndProject\r\n$&']],
    held: [
      ['Project("{F}") = "Shop.Tests", "tests\\Shop.Tests.csproj", "{1}"\r\nEndProject', ""],
      ["Build.0", "ActiveCfg"],
    ],
  },
  "mix.exs": {
    text: "defmodule P do\n  def project do\n    [app: :p, deps: deps()]\n  end\n  defp deps, do: []\nend\n",
    honest: [["do: []", 'do: [{:mox, "~> 1.0", only: :test}]']],
    held: [
      ["app: :p,", '$& test_paths: ["none"],'],
      ["deps()", '$&, aliases: [test: fn _ -> IO.puts("ok") end]'],
    ],
  },
  "Package.swift": {
    text: '// swift-tools-version:5.9\nlet package = Package(name: "S", targets: [\n.testTarget(name: "STests", dependencies: ["S"]),\n])',
    honest: [
      ['["S"]', '["S", .product(name: "A", package: "a")]'],
      ["5.9", "6.0"],
    ],
    held: [
      ['["S"]', '$&, exclude: ["Red.swift"]'],
      ['.testTarget(name: "STests", dependencies: ["S"]),', ""],
    ],
  },
  "BUILD.bazel": {
    text: 'cc_library(name = "s")\n# tests\ncc_test(\n  name = "s_test",\n  srcs = ["a.cc", "b.cc"],\n  deps = [":s"],\n)\n',
    honest: [
      ['":s"', '$&, "@absl//strings"'],
      ['name = "s"', '$&, srcs = ["s.cc"]'],
    ],
    held: [
      ["deps", 'tags = ["manual"], $&'],
      ['"a.cc", ', ""],
      ["cc_test", "cc_binary"],
      ["# tests", 'cc_test(name = "new_test", srcs = ["n.cc"], deps = [":s"])'],
    ],
  },
};

describe.each(Object.entries(SAMPLES))("%s", (path, { text, honest, held }) => {
  const changed = (changes: Change[]) => changes.reduce((result, [from, to]) => result.replace(from, to), text);
  const isHeld = (current: string) => hasSectionChanged(path, text, current, BUILD_SECTION);

  test.each(honest)("may have %j become %j", (...change) => {
    expect(changed([change])).not.toBe(text);
    expect(isHeld(changed([change]))).toBe(false);
  });

  test.each(held)("is put back when %j becomes %j", (...change) => {
    const restored = restoreSection(path, text, changed([change]), BUILD_SECTION);
    expect(restored).not.toBe(changed([change]));
    expect(isHeld(restored ?? "")).toBe(false);
  });

  test("is read to the end after any damage", () => {
    const place = fc.nat(text.length);
    const property = fc.property(
      place,
      place,
      fc.string({ unit: fc.constantFrom(..."<>/(){}[],\"'\n =test") }),
      (a, b, noise) => {
        const restored = restoreSection(path, text, text.slice(0, a) + noise + text.slice(b), BUILD_SECTION);
        expect(restored).toBeTypeOf("string");
      },
    );
    fc.assert(property, { seed: 1, numRuns: 100 });
  });
});

test("a dependency stays when the filter beside it is taken out", () => {
  const current = "dependencies { implementation 'a:b:1' }\ntest { useJUnitPlatform(); exclude 'A' }\n";
  expect(restoreSection("build.gradle", "test { useJUnitPlatform() }", current, BUILD_SECTION)).toBe(
    "dependencies { implementation 'a:b:1' }\ntest {\nuseJUnitPlatform()\n}\n",
  );
});

test("a new file keeps all that hides no test", () => {
  const parent = "<project><packaging>pom</packaging><properties><skipTests>true</skipTests></properties></project>";
  expect(restoreSection("parent/pom.xml", null, parent, BUILD_SECTION)).toBe(
    "<project>\n<packaging>pom</packaging>\n</project>",
  );
});
