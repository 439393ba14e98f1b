import { type Tag, tagsOf } from "../xml.ts";
import type { RawRun, RawTest } from "./types.ts";

const NOT_RUN = ["notrun", "disabled", "skipped"];

/** Null for XML of another kind, such as a coverage report. */
export function parseJunit(xml: string): RawRun | null {
  const tests: RawTest[] = [];
  const suites: string[] = [];
  let test: RawTest | undefined;
  let depth = 0;
  let isJunit = false;
  for (const { name, attributes, opens, closes } of tagsOf(xml)) {
    isJunit ||= name === "testsuites" || name === "testsuite";
    if (!isJunit) return null;
    depth += Number(opens) - Number(closes);
    if (name === "testsuite" && opens) suites.push(attributes.name ?? "");
    if (name === "testsuite" && closes) suites.pop();
    if (name === "testcase" && opens) test = toTest(attributes, suites);
    if (test && name === "skipped") test.status = "skipped";
    // A todo that fails has both elements, with "skipped" first.
    if (test?.status === "passed" && (name === "failure" || name === "error")) test.status = "failed";
    if (test && name === "testcase" && closes) {
      tests.push(test);
      test = undefined;
    }
  }
  return isJunit ? { tests, unloaded: [], isComplete: depth === 0 } : null;
}

function toTest({ file, classname, name = "", status = "" }: Tag["attributes"], suites: string[]): RawTest {
  const place = file || classname || suites[0] || "junit";
  const parents = suites.length > 1 ? suites.slice(1) : [file ? classname : undefined];
  return {
    file: place.replace(/^\.\//, ""),
    titles: [...parents.filter((title): title is string => Boolean(title) && title !== place), name],
    status: NOT_RUN.includes(status) ? "skipped" : "passed",
  };
}
