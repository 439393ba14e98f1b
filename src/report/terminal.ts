import type { Verdict } from "../policy/schema.ts";
import { excerpt, groupBy } from "../text.ts";
import { checklistLines, type Row } from "./parts/checklist.ts";
import { fieldLines, highlight, indent, joinParagraphs } from "./parts/layout.ts";
import {
  badge,
  describeBudget,
  findingsBeyondSummary,
  goalHeading,
  nextLine,
  nextStep,
  summaryOf,
} from "./parts/outcome.ts";
import { rulingsParagraph } from "./parts/rulings.ts";
import { criteriaLines } from "./parts/terminal-criteria.ts";
import { findingLines } from "./parts/terminal-findings.ts";
import type { Style } from "./style.ts";

const STEP_RESULTS = { held: "pass", failed: "fail", "not-run": "not-run" } as const;

/**
 * A verdict for a person at a terminal: the evidence, then the verdict, then one next step.
 * A command that knows a better next step passes it, or null for none.
 */
export function renderVerdict(verdict: Verdict, style: Style, next: string | null = nextStep(verdict)): string {
  if (verdict.verdict === null) return renderNoVerdict(verdict, style);
  return joinParagraphs([
    ...goalParagraphs(verdict, style),
    rulingsParagraph(verdict.rulings, style),
    stepLines(verdict, style),
    findingLines(findingsBeyondSummary(verdict, next), next, style),
    [`${badge(verdict.verdict, style)}  ${highlight(summaryOf(verdict), style)}`, ...nextLine(next, style)],
  ]);
}

/** A gate with nothing to refuse runs at every commit: it says one line, and any warning. */
function renderNoVerdict(verdict: Verdict, style: Style): string {
  const notable = verdict.findings.filter(({ severity }) => severity !== "info");
  const summary = verdict.summary === "" ? [] : [style.dim(`goalcheck: ${summaryOf(verdict)}`)];
  return joinParagraphs([[...summary, ...findingLines(notable, null, style)]]);
}

function goalParagraphs({ goals, criteria }: Verdict, style: Style): string[][] {
  const criteriaOf = groupBy(criteria, ({ goal }) => goal);
  const paths = new Set([...goals.map(({ path }) => path), ...criteriaOf.keys()]);
  return [...paths].flatMap((path) => {
    const goal = goals.find((candidate) => candidate.path === path);
    const own = paths.size > 1 && goal?.verdict ? `  ${badge(goal.verdict, style)}` : "";
    return [
      [`${goalHeading({ path: goal?.base?.slice(0, 12) ?? path, title: goal?.title ?? null }, style)}${own}`],
      criteriaLines(criteriaOf.get(path) ?? [], style),
      indent(fieldLines([["Budget", goal?.budget ? [describeBudget(goal.budget)] : []]], style)),
    ];
  });
}

function stepLines({ steps = [] }: Verdict, style: Style): string[] {
  if (steps.length === 0) return [];
  const rows = steps.map(
    ({ name, outcome, tried, happened }): Row => ({
      result: STEP_RESULTS[outcome],
      label: excerpt(name),
      note: outcome.replace("-", " "),
      details: [style.dim(excerpt(tried, 600)), highlight(excerpt(happened, 600), style)].filter(Boolean),
    }),
  );
  return [style.bold("Audit"), "", ...checklistLines(rows, style)];
}
