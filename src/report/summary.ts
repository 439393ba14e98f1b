import type { Verdict } from "../policy/schema.ts";
import { joinList, plural } from "../text.ts";
import { isGuard, summariseGuard } from "./without-goal.ts";

type Facts = Pick<Verdict, "verdict" | "goals" | "criteria" | "findings">;

/** The verdict's cause in a sentence or two. */
export function summarise(facts: Facts): string {
  const { verdict, goals, criteria } = facts;
  if (isGuard(facts)) return summariseGuard(facts) ?? causes(facts).join(" ");
  if (verdict === null) return goals.length > 0 ? "the locks hold, and nothing claims to be done." : "";
  const passed = criteria.filter(({ result }) => result === "pass").length;
  const score = scoreOf(passed, criteria.length);
  if (verdict === "done") return `${score}, and every lock holds.`;

  const wasRun = criteria.some(({ result, command }) => command !== null && result !== "not-run");
  return [...(wasRun && verdict !== "tampered" ? [`${score}.`] : []), ...causes(facts)].join(" ");
}

function scoreOf(passed: number, total: number): string {
  if (total === 1) return `The criterion ${passed === 1 ? "passes" : "does not pass yet"}`;
  return `${passed} of ${plural(total, "criterion", "criteria")} ${passed === 1 ? "passes" : "pass"}`;
}

function causes({ verdict, criteria, findings }: Facts): string[] {
  const [first, ...others] = findings.filter((finding) => finding.verdict === verdict);
  const paths = [...new Set([first, ...others].flatMap((finding) => finding?.path ?? []))];
  if (verdict === "tampered") return [`The bar is not as it was frozen: ${joinList(paths, 3)}.`];
  if (first) {
    const place = first.path === null || first.line !== null ? "" : `${first.path}: `;
    return [`${place}${first.message}`, ...(others.length > 0 ? [`(And ${others.length} more.)`] : [])];
  }
  const manual = criteria.filter(({ result }) => result === "manual").length;
  const waiting = plural(manual, "criterion waits", "criteria wait");
  return verdict === "needs-human" ? [`${waiting} for the owner's sign-off.`] : [];
}
