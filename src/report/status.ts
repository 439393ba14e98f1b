import type { Ground } from "../policy/applying.ts";
import type { Cycle } from "../policy/loop.ts";
import { excerpt, formatBytes, formatCount, formatTime, groupBy, joinList, plural } from "../text.ts";
import { startCommand } from "./briefing.ts";
import { checklistLines, type Row } from "./parts/checklist.ts";
import { type Field, fieldLines, highlight, indent, joinParagraphs } from "./parts/layout.ts";
import { badge, describeBudget, goalHeading, nextLine, nextStep, OUTCOMES, summaryOf } from "./parts/outcome.ts";
import type { Style } from "./style.ts";
import type { GoalElsewhere, GoalStatus, HookStatus, Status } from "./views.ts";

const BARS = "▁▂▃▄▅▆▇█";
const CHARTED_CYCLES = 40;
/** The usual ground goes without saying. */
const GROUNDS: Record<Ground, string | null> = {
  "frozen-here": null,
  named: "GOALCHECK_GOAL names it",
  started: "it was taken up with `goalcheck start`",
  "named-branch": "its `Branch:` line names this branch",
  "lock-changed": "this branch changes its lock",
  claimed: "this branch ticks it off, or deletes it",
  "red-check-changed": "this branch changes a check that was red at the freeze",
};

/** Where each goal stands, and whether anything will ask. */
export function renderStatus(status: Status, style: Style): string {
  const { goals, hooks, copy, elsewhere } = status;
  return joinParagraphs([
    ...(goals.length === 0 ? [["No goal is frozen here."]] : goals.map((goal) => goalLines(goal, style))),
    elsewhere ? elsewhereLines(elsewhere, style) : [],
    hookLines(hooks, style),
    copyLines(copy, style),
    nextLine(nextFor(status), style),
  ]);
}

function goalLines(goal: GoalStatus, style: Style): string[] {
  const heading = goalHeading(goal, style);
  if (goal.state !== "open") return [`${heading}  ${goal.state === "done" ? "closed as done" : "abandoned"}`];
  const waiting = goal.amendments.filter(({ isApproved }) => !isApproved).length;
  const fields: Field[] = [
    ["Verdict", verdictLines(goal, style)],
    ["Applies", applyingLines(goal).map((line) => highlight(line, style))],
    ["Blocked", goal.blocked ? [style.yellow(excerpt(goal.blocked.reason, 600))] : []],
    ["Waiting", waiting > 0 ? [style.yellow(`${plural(waiting, "amendment")} for the owner to approve`)] : []],
    ["Budget", goal.cycles.length > 0 ? [describeBudget(goal.budget)] : []],
    ["Progress", chartLines(goal.cycles.slice(-CHARTED_CYCLES), style)],
    ["Frozen", [formatTime(goal.frozenAt)]],
  ];
  return [heading, ...indent(fieldLines(fields, style))];
}

function applyingLines({ applies, ground, branches, path }: GoalStatus): string[] {
  if (applies) return ground && GROUNDS[ground] ? [`yes: ${GROUNDS[ground]}`] : [];
  const line = branches.length > 0 ? `names only ${excerpt(joinList(branches, 4))}` : "names no branch";
  return [
    "no: hooks and the gate pass over it on this branch",
    `It was frozen in another clone, and ${line}.`,
    `Take it up with ${startCommand(path)}. If its work is finished, retire it with \`goalcheck close\`.`,
  ];
}

function elsewhereLines(goals: GoalElsewhere[], style: Style): string[] {
  const places = groupBy(goals, ({ worktree, branch }) =>
    worktree === null ? `branch ${branch}` : `${worktree} (${branch ?? "detached"})`,
  );
  const stateOf = ({ state, last }: GoalElsewhere): string => {
    if (state !== "open") return state === "done" ? "closed as done" : "abandoned";
    return last?.verdict ? `${badge(last.verdict, style)}  ${style.dim(formatTime(last.at))}` : "open";
  };
  const lines = [...places].flatMap(([place, own]) => [
    excerpt(place, 600),
    ...indent(own.map((goal) => `${goalHeading(goal, style)}  ${stateOf(goal)}`)),
  ]);
  return [style.bold("Other work trees and branches"), ...indent(lines.length > 0 ? lines : ["no goals"])];
}

function verdictLines({ last }: GoalStatus, style: Style): string[] {
  if (!last?.verdict.verdict) return ["none yet"];
  const name = last.verdict.verdict;
  if (!last.isStale) {
    return [`${badge(name, style)}  ${highlight(summaryOf(last.verdict), style)}`, style.dim(formatTime(last.at))];
  }
  return [
    `${style.bold(style.yellow("Stale"))}  The work or the lock has changed since the last check.`,
    style.dim(`was ${OUTCOMES[name].title.toLowerCase()}, ${formatTime(last.at)}`),
  ];
}

function chartLines(cycles: readonly Cycle[], style: Style): string[] {
  const last = cycles.at(-1);
  if (last === undefined) return [];
  const criteria = cycles.map(({ criteriaPassed, criteriaTotal }) => bar(criteriaPassed, criteriaTotal)).join("");
  const lines = [`${style.cyan(criteria)}  criteria passing: ${last.criteriaPassed} of ${last.criteriaTotal}`];
  if (last.testsPassed === null) return lines;
  const best = Math.max(...cycles.map(({ testsPassed }) => testsPassed ?? 0));
  const tests = cycles.map(({ testsPassed }) => (testsPassed === null ? " " : bar(testsPassed, best))).join("");
  return [...lines, `${style.cyan(tests)}  tests passing: ${formatCount(last.testsPassed)}`];
}

/** Rounded down, so that only the whole makes a full bar. */
function bar(value: number, whole: number): string {
  return BARS.charAt(whole > 0 ? Math.floor(Math.min(1, value / whole) * (BARS.length - 1)) : 0);
}

function hookLines(hooks: readonly HookStatus[], style: Style): string[] {
  const rows = hooks.map(
    ({ target, file, problem, guards }): Row => ({
      result: problem === null ? "pass" : "fail",
      label: excerpt(target),
      note: excerpt(file) + (guards ? ", with guard" : ""),
      details: problem === null ? [] : [highlight(excerpt(problem, 600), style)],
    }),
  );
  return [style.bold("Hooks"), ...(rows.length > 0 ? checklistLines(rows, style) : ["  none installed"])];
}

function copyLines(copy: Status["copy"], style: Style): string[] {
  if (!copy) return [];
  const use = `${formatBytes(copy.bytes)}, last used ${formatTime(copy.usedAt)}`;
  return [style.bold("Copy"), ...indent([use, style.dim(excerpt(copy.folder, 600))])];
}

function nextFor({ goals, hooks }: Status): string | null {
  if (goals.length === 0 && hooks.some(({ guards }) => guards))
    return "Run `goalcheck guard` to check the work as it stands.";
  if (goals.length === 0) return "Write a goal with `goalcheck init`, then run `goalcheck freeze`.";
  const open = goals.filter(({ state, applies }) => state === "open" && applies);
  const goal = open.find(({ last }) => last?.isStale !== false || last.verdict.verdict !== "done") ?? open[0];
  if (goal === undefined) return null;
  if (goal.last && !goal.last.isStale) return nextStep(goal.last.verdict);
  if (goal.last === null && hooks.length === 0) return "Run `goalcheck install` to wire the hooks.";
  return "Run `goalcheck verify` to judge the work as it stands.";
}
