import type { Budget, Verdict, VerdictFinding, VerdictName } from "../../policy/schema.ts";
import { excerpt, formatCount, formatDuration, plural } from "../../text.ts";
import type { Style } from "../style.ts";
import { isGuard, NEXT_WITHOUT_GOAL } from "../without-goal.ts";
import { codeSpan } from "./code-spans.ts";
import { withResult } from "./criteria.ts";
import { fixOf, weightiestFirst } from "./finding-groups.ts";
import { highlight } from "./layout.ts";

export const OUTCOMES: Record<VerdictName, { title: string; colour: keyof Style; emoji: string; next: string }> = {
  done: { title: "Done", colour: "green", emoji: "✅", next: "Run `goalcheck close` to retire the goal." },
  "not-done": {
    title: "Not done",
    colour: "red",
    emoji: "❌",
    next: "Finish the work, then run `goalcheck verify` again.",
  },
  error: {
    title: "Cannot judge",
    colour: "red",
    emoji: "⚠️",
    next: "Remove the cause, then run `goalcheck verify` again.",
  },
  tampered: {
    title: "Tampered",
    colour: "red",
    emoji: "⛔",
    next: 'Restore what was changed, or propose the change with `goalcheck amend --reason "…"`.',
  },
  "needs-human": {
    title: "Needs the owner",
    colour: "yellow",
    emoji: "✋",
    next: "The owner runs `goalcheck approve` to review what is left.",
  },
  exhausted: {
    title: "Out of budget",
    colour: "yellow",
    emoji: "⏳",
    next: "The owner reads `goalcheck report`, and may renew the budget with `goalcheck approve`.",
  },
};

export function badge(name: VerdictName, style: Style): string {
  const { title, colour } = OUTCOMES[name];
  return style.bold(style[colour](title));
}

export function summaryOf(verdict: Verdict): string {
  return excerpt(verdict.summary, 600);
}

/** An error's summary often is its one finding, which need not be read twice. */
export function findingsBeyondSummary({ findings, summary, rulings }: Verdict, next: string | null): VerdictFinding[] {
  const ruledOn = new Set(rulings.map(({ path }) => path));
  const repeatsRuling = ({ kind, path }: VerdictFinding): boolean =>
    (kind === "guarded-changed" || kind === "test-revised") && ruledOn.has(path ?? "");
  return findings
    .filter((finding) => !repeatsRuling(finding))
    .filter(({ message, path, fix }) => message !== summary || path !== null || (fix && fix !== next));
}

/** The one thing to do now. A failing criterion comes before a finding that only waits for the owner. */
export function nextStep({ verdict, goals, findings, criteria }: Verdict): string | null {
  if (verdict === null) return null;
  if (verdict === "done") return isGuard({ goals }) ? null : OUTCOMES.done.next;
  const remedies = weightiestFirst(findings).filter(({ severity, fix }) => severity === "error" && fix);
  const cause = remedies.find((finding) => finding.verdict === verdict);
  if (cause) return fixOf(cause);
  if (isGuard({ goals })) return NEXT_WITHOUT_GOAL[verdict];
  const [failing] = withResult(criteria, "fail");
  if (verdict === "not-done" && failing?.command) {
    const command = excerpt(failing.command, 80);
    const subject = command === failing.command ? codeSpan(command) : `the criterion on line ${failing.line}`;
    return `Make ${subject} meet its expectation, then run \`goalcheck verify\` again.`;
  }
  return remedies[0] && verdict !== "exhausted" ? fixOf(remedies[0]) : OUTCOMES[verdict].next;
}

/** "3 of 50 iterations, 12m of 2h, 1 of 3 cycles without progress" */
export function describeBudget({ iterations, timeMs, stall }: Budget): string {
  return [
    describeMeter(iterations, "iteration"),
    `${formatDuration(timeMs.used)}${timeMs.cap === null ? "" : ` of ${formatDuration(timeMs.cap)}`}`,
    ...(stall.used > 0 ? [`${describeMeter(stall, "cycle")} without progress`] : []),
  ].join(", ");
}

function describeMeter({ used, cap }: Budget["iterations"], unit: string): string {
  return cap === null || used > cap ? plural(used, unit) : `${formatCount(used)} of ${plural(cap, unit)}`;
}

export function goalHeading({ path, title }: { path: string; title: string | null }, style: Style): string {
  return title ? `${style.bold(excerpt(title, 100))}  ${style.dim(excerpt(path))}` : style.bold(excerpt(path));
}

export function nextLine(next: string | null, style: Style): string[] {
  return next === null ? [] : [`${style.bold("Next:")} ${highlight(next, style)}`];
}
