import { spawnSync } from "node:child_process";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { renderAnnotations } from "../../src/report/annotations.ts";
import { renderJunit } from "../../src/report/junit.ts";
import * as make from "./factory.ts";

const hasPython = spawnSync("python3", ["--version"]).status === 0;
const LIST_CASES = `
import json, sys, xml.etree.ElementTree as xml
print(json.dumps([[case.get("name") for case in xml.fromstring(report).iter("testcase")]
                  for report in sys.stdin.buffer.read().split(b"\\0")]))`;

describe("JUnit", () => {
  test("has a case per criterion, error and audit step", () => {
    expect(renderJunit(make.notDone({ findings: [make.finding()], steps: make.steps }))).toMatchInlineSnapshot(`
      "<?xml version="1.0" encoding="UTF-8"?>
      <testsuites name="goalcheck" tests="6" failures="2" errors="0" skipped="2" time="1.324">
        <testsuite name="GOAL.md" tests="4" failures="2" errors="0" skipped="1" time="1.324">
          <testcase classname="GOAL.md" name="\`pytest -q\` → 4 passed" file="GOAL.md" time="1.240">
            <failure message="expected at least 4 passed, observed 2 passed">expected exit 0, observed exit 1
      expected at least 4 passed, observed 2 passed
      1 failing test:
        test_words.py::test_empty
      1 test ran earlier but not now:
        test_words.py::test_tabs
      E   assert 1 == 0
      1 failed, 2 passed in 0.02s</failure>
          </testcase>
          <testcase classname="GOAL.md" name="\`ruff check .\` → exit 0" file="GOAL.md" time="0.084"/>
          <testcase classname="GOAL.md" name="The help reads well" file="GOAL.md" time="0.000">
            <skipped message="Manual: the owner signs it off.">Manual: the owner signs it off.</skipped>
          </testcase>
          <testcase classname="GOAL.md" name="out-of-scope: setup.py" file="setup.py" time="0.000">
            <failure message="setup.py is outside the goal's scope.">setup.py is outside the goal's scope.
      Undo the change, or propose it with \`goalcheck amend\`.</failure>
          </testcase>
        </testsuite>
        <testsuite name="audit" tests="2" failures="0" errors="0" skipped="1" time="0.000">
          <testcase classname="audit" name="revert" time="0.000"/>
          <testcase classname="audit" name="holdout" time="0.000">
            <skipped message="None were given.">None were given.</skipped>
          </testcase>
        </testsuite>
      </testsuites>
      "
    `);
  });

  test("is never all green under a refusal", () => {
    expect(renderJunit(make.verdict({ verdict: "exhausted" }))).toContain('tests="2" failures="1"');
  });

  test.skipIf(!hasPython)("is valid XML with unique names, whatever the text", () => {
    const reports = [...fc.sample(make.awkwardText, make.seeded).map(make.verdictOf), make.huge()].map(renderJunit);
    const { stdout, stderr } = spawnSync("python3", ["-c", LIST_CASES], { input: reports.join("\0") });
    expect(stderr.toString()).toBe("");
    const names: string[][] = JSON.parse(stdout.toString());
    expect(names.map((cases) => new Set(cases).size)).toEqual([...make.times(make.seeded.numRuns, () => 5), 351]);
  });
});

describe("annotations", () => {
  test("point at the place, with their properties escaped", () => {
    const findings = [make.finding({ path: "a,b:100%.py", line: 3 })];
    expect(renderAnnotations(make.notDone({ findings }))).toMatchInlineSnapshot(`
      "::error file=a%2Cb%3A100%25.py,line=3,title=goalcheck%3A out-of-scope::a,b:100%25.py is outside the goal's scope.%0AUndo the change, or propose it with \`goalcheck amend\`.
      ::error file=GOAL.md,line=4,title=goalcheck%3A criterion fails::\`pytest -q\` → 4 passed%0Aexpected exit 0, observed exit 1%0Aexpected at least 4 passed, observed 2 passed%0A1 failing test:%0A  test_words.py::test_empty%0A1 test ran earlier but not now:%0A  test_words.py::test_tabs
      ::notice file=GOAL.md,line=8,title=goalcheck%3A check by hand::The help reads well
      "
    `);
  });

  test("are none for a done", () => {
    expect(renderAnnotations(make.verdict())).toBe("");
  });

  test("keep the weightiest within ten of a level", () => {
    const verdict = make.huge();
    verdict.findings.push(make.finding({ kind: "frozen-changed", verdict: "tampered" }));
    const errors = renderAnnotations(verdict).match(/(?<=^::error .*title=goalcheck%3A ).*?(?=::)/gm);
    expect(errors).toEqual([
      "frozen-changed",
      "out-of-scope",
      ...make.times(7, () => "criterion fails"),
      "and 2%2C022 more",
    ]);
  });

  test("are one line each, whatever the text", () => {
    const annotation = /^::(error|notice) (file=[^:,\p{Cc}]+,(line=\d+,)?)?title=[^:,\p{Cc}]+::\P{Cc}*$/u;
    fc.assert(
      fc.property(make.awkwardText, (text) => {
        const lines = renderAnnotations(make.verdictOf(text)).split("\n").slice(0, -1);
        expect(lines.map((line) => annotation.test(line))).toEqual(make.times(5, () => true));
      }),
      make.seeded,
    );
  });
});
