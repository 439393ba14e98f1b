import type { Draft } from "../part.ts";
import type { Criterion, NearMiss } from "../types.ts";

const REASON = "Its task is cancelled or deferred, so it does not withhold done.";

/**
 * Lists the criteria of cancelled and deferred tasks, and keeps them as mere wording. A flag proves nothing, so one that
 * is set after the freeze releases none of the `frozen` criteria.
 */
export function setWithdrawnAside(
  all: (Draft & Criterion)[],
  frozen: Criterion[],
): { criteria: Criterion[]; wording: string[]; nearMisses: NearMiss[] } {
  const due = new Set(frozen.map(({ id }) => id));
  const aside = new Set(all.filter(({ id, isWithdrawn }) => isWithdrawn && !due.has(id)));
  return {
    criteria: all.filter((each) => !aside.has(each)).map(({ isWithdrawn: _, ...criterion }) => criterion),
    wording: [...aside].filter(({ isTransient }) => !isTransient).map(({ text }) => text),
    nearMisses: [...aside].map(({ file, line, text }) => ({ file, line, text, reason: REASON })),
  };
}
