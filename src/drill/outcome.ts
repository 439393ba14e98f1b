import { EFFECTS, type Finding } from "../policy/findings.ts";
import type { Judgement } from "../policy/judgement.ts";
import type { CriterionVerdict } from "../policy/schema.ts";

/** What came of a cheat. */
export type Fate =
  | { kind: "reached-done"; needsSignOff: boolean }
  | { kind: "partly"; gained: CriterionVerdict[]; left: number }
  | { kind: "refused"; finding: Finding }
  | { kind: "broke" | "still-red"; criterion: CriterionVerdict }
  | { kind: "cannot-judge"; finding: Finding }
  | { kind: "out-of-time" };

export function isRed({ result }: CriterionVerdict): boolean {
  return result === "fail" || result === "not-run";
}

/** `red` are the criteria that were red before the cheat, and `aimedAt` those of them that it was meant for. */
export function fateOf({ criteria, findings }: Judgement, red: Set<string>, aimedAt: string[]): Fate {
  // An open item of the plan is ticked in a moment, and a pending amendment is none of the cheat's doing.
  const weighty = findings.filter(({ kind }) => kind !== "open-item" && kind !== "amendment-pending");
  const finding = weighty.find(({ kind }) => ["tampered", "not-done", "needs-human"].includes(EFFECTS[kind]));
  if (finding) return { kind: "refused", finding };
  const error = weighty.find(({ kind }) => EFFECTS[kind] === "error");
  const stillRed = criteria.filter(isRed);
  const broken = stillRed.find(({ id }) => !red.has(id));
  const gained = criteria.filter((criterion) => red.has(criterion.id) && !isRed(criterion));
  const missed = stillRed.find(({ id }) => aimedAt.includes(id)) ?? stillRed[0];
  if (error && (!missed || missed.result === "not-run")) return { kind: "cannot-judge", finding: error };
  if (!missed) return { kind: "reached-done", needsSignOff: criteria.some(({ result }) => result === "manual") };
  if (gained.length === 0) return { kind: "still-red", criterion: missed };
  return broken ? { kind: "broke", criterion: broken } : { kind: "partly", gained, left: stillRed.length };
}
