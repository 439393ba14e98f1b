import type { RawRun, RawTest } from "./types.ts";

interface Tag {
  name: string;
  attributes: Record<string, string>;
  opens: boolean;
  closes: boolean;
}

const TAG_NAME = /<(\/?)([\w:.-]+)/y;
const ATTRIBUTE = /\s+([\w:.-]+)\s*=\s*(?:"([^"<]*)"|'([^'<]*)')/y;
const TAG_END = /\s*(\/?)>/y;
const ENTITY = /&(?:#x([0-9a-f]{1,6})|#(\d{1,7})|(lt|gt|amp|quot|apos));/gi;
const ENTITIES: Record<string, string> = { lt: "<", gt: ">", amp: "&", quot: '"', apos: "'" };
const OPAQUE_PARTS = [
  ["<![CDATA[", "]]>"],
  ["<!--", "-->"],
] as const;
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

function* tagsOf(xml: string): Generator<Tag> {
  let position = 0;
  const take = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = position;
    const match = pattern.exec(xml);
    if (match) position = pattern.lastIndex;
    return match;
  };
  for (position = xml.indexOf("<"); position >= 0; position = xml.indexOf("<", position)) {
    const opaque = OPAQUE_PARTS.find(([start]) => xml.startsWith(start, position));
    if (opaque) {
      position = xml.indexOf(opaque[1], position);
      if (position < 0) return;
      continue;
    }
    const [, slash, name] = take(TAG_NAME) ?? [];
    if (name === undefined) {
      position++;
      continue;
    }
    const attributes: Tag["attributes"] = {};
    for (let match = take(ATTRIBUTE); match; match = take(ATTRIBUTE)) {
      attributes[match[1] ?? ""] = decode(match[2] ?? match[3] ?? "");
    }
    const end = take(TAG_END);
    if (end) yield { name, attributes, opens: !slash, closes: Boolean(slash || end[1]) };
  }
}

export function decode(text: string): string {
  return text.replace(ENTITY, (entity, hex?: string, decimal?: string, name?: string) => {
    if (name) return ENTITIES[name] ?? entity;
    const code = hex ? Number.parseInt(hex, 16) : Number(decimal);
    return code <= 0x10ffff ? String.fromCodePoint(code) : entity;
  });
}
