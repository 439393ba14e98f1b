import type { GoalVerdict, Verdict } from "../policy/schema.ts";
import { evidenceBlocks, findingList } from "./parts/markdown-evidence.ts";
import { code, joinBlocks, prose, table, titled } from "./parts/markdown-text.ts";
import { describeBudget, findingsBeyondSummary, nextStep, OUTCOMES } from "./parts/outcome.ts";

/** GitHub drops a step summary above 1 MiB. */
const MAX_BYTES = 1_000_000;
const STEP_OUTCOMES = { held: "✅ held", failed: "❌ failed", "not-run": "⚪ not run" } as const;

/** A verdict as the summary of a GitHub job. */
export function renderMarkdown(verdict: Verdict): string {
  const outcome = verdict.verdict === null ? null : OUTCOMES[verdict.verdict];
  const next = verdict.verdict === "done" ? null : nextStep(verdict);
  const steps = (verdict.steps ?? []).map(({ name, outcome, tried, happened }) => [
    STEP_OUTCOMES[outcome],
    ...[name, tried, happened].map((text) => prose(text)),
  ]);
  const blocks = [
    outcome ? `## ${outcome.emoji} goalcheck: ${outcome.title.toLowerCase()}` : "## goalcheck",
    prose(verdict.summary),
    next === null ? "" : `**Next:** ${prose(next, next.length)}`,
    ...titled("Findings", findingList(findingsBeyondSummary(verdict, next), next)),
    ...verdict.goals.flatMap((goal) => goalBlocks(goal, verdict)),
    ...titled("Audit", table(["Outcome", "Step", "Tried", "What happened"], steps)),
  ];
  return joinBlocks(blocks, MAX_BYTES);
}

function goalBlocks(goal: GoalVerdict, { criteria }: Verdict): string[] {
  const facts = [
    code(goal.path),
    goal.verdict && OUTCOMES[goal.verdict].title.toLowerCase(),
    `trust: ${goal.trust}`,
    goal.lockDigest && `lock ${code(goal.lockDigest)}`,
    goal.budget && describeBudget(goal.budget),
  ];
  return titled(
    prose(goal.title || goal.path, 100),
    facts.filter(Boolean).join(" · "),
    ...evidenceBlocks(criteria.filter((criterion) => criterion.goal === goal.path)),
  );
}
