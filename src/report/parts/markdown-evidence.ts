import type { CriterionVerdict, VerdictFinding } from "../../policy/schema.ts";
import { cutList, formatDuration, joinList } from "../../text.ts";
import { codeBlock } from "./code-spans.ts";
import {
  brokenClauses,
  contrast,
  describeFixed,
  failureLines,
  labelOf,
  remainderOf,
  resultOf,
  tally,
  withResult,
} from "./criteria.ts";
import { type FindingGroup, groupFindings } from "./finding-groups.ts";
import { code, folded, prose, table } from "./markdown-text.ts";
import { outputTail } from "./output.ts";

const LISTED_IN_FULL = 20;
const EXPLAINED_FAILURES = 5;
const RESULTS = { pass: "✅ pass", fail: "❌ fail", manual: "✋ manual", "not-run": "⚪ not run" } as const;
const SEVERITIES = { error: "❌", warning: "⚠️", info: "ℹ️" } as const;

/** A row per criterion, then the tests and output behind the first failures. A long table is folded. */
export function evidenceBlocks(criteria: readonly CriterionVerdict[]): string[] {
  const failing = withResult(criteria, "fail");
  const details = failing.slice(0, EXPLAINED_FAILURES).flatMap(failureBlocks);
  if (criteria.length <= LISTED_IN_FULL) return [criteriaTable(criteria), ...details];
  const open = [...failing, ...withResult(criteria, "manual"), ...withResult(criteria, "not-run")];
  const others = [...open.slice(LISTED_IN_FULL), ...withResult(criteria, "pass")];
  return [criteriaTable(open.slice(0, LISTED_IN_FULL)), folded(tally(others), criteriaTable(others)), ...details];
}

function criteriaTable(criteria: readonly CriterionVerdict[]): string {
  const rows = criteria.map((criterion) => [
    RESULTS[resultOf(criterion)],
    prose(labelOf(criterion)),
    prose(evidenceOf(criterion)),
    criterion.durationMs === null ? "" : formatDuration(criterion.durationMs),
  ]);
  return table(["Result", "Criterion", "Evidence", "Time"], rows);
}

function evidenceOf(criterion: CriterionVerdict): string {
  if (criterion.result === "not-run") return "";
  const observed = [...new Set(criterion.clauses.map((clause) => clause.observed))];
  const remainder = remainderOf(criterion);
  const { fixed } = criterion.tests;
  const parts = [
    ...(criterion.result === "fail" ? cutList(brokenClauses(criterion).map(contrast), 3) : [joinList(observed, 4)]),
    fixed.length > 0 && describeFixed(fixed),
    remainder !== "" && `for the owner: ${remainder}`,
    criterion.signedOff && "signed off by the owner",
  ];
  return parts.filter(Boolean).join("; ");
}

function failureBlocks(criterion: CriterionVerdict): string[] {
  const output = outputTail(criterion.output, 20);
  const lines = [...failureLines(criterion, 10), ...(output.length > 0 ? ["", ...output] : [])];
  return lines.length === 0 ? [] : [`❌ ${prose(labelOf(criterion))}\n\n${codeBlock(lines)}`];
}

/** A list per kind of finding, the weightiest first. A fix that the next step repeats is left to it. */
export function findingList(findings: readonly VerdictFinding[], next: string | null, limit = 10): string {
  return groupFindings(findings, limit)
    .flatMap((group) => groupItems(group, next))
    .join("\n");
}

function groupItems({ severity, entries, more, fix }: FindingGroup, next: string | null): string[] {
  function fixItems(remedy: string | null): string[] {
    return remedy === null || remedy === next ? [] : [`  - Fix: ${prose(remedy, remedy.length)}`];
  }
  const items = entries.flatMap((entry) => [
    `- ${SEVERITIES[severity]} ${prose(entry.message)}${entry.place === null ? "" : ` (${code(entry.place)})`}`,
    ...fixItems(entry.fix),
  ]);
  return [...items, ...(more === null ? [] : [`- ${prose(more)}`]), ...fixItems(fix)];
}
