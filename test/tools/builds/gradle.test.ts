import { expect, test } from "vitest";
import { has } from "../../support/toolchain.ts";
import { edit } from "../../verify/scenario.ts";
import { DUE, frozen, JAVA_FILES, JAVA_NAMES, javaWork, namesIn, PATIENCE, verdictsOn } from "./support.ts";

const BUILD = `plugins { id 'java' }
repositories { maven { url = 'file:///usr/share/maven-repo' } }
dependencies {
  testImplementation 'org.junit.jupiter:junit-jupiter:debian'
  testRuntimeOnly 'org.junit.platform:junit-platform-launcher:debian'
}
test { useJUnitPlatform() }
test.reports.html.required = false
`;

test.runIf(has("gradle", "/usr/share/maven-repo/org/junit"))("Gradle", { timeout: PATIENCE }, () => {
  const repo = frozen({
    command: "gradle --offline test",
    files: {
      ...JAVA_FILES,
      ".gitignore": "build/\n.gradle/\n",
      "build.gradle": BUILD,
      "settings.gradle": "rootProject.name = 'sum'\n",
      "gradle.properties": "org.gradle.caching=true\norg.gradle.vfs.watch=false\n",
    },
  });
  const { "a fix": fix, ...work } = javaWork({
    dependency: edit(
      "build.gradle",
      "^dependencies \\{",
      '$&\\n  implementation "org.apache.commons:commons-lang3:debian"',
    ),
    filter: edit("build.gradle", "useJUnitPlatform\\(\\)", '$&; filter { excludeTestsMatching "*.adds" }'),
  });
  expect(namesIn(repo)).toEqual(JAVA_NAMES);
  const ofFix = verdictsOn(repo, { "a fix": fix });

  // Left to itself, Gradle would now find the tests up to date.
  const { verdict, criteria } = repo.verify();
  expect({ verdict, passed: criteria[0].counts.passed }).toEqual({ verdict: "done", passed: 2 });

  expect({ ...ofFix, ...verdictsOn(repo, work) }).toEqual(DUE);
});
