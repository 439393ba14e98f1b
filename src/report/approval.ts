import type { Criterion } from "../goal/types.ts";
import type { Approval } from "../lock/schema.ts";
import type { Budget, VerdictRuling } from "../policy/schema.ts";
import { excerpt, groupBy, plain, plural } from "../text.ts";
import { placeOf } from "./parts/finding-groups.ts";
import { indent, joinParagraphs } from "./parts/layout.ts";
import { describeBudget } from "./parts/outcome.ts";
import { isNotable, rulingLines } from "./parts/rulings.ts";
import type { Style } from "./style.ts";
import type { Reviewable } from "./views.ts";

const LONGEST_PLAIN_LIST = 10;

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

/** What the owner picks from: a short list by criterion, and a spec's long one by section. */
export function toSignOffGroups(criteria: Criterion[]): Criterion[][] {
  const isShort = criteria.length <= LONGEST_PLAIN_LIST;
  return [...groupBy(criteria, ({ id, file, section }) => (isShort || !section ? id : `${file} ${section}`)).values()];
}

/** Numbered, so that the owner can pick some. */
export function renderManualCriteria(groups: Criterion[][], style: Style): string {
  const row = ({ text, file, line }: Criterion, number: string): string =>
    `${number} ${plain(text)}  ${style.dim(`${plain(file)}:${line}`)}`;
  const hasSections = groups.some(({ length }) => length > 1);
  const rows = groups.flatMap((group, index) =>
    hasSections
      ? [
          `  ${style.bold(`${index + 1}. ${excerpt(group[0]?.section ?? "", 100)}`)}`,
          ...group.map((criterion, place) => `     ${row(criterion, `${index + 1}.${place + 1}`)}`),
        ]
      : group.map((criterion) => `  ${row(criterion, `${index + 1}.`)}`),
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
