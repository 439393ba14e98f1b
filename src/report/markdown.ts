import type { GoalVerdict, Verdict, VerdictFinding, VerdictRuling } from "../policy/schema.ts";
import { cutList } from "../text.ts";
import { labelOf, remainderOf, withResult } from "./parts/criteria.ts";
import { evidenceBlocks, findingList } from "./parts/markdown-evidence.ts";
import { code, joinBlocks, list, prose, table, titled } from "./parts/markdown-text.ts";
import { describeBudget, findingsBeyondSummary, nextStep, OUTCOMES } from "./parts/outcome.ts";
import { isNotable, rulingsTable } from "./parts/rulings.ts";

/** GitHub drops a step summary above 1 MiB. */
const MAX_BYTES = 1_000_000;
const SHOWN_DECISIONS = 50;
/** These withhold nothing, and rest on the reviewer's reading all the same. */
const REVIEWED = ["amendment-approved", "verifier-changed"];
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
    ...titled("For the reviewer to decide", ...decisionBlocks(verdict)),
    ...titled(
      "Findings",
      findingList(
        findingsBeyondSummary(verdict, next).filter((one) => !isDecision(one)),
        next,
      ),
    ),
    ...verdict.goals.flatMap((goal) => goalBlocks(goal, verdict)),
    ...titled("Other edits to tests", rulingsTable(verdict.rulings.filter((ruling) => !isOpenToReview(ruling)))),
    ...titled("Audit", table(["Outcome", "Step", "Tried", "What happened"], steps)),
  ];
  return joinBlocks(blocks, MAX_BYTES);
}

function isDecision({ kind, verdict }: VerdictFinding): boolean {
  return verdict === "needs-human" || REVIEWED.includes(kind);
}

function isOpenToReview(ruling: VerdictRuling): boolean {
  return isNotable(ruling) && (ruling.ruling !== "weakened" || ruling.settled !== null);
}

function decisionBlocks(verdict: Verdict): string[] {
  const signOffs = withResult(verdict.criteria, "manual").map(
    (criterion) => `Check by hand: ${prose(remainderOf(criterion) || labelOf(criterion))}`,
  );
  return [
    findingList(findingsBeyondSummary(verdict, null).filter(isDecision), null, SHOWN_DECISIONS),
    list(cutList(signOffs, SHOWN_DECISIONS)),
    rulingsTable(verdict.rulings.filter(isOpenToReview)),
  ];
}

function goalBlocks(goal: GoalVerdict, { criteria }: Verdict): string[] {
  const facts = [
    code(goal.base?.slice(0, 12) ?? goal.path),
    goal.verdict && OUTCOMES[goal.verdict].title.toLowerCase(),
    !goal.base && `trust: ${goal.trust}`,
    goal.lockDigest && `lock ${code(goal.lockDigest)}`,
    goal.budget && describeBudget(goal.budget),
  ];
  return titled(
    prose(goal.title || goal.path, 100),
    facts.filter(Boolean).join(" · "),
    ...evidenceBlocks(criteria.filter((criterion) => criterion.goal === goal.path)),
  );
}
