import type { Verdict } from "../verdict/schema.ts";
import { plural } from "./text.ts";

type Facts = Pick<Verdict, "verdict" | "goals" | "criteria" | "findings">;

/** The verdict's cause in a sentence or two. */
export function summarise(facts: Facts): string {
  const { verdict, goals, criteria } = facts;
  if (verdict === null) return goals.length > 0 ? "the locks hold, and nothing claims to be done." : "";
  const passed = criteria.filter(({ result }) => result === "pass").length;
  const score = `${passed} of ${plural(criteria.length, "criterion", "criteria")} ${passed === 1 ? "passes" : "pass"}`;
  if (verdict === "done") return `${score}, and every lock holds.`;

  const wasRun = criteria.some(({ result, command }) => command !== null && result !== "not-run");
  return [...(wasRun && verdict !== "tampered" ? [`${score}.`] : []), ...causes(facts)].join(" ");
}

function causes({ verdict, criteria, findings }: Facts): string[] {
  const [first, ...others] = findings.filter((finding) => finding.verdict === verdict);
  if (first) {
    const place = first.path === null || (first.criterion !== null && first.line !== null) ? "" : `${first.path}: `;
    return [`${place}${first.message}`, ...(others.length > 0 ? [`(And ${others.length} more.)`] : [])];
  }
  const manual = criteria.filter(({ result }) => result === "manual").length;
  return verdict === "needs-human" ? [`${manual} ${manual === 1 ? "waits" : "wait"} for the owner's sign-off.`] : [];
}
