/** What Maven and Gradle have in common. */

import { posix } from "node:path";
import { escapeGlob } from "../../../repo/patterns.ts";
import { textOf } from "../../names/files.ts";
import { parseJunit } from "../../names/junit-xml.ts";
import type { RawRun, RawTest } from "../../names/types.ts";
import { reportsIn, watchFiles } from "../../names/written.ts";
import type { Runner } from "../../types.ts";
import { optionsWithout } from "../options.ts";

export const TEST_SOURCES = ["**/src/{test,*Test}/**", "{,*/}{test,tests}/**/*.{java,kt,groovy,scala}"];
/** JUnit finds these anywhere on the class path. */
export const JUNIT_FILES = ["junit-platform.properties", "META-INF/services/org.{junit,testng}.*"].map(
  (file) => `**/src/*/resources/${file}`,
);

/** Where projects keep the rules and exclusions of the analysers that a build runs. */
export const ANALYSER_FILES = ["**/*{checkstyle,suppressions,pmd,spotbugs,findbugs,detekt,lint-baseline}*.{xml,yml}"];

/** Flags that new code may need, and that hide no test. */
export const ENABLING_FLAG = String.raw`(?:--enable-(?:preview|native-access\S*)|--add-\w+[ =][\w./=,-]+|-X(?:mx|ms|ss)\w+)`;

export const JVM_SUPPRESSION: Runner["suppression"] = {
  files: ["**/*.java", "**/*.kt", "**/*.groovy", "**/*.scala"],
  marker: /^\/[/*]\s*(NOPMD|NOSONAR|CHECKSTYLE[:.]OFF|spotless:off|ktlint-disable)/,
  statement: /^(?:@?\w+ )*(@(?:file:)?Suppress(?:Warnings|FBWarnings|Lint)?\([^()]*\))/,
};

const TEST_PROPERTY = /^-D(?:skip|test=|it\.test=|groups=|excludedGroups=|(?:maven\.test|surefire|failsafe|junit)\.)/;
const BUILD_FOLDER = /^(.*)\/(?:target|build)\//;
/** `adds()`, and `each(int)` or `each{int}` before a row's number. */
const PARAMETER_TYPES = /(?<=^\w+)[({][\w ,.[\]]*[)}](?=$|\[)/;

/** A variable's options for the JVM, without the properties that skip or filter tests. */
export function withoutTestProperties(value: string | undefined): string[] {
  return optionsWithout(value, TEST_PROPERTY);
}

/** Notes the JUnit reports that there are. The result reads those written since, with each class traced to its file. */
export function watchClassReports(root: string, globs: string[]): () => RawRun[] {
  const written = watchFiles(() => reportsIn(root, globs));
  return () =>
    written().flatMap((path) => {
      const run = parseJunit(textOf(path));
      const findSource = sourceFinder(BUILD_FOLDER.exec(path)?.[1] ?? root);
      return run ? { ...run, tests: run.tests.map((test) => inSource(test, findSource)) } : [];
    });
}

function inSource({ file, titles, status }: RawTest, findSource: (name: string) => string): RawTest {
  const [outer = "", ...nested] = file.split("$");
  return {
    file: findSource(outer),
    titles: [...nested, ...titles.map((title) => title.replace(PARAMETER_TYPES, ""))],
    status,
  };
}

/** A class that is not where its name says keeps that name. */
function sourceFinder(module: string): (name: string) => string {
  const found = new Map<string, string>();
  return (name) => {
    const glob = posix.join("src/*/*", `${escapeGlob(name.replaceAll(".", "/"))}.{java,kt,groovy,scala}`);
    const source = found.get(name) ?? reportsIn(module, [glob])[0] ?? name;
    found.set(name, source);
    return source;
  };
}
