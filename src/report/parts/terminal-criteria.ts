import type { CriterionVerdict } from "../../policy/schema.ts";
import { cutList, excerpt, formatCount, formatDuration, joinList, plural } from "../../text.ts";
import type { Style } from "../style.ts";
import { checklistLines, criterionRow, type Row } from "./checklist.ts";
import {
  brokenClauses,
  type Clause,
  chiefComplaint,
  countCriteria,
  describeFixed,
  type Result,
  remainderOf,
  troubledTests,
  withResult,
} from "./criteria.ts";
import { columnWidth, indent, pad } from "./layout.ts";
import { outputTail } from "./output.ts";

const LISTED_IN_FULL = 20;
const EXPLAINED_FAILURES = 4;
const SHOWN_PER_RESULT = 6;
const SHOWN_TESTS = 5;
const OUTPUT_LINES = 12;

/** A line per criterion in the goal's order. A long goal is folded by result, the failures nearest the verdict. */
export function criteriaLines(criteria: readonly CriterionVerdict[], style: Style): string[] {
  const failing = withResult(criteria, "fail");
  // Among many failures, one explained is a place to start; more would bury the list.
  const explained = failing.length <= EXPLAINED_FAILURES ? failing : failing.slice(0, 1);
  function toRow(criterion: CriterionVerdict): Row {
    const remainder = remainderOf(criterion);
    return criterionRow(criterion, [
      ...(explained.includes(criterion) ? explain(criterion, explained, style) : mention(criterion, style)),
      ...(remainder === "" ? [] : [`${style.yellow("for the owner:")} ${remainder}`]),
    ]);
  }
  function someOf(result: Result, words: string): Row[] {
    const all = withResult(criteria, result);
    if (all.length <= SHOWN_PER_RESULT + 1) return all.map(toRow);
    const label = `and ${formatCount(all.length - SHOWN_PER_RESULT)} more ${words}`;
    return [...all.slice(0, SHOWN_PER_RESULT).map(toRow), { result, label, note: "", details: [] }];
  }
  if (criteria.length <= LISTED_IN_FULL) return checklistLines(criteria.map(toRow), style);
  const open = [...someOf("manual", "for the owner"), ...someOf("fail", "that fail")];
  return checklistLines([...foldPassing(criteria, style), ...foldNotRun(criteria), ...open], style);
}

function foldPassing(criteria: readonly CriterionVerdict[], style: Style): Row[] {
  const passing = withResult(criteria, "pass");
  if (passing.length === 0) return [];
  const fixed = new Set(passing.flatMap(({ tests }) => tests.fixed));
  return [
    {
      result: "pass",
      label: plural(passing.length, "criterion passes", "criteria pass"),
      note: formatDuration(passing.reduce((total, { durationMs }) => total + (durationMs ?? 0), 0)),
      details: fixedLines([...fixed], style),
    },
  ];
}

function foldNotRun(criteria: readonly CriterionVerdict[]): Row[] {
  const { length } = withResult(criteria, "not-run");
  return length === 0 ? [] : [{ result: "not-run", label: countCriteria(length), note: "not run", details: [] }];
}

function mention(criterion: CriterionVerdict, style: Style): string[] {
  if (criterion.result !== "fail") return fixedLines(criterion.tests.fixed, style);
  const complaint = chiefComplaint(criterion);
  return complaint === null ? [] : [complaint];
}

function fixedLines(fixed: readonly string[], style: Style): string[] {
  if (fixed.length === 0) return [];
  const names = cutList(fixed, 2).map((name) => excerpt(name, 160));
  const oneLine = `${describeFixed(fixed)}: ${excerpt(joinList(fixed, 2))}`;
  return (oneLine.length <= 74 ? [oneLine] : [describeFixed(fixed), ...indent(names)]).map(style.dim);
}

function explain(criterion: CriterionVerdict, explained: readonly CriterionVerdict[], style: Style): string[] {
  const clauses = clauseLines(brokenClauses(criterion), style);
  // Criteria that share a command share its run, which is shown once.
  const first = explained.find(({ command, output }) => command === criterion.command && output === criterion.output);
  if (first !== criterion) return clauses;
  return [
    ...clauses,
    ...troubledTests(criterion, SHOWN_TESTS).flatMap(({ title, names }) => [style.dim(title), ...indent(names)]),
    ...fixedLines(criterion.tests.fixed, style),
    ...outputTail(criterion.output, OUTPUT_LINES).map((line) => `${style.dim("│")} ${line}`),
    ...(criterion.log === null ? [] : [style.dim(`whole output in ${excerpt(criterion.log)}`)]),
  ];
}

function clauseLines(clauses: readonly Clause[], style: Style): string[] {
  const expected = clauses.map((clause) => excerpt(clause.expected, 160));
  const width = columnWidth(expected, 44);
  const lines = clauses.map(
    ({ observed }, index) =>
      `${style.dim("expected")} ${pad(expected[index] ?? "", width)}  ${style.dim("observed")} ${style.red(excerpt(observed, 160))}`,
  );
  return cutList(lines, 8);
}
