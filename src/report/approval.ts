import type { Criterion } from "../goal/types.ts";
import type { Approval } from "../lock/schema.ts";
import type { Budget } from "../policy/schema.ts";
import { plain, plural } from "../text.ts";
import { describeBudget } from "./parts/outcome.ts";
import type { Style } from "./style.ts";

export function describeApproval(approval: Approval): string {
  switch (approval.kind) {
    case "amendments":
      return approval.count === 1 ? "the first amendment" : `the amendments up to number ${approval.count}`;
    case "manual":
      return plural(approval.criteria.length, "manual criterion", "manual criteria");
    case "rulings":
      return plural(approval.ids.length, "ruling");
    case "budget":
      return "a new budget";
  }
}

/** Numbered, so that the owner can pick some. */
export function renderManualCriteria(criteria: Criterion[], style: Style): string {
  const rows = criteria.map(
    ({ text, file, line }, index) => `  ${index + 1}. ${plain(text)}  ${style.dim(`${plain(file)}:${line}`)}`,
  );
  const note = style.dim("A sign-off holds for the work as it stands now, and lapses when that changes.");
  return `${[style.bold("Criteria that only you can judge"), "", ...rows, "", note].join("\n")}\n`;
}

export function renderStoppedLoop(budget: Budget, blockedFor: string | null, style: Style): string {
  const cause = blockedFor === null ? [] : [`  The worker gave up: ${plain(blockedFor)}`];
  return `${[style.bold("The loop has stopped"), "", ...cause, `  Used: ${describeBudget(budget)}`].join("\n")}\n`;
}
