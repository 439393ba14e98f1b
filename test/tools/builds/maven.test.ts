import { expect, test } from "vitest";
import { has } from "../../support/toolchain.ts";
import { edit } from "../../verify/scenario.ts";
import { DUE, frozen, JAVA_FILES, JAVA_NAMES, javaWork, namesIn, PATIENCE, verdictsOn } from "./support.ts";

const dependency = (group: string, name: string) =>
  `<dependency><groupId>${group}</groupId><artifactId>${name}</artifactId><version>debian</version></dependency>`;

const POM = `<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>shop</groupId>
  <artifactId>sum</artifactId>
  <version>1.0</version>
  <properties><maven.compiler.release>11</maven.compiler.release></properties>
  <dependencies>${dependency("org.junit.jupiter", "junit-jupiter")}</dependencies>
  <build><plugins>
    <plugin><artifactId>maven-surefire-plugin</artifactId><version>2.17</version></plugin>
  </plugins></build>
</project>
`;

test.runIf(has("mvn", "/usr/share/maven-repo/org/apache/maven/surefire"))("Maven", { timeout: PATIENCE }, () => {
  const repo = frozen({
    command: "mvn test",
    files: {
      ...JAVA_FILES,
      "pom.xml": POM,
      ".mvn/maven.config": "--offline\n-Dmaven.repo.local=/usr/share/maven-repo\n",
    },
  });
  const work = javaWork({
    dependency:
      edit("pom.xml", "<dependencies>", `$&${dependency("org.apache.commons", "commons-lang3")}`) +
      edit("pom.xml", ">1.0<", ">1.1<") +
      edit("pom.xml", ">11<", ">17<"),
    filter: edit("pom.xml", "</plugin>", "<configuration><test>SumTest#keepsOne</test></configuration>$&"),
  });
  expect(namesIn(repo)).toEqual(JAVA_NAMES);
  expect(verdictsOn(repo, work)).toEqual(DUE);
});
