import type { Criterion } from "../goal/types.ts";
import type { Approval } from "../lock/schema.ts";
import type { Budget, VerdictRuling } from "../policy/schema.ts";
import { plain, plural } from "../text.ts";
import { placeOf } from "./parts/finding-groups.ts";
import { indent, joinParagraphs } from "./parts/layout.ts";
import { describeBudget } from "./parts/outcome.ts";
import { isNotable, rulingLines } from "./parts/rulings.ts";
import type { Style } from "./style.ts";
import type { Reviewable } from "./views.ts";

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

export function renderReview(items: Reviewable[], style: Style): string {
  const rows = items.map((item, index) => {
    const [first, ...rest] =
      "ruling" in item ? rulingLines(item, style) : [placeOf(item) ?? "", `  ${plain(item.message)}`];
    return [`  ${index + 1}. ${first}`, ...indent(rest, 3)];
  });
  const note = style.dim("An approval covers the change as it is shown here, and lapses when that is edited again.");
  return joinParagraphs([[style.bold("Changes that only you can judge")], ...rows, [note]]);
}

/** Shown after an amendment's diff, since the diff does not tell which edits turn red to green. */
export function renderProposedRulings(rulings: VerdictRuling[], style: Style): string {
  const lines = rulings.filter(isNotable).flatMap((ruling) => rulingLines({ ...ruling, settled: null }, style));
  return lines.length > 0 ? `\n${joinParagraphs([[style.bold("What these edits do"), ...indent(lines)]])}` : "";
}
