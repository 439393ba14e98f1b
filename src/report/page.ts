import type { Cycle } from "../policy/loop.ts";
import type { VerdictFinding } from "../policy/schema.ts";
import { cutList, formatCount, formatDuration, formatTime, plural } from "../text.ts";
import { labelOf, remainderOf, withResult } from "./parts/criteria.ts";
import { evidenceBlocks, findingList } from "./parts/markdown-evidence.ts";
import { code, folded, joinBlocks, list, prose, table, titled } from "./parts/markdown-text.ts";
import { describeBudget, nextStep, OUTCOMES } from "./parts/outcome.ts";
import { rulingsTable } from "./parts/rulings.ts";
import type { GoalStatus, Status } from "./views.ts";

/** GitHub takes 65,536 characters in the body of a pull request. */
const MAX_BYTES = 64_000;
const SHOWN_CYCLES = 10;
const TEST_EDITS = new Set(["guarded-changed", "judge-weakened", "test-revised"]);

/** The page for the morning after: for each goal, what the owner must do, then the evidence and the history. */
export function renderPage({ goals }: Status): string {
  if (goals.length === 0) return "No goal is frozen here. Write one with `goalcheck init`, then `goalcheck freeze`.\n";
  return joinBlocks(openFirst(goals).flatMap(goalBlocks), MAX_BYTES);
}

function openFirst(goals: readonly GoalStatus[]): GoalStatus[] {
  return goals.toSorted((a, b) => Number(b.state === "open") - Number(a.state === "open"));
}

function goalBlocks(goal: GoalStatus): string[] {
  const { findings = [], criteria = [], rulings = [] } = goal.last?.verdict ?? {};
  const next = nextFor(goal);
  const isUnruledEdit = (finding: VerdictFinding): boolean =>
    isTestEdit(finding) && !rulings.some(({ path }) => path === finding.path);
  const otherFindings = findings.filter((finding) => !isTestEdit(finding));
  return [
    `## ${headline(goal)}: ${prose(goal.title || goal.path, 100)}`,
    standing(goal),
    factLine(goal),
    ...titled("Needed from you", goal.state === "open" ? list(ownerTasks(goal, next)) : ""),
    ...titled("Evidence", ...evidenceBlocks(criteria)),
    ...titled("Edited tests", rulingsTable(rulings), findingList(findings.filter(isUnruledEdit), next, 25)),
    ...titled("Findings", findingList(otherFindings, next)),
    ...titled("Amendments and approvals", list(decisions(goal))),
    ...titled("Cycles", ...cycleTables(goal.cycles)),
  ];
}

function isTestEdit({ kind }: VerdictFinding): boolean {
  return TEST_EDITS.has(kind);
}

function headline({ state, last }: GoalStatus): string {
  if (state === "abandoned") return "⚪ Abandoned";
  if (state === "done") return "✅ Closed as done";
  if (!last?.verdict.verdict) return "⚪ Not verified";
  const { emoji, title } = OUTCOMES[last.verdict.verdict];
  return last.isStale ? `⚪ Stale (was ${title.toLowerCase()})` : `${emoji} ${title}`;
}

function standing({ last }: GoalStatus): string {
  if (last === null) return "No verdict is on record.";
  const stale = last.isStale ? " **The work or the lock has changed since, so this verdict is stale.**" : "";
  return `${prose(last.verdict.summary)} Checked ${formatTime(last.at)}.${stale}`.trim();
}

function factLine({ path, frozenAt, budget, cycles }: GoalStatus): string {
  const used = cycles.length > 0 ? [`used ${describeBudget(budget)}`] : [];
  return [code(path), `frozen ${formatTime(frozenAt)}`, ...used].join(" · ");
}

function nextFor({ state, last }: GoalStatus): string | null {
  if (state !== "open") return null;
  return last === null || last.isStale
    ? "Run `goalcheck verify` to judge the work as it stands."
    : nextStep(last.verdict);
}

function ownerTasks({ blocked, amendments, last }: GoalStatus, next: string | null): string[] {
  const manual = withResult(last?.verdict.criteria ?? [], "manual").map((criterion) => {
    const remainder = remainderOf(criterion);
    return `Sign off: ${prose(remainder === "" ? labelOf(criterion) : `${remainder} (in ${labelOf(criterion)})`)}`;
  });
  const proposed = amendments.filter(({ isApproved }) => !isApproved);
  return [
    ...(blocked ? [`Unblock the worker, who says: ${prose(blocked.reason, 2000)}`] : []),
    ...cutList(
      proposed.map(({ reason }) => `Decide on the amendment: ${prose(reason)}`),
      5,
    ),
    ...cutList(manual, 15),
    ...(next === null ? [] : [`**Next:** ${prose(next, next.length)}`]),
  ];
}

function decisions({ amendments, approvals }: GoalStatus): string[] {
  const events = [
    ...amendments.map(({ at, reason, paths, isApproved }) => {
      const where = paths.length > 0 ? ` (${pathList(paths, paths.length)})` : "";
      return { at, text: `amendment, ${isApproved ? "approved" : "**not approved**"}: ${prose(reason)}${where}` };
    }),
    ...approvals.map(({ at, by, subject }) => ({ at, text: `${prose(by, 100)} approved ${prose(subject)}` })),
  ];
  const newestFirst = events.sort((a, b) => Date.parse(b.at) - Date.parse(a.at));
  return cutList(
    newestFirst.map(({ at, text }) => `${formatTime(at)}: ${text}`),
    20,
  );
}

function cycleTables(cycles: readonly Cycle[]): string[] {
  const head = ["Cycle", "Ended", "Took", "Check", "Verdict", "Criteria", "Tests passed", "Changed"];
  const rows = cycles.map((cycle, index) => [String(index + 1), ...cycleCells(cycle, cycles[index - 1])]);
  const earlier = rows.slice(0, -SHOWN_CYCLES);
  return [
    folded(plural(earlier.length, "earlier cycle"), table(head, earlier)),
    table(head, rows.slice(-SHOWN_CYCLES)),
  ];
}

function cycleCells(cycle: Cycle, previous: Cycle | undefined): string[] {
  const tookMs = previous ? Date.parse(cycle.at) - Date.parse(previous.at) : Number.NaN;
  const isStalled = !cycle.madeProgress && cycle.verdict !== "done";
  return [
    formatTime(cycle.at),
    tookMs >= 0 ? formatDuration(tookMs) : "",
    formatDuration(cycle.checkMs),
    `${OUTCOMES[cycle.verdict].title.toLowerCase()}${isStalled ? ", no progress" : ""}`,
    `${cycle.criteriaPassed} of ${cycle.criteriaTotal}`,
    cycle.testsPassed === null ? "" : formatCount(cycle.testsPassed),
    cycle.changedCount === 0 ? "nothing" : pathList(cycle.changed, cycle.changedCount),
  ];
}

function pathList(paths: readonly string[], total: number): string {
  const shown = paths.slice(0, 4).map(code);
  return `${shown.join(", ")}${total > shown.length ? ` and ${formatCount(total - shown.length)} more` : ""}`;
}
