import type { CriterionVerdict, Verdict, VerdictFinding } from "../policy/schema.ts";
import { excerpt, groupBy, plain } from "../text.ts";
import { chiefComplaint, failureLines, labelOf, resultOf } from "./parts/criteria.ts";
import { byKind, describeRest, placeOf } from "./parts/finding-groups.ts";
import { outputTail } from "./parts/output.ts";

const CASES_PER_KIND = 200;
const XML_SPECIAL = /[&<>"]/g;
const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

interface Case {
  suite: string;
  name: string;
  file?: string | null;
  ms?: number | null;
  /** Null for a case that passed. */
  problem: { element: "failure" | "skipped"; message: string; lines: string[] } | null;
}

/** A verdict as a JUnit report: a case per criterion, error finding and audit step. */
export function renderJunit(verdict: Verdict): string {
  const errors = verdict.findings.filter(({ severity }) => severity === "error");
  const found = [
    ...verdict.criteria.map(criterionCase),
    ...byKind(errors).flatMap(findingCases),
    ...stepCases(verdict),
  ];
  const cases = withUniqueNames([...found, ...verdictCases(verdict, found)]);
  const suites = [...groupBy(cases, ({ suite }) => suite)].flatMap(([name, members]) => [
    `  <testsuite${attributes({ name, ...totals(members) })}>`,
    ...members.map(caseElement),
    "  </testsuite>",
  ]);
  const root = `<testsuites${attributes({ name: "goalcheck", ...totals(cases) })}>`;
  return ['<?xml version="1.0" encoding="UTF-8"?>', root, ...suites, "</testsuites>", ""].join("\n");
}

function criterionCase(criterion: CriterionVerdict): Case {
  const { goal: suite, file, durationMs: ms } = criterion;
  return { suite, name: labelOf(criterion), file, ms, problem: problemOf(criterion) };
}

function problemOf(criterion: CriterionVerdict): Case["problem"] {
  const result = resultOf(criterion);
  if (result === "pass") return null;
  if (result !== "fail") return skipped(result === "manual" ? "Manual: the owner signs it off." : "Not run.");
  const message = chiefComplaint(criterion) ?? "The criterion fails.";
  return { element: "failure", message, lines: [...failureLines(criterion, 50), ...outputTail(criterion.output, 40)] };
}

function findingCases(findings: [VerdictFinding, ...VerdictFinding[]]): Case[] {
  const cases = findings.slice(0, CASES_PER_KIND).map((finding) => ({
    suite: finding.goal ?? "goalcheck",
    name: [finding.kind, placeOf(finding)].filter(Boolean).join(": "),
    file: finding.path,
    problem: failure(finding.message, finding.fix),
  }));
  const rest = describeRest(findings.slice(CASES_PER_KIND));
  const [{ goal, kind }] = findings;
  return rest === null ? cases : [...cases, { suite: goal ?? "goalcheck", name: kind, problem: failure(rest) }];
}

function stepCases({ steps = [] }: Verdict): Case[] {
  return steps.map(({ name, outcome, tried, happened }) => {
    const problems = { held: null, failed: failure(happened, tried), "not-run": skipped(happened) };
    return { suite: "audit", name, problem: problems[outcome] };
  });
}

/** A report must not be all green, or empty, under a verdict that is not done. */
function verdictCases({ verdict, summary }: Verdict, cases: readonly Case[]): Case[] {
  if (verdict === null || verdict === "done" || countOf(cases, "failure") > 0) return [];
  const problem = verdict === "needs-human" ? skipped(summary) : failure(summary);
  return [{ suite: "goalcheck", name: `verdict: ${verdict}`, problem }];
}

function failure(message: string, more: string | null = null): Case["problem"] {
  return { element: "failure", message, lines: more ? [message, more] : [message] };
}

function skipped(message: string): Case["problem"] {
  return { element: "skipped", message, lines: [message] };
}

/** Of cases with one name, GitLab keeps only the first. */
function withUniqueNames(cases: readonly Case[]): Case[] {
  const uses = new Map<string, number>();
  return cases.map((item) => {
    const base = excerpt(item.name);
    let name = base;
    let count = uses.get(base) ?? 1;
    while (uses.has(name)) name = `${base} (${++count})`;
    uses.set(name, 1).set(base, count);
    return { ...item, name };
  });
}

function totals(cases: readonly Case[]): Record<string, string> {
  return {
    tests: String(cases.length),
    failures: String(countOf(cases, "failure")),
    errors: "0",
    skipped: String(countOf(cases, "skipped")),
    time: seconds(cases.reduce((total, { ms }) => total + (ms ?? 0), 0)),
  };
}

function countOf(cases: readonly Case[], element: string): number {
  return cases.filter(({ problem }) => problem?.element === element).length;
}

function seconds(ms: number): string {
  return (ms / 1000).toFixed(3);
}

function caseElement({ suite, name, file, ms, problem }: Case): string {
  const start = `    <testcase${attributes({ classname: suite, name, ...(file ? { file } : {}), time: seconds(ms ?? 0) })}`;
  if (problem === null) return `${start}/>`;
  const { element, message, lines } = problem;
  const body = `<${element}${attributes({ message })}>${lines.map(escapeXml).join("\n")}</${element}>`;
  return `${start}>\n      ${body}\n    </testcase>`;
}

function attributes(values: Record<string, string>): string {
  return Object.entries(values)
    .map(([name, value]) => ` ${name}="${escapeXml(value)}"`)
    .join("");
}

/** `plain` spells out every character that XML 1.0 forbids. */
function escapeXml(text: string): string {
  return plain(text).replace(XML_SPECIAL, (character) => ENTITIES[character] ?? character);
}
