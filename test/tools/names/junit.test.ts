import { readdirSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { RUNNERS } from "../../../src/tools/index.ts";
import { openNameChannel } from "../../../src/tools/names/index.ts";
import { parseJunit } from "../../../src/tools/names/junit-xml.ts";
import { toReport } from "../../../src/tools/names/report.ts";
import { scratchFolder } from "../../support/project.ts";
import { namedProject } from "./support.ts";

const XML = `<?xml version="1.0"?><!-- <testcase name="comment"/> -->
<testsuites><testsuite name="all">
  <testcase classname="Words" name="a &lt; b" file="./spec/words.rb"/>
  <testcase classname="Words" name="bad"><failure message="1 > 2"><![CDATA[<testcase name="data"/>]]></failure></testcase>
  <testcase classname="Words" name='todo'><skipped/><failure/></testcase>
</testsuite></testsuites>`;
const TESTS = ["failed Words: bad", "skipped Words: todo", "passed spec/words.rb: Words > a < b"];
const FILES = { source: XML, "stale.xml": XML.replace("bad", "stale"), "out/.keep": "" };
const SETTINGS = { seed: 1, numRuns: 200 };

test.each([
  ["the command", "sed '' source > out/r.xml", {}],
  ["the expectation", "sed '' source > out/r.xml", { text: "`./check` → passes, see out/r.xml." }],
  ["a pattern", "sed '' source > out/TEST-a.xml", { text: "`mvn test` → `out/TEST-*.xml` has no failure" }],
  [
    "a script's arguments",
    "sed '' source > 'out/a b.xml'",
    { text: "npm test", route: { calls: [{ args: ["--out=a b.xml"], assigns: {}, folder: "out" }] } },
  ],
])("reads a JUnit file named in %s", (_, command, options) => {
  const run = namedProject([], FILES).run(command, options);
  expect([run.tests, run.isComplete]).toEqual([TESTS, true]);
});

test.each(["cat stale.xml", "echo '<coverage><testsuite/></coverage>' > c.xml", "mkdir d.xml"])(
  "`%s` gives no report",
  (command) => {
    expect(namedProject([], FILES).run(command).report).toBeNull();
  },
);

test("a new runner gets names by saying where its reports are", ({ onTestFinished }) => {
  const names = { reports: ["**/reports/TEST-*.xml"] };
  RUNNERS.push({
    name: "new",
    kind: "tests",
    isCalledBy: () => false,
    testFiles: [],
    loads: [],
    mixed: [],
    caches: [],
    names,
  });
  onTestFinished(() => void RUNNERS.pop());
  const repo = namedProject(["new"], { ...FILES, "a/reports/TEST-old.xml": XML.replace("bad", "stale") });
  const route = { calls: [{ args: [], assigns: {}, folder: "." }] };
  expect(repo.run("sed '' source > a/reports/TEST-new.xml", { route }).tests).toEqual(TESTS);
});

test("with no runner and no file, nothing is set up", () => {
  const [env, scratch] = [{ PATH: "/bin" }, scratchFolder()];
  const route = { calls: [], steps: [], scripts: [], programs: [] };
  const channel = openNameChannel({ route, runners: ["ruff"], text: "ruff", env, root: "/", cwd: "/", scratch });
  expect(channel.env).toBe(env);
  expect([channel.read({ pieces: () => [] }), readdirSync(scratch)]).toEqual([null, []]);
});

test("no truncated report is complete", () => {
  for (let length = 0; length < XML.length; length++)
    expect(parseJunit(XML.slice(0, length))?.isComplete).not.toBe(true);
});

test("any title survives escaping", () => {
  const property = fc.property(fc.string({ unit: "grapheme" }), (title) => {
    const escaped = title.replace(/[&<"]|[^ -~]/gu, (character) => `&#${character.codePointAt(0)};`);
    expect(parseJunit(`<testsuite><testcase name="${escaped}"/></testsuite>`)?.tests[0]?.titles).toEqual([title]);
  });
  fc.assert(property, SETTINGS);
});

test("numbering never merges two tests", () => {
  const root = scratchFolder();
  const property = fc.property(fc.array(fc.constantFrom("a", "a #2", "a #3", "a #2 #2")), (titles) => {
    const tests = titles.map((title) => ({ file: "f", titles: [title], status: "passed" }));
    expect(toReport([{ tests, unloaded: [], isComplete: true }], root).tests).toHaveLength(titles.length);
  });
  fc.assert(property, SETTINGS);
});
