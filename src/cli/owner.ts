import { createInterface } from "node:readline";
import type { Decisions, Owner } from "../app/approve.ts";
import { UserError } from "../errors.ts";
import {
  renderManualCriteria,
  renderProposedRulings,
  renderReview,
  renderStoppedLoop,
  toSignOffGroups,
} from "../report/approval.ts";
import { renderProposal } from "../report/proposal.ts";
import { styleFor } from "../report/style.ts";
import { plural } from "../text.ts";

/** The person at the terminal. A pipe is not one: `yes | goalcheck approve` must not work. */
export async function withOwner<T>(
  command: string,
  use: (owner: Owner & { confirms(question: string): Promise<boolean> }) => Promise<T>,
): Promise<T> {
  if (!process.stdin.isTTY) {
    throw new UserError(
      `\`goalcheck ${command}\` asks the owner, and stdin is not a terminal.`,
      "The owner runs it in a terminal of their own.",
    );
  }
  const reader = createInterface({ input: process.stdin, terminal: false });
  const lines = reader[Symbol.asyncIterator]();
  const style = styleFor(process.stdout);
  const show = (text: string): void => void process.stdout.write(`\n${text}`);
  async function ask(question: string): Promise<string> {
    show(`${style.bold(question)} `);
    const { value = "" } = await lines.next();
    return value.trim().toLowerCase();
  }
  async function choose<Item>(question: string, groups: Item[][]): Promise<Item[]> {
    const numbers = groups.some(({ length }) => length > 1)
      ? "sections such as 1 3-5, lines such as 2.1"
      : "numbers such as 1 3-5";
    for (;;) {
      const picked = pick(await ask(`${question} [a]ll, ${numbers}, or Enter for none:`), groups);
      if (picked) return picked;
    }
  }
  const confirms = async (question: string): Promise<boolean> => isYes(await ask(`${question} [y/N]`));

  try {
    return await use({
      confirms,
      accepts(items) {
        show(renderReview(items, style));
        return choose(
          "Which does the goal call for?",
          items.map((item) => [item]),
        );
      },
      async decideOn(proposal, rulings) {
        show(renderProposal(proposal, style) + renderProposedRulings(rulings, style));
        const answer = await ask("Approve this change? [y]es, [r]eject it, or Enter for later:");
        return isYes(answer) ? "approve" : ["r", "reject"].includes(answer) ? "reject" : "later";
      },
      signOff(criteria) {
        const groups = toSignOffGroups(criteria);
        show(renderManualCriteria(groups, style));
        return choose("Which hold?", groups);
      },
      renews(budget, blockedFor) {
        show(renderStoppedLoop(budget, blockedFor, style));
        return confirms("Let the work go on, with a new budget?");
      },
    });
  } finally {
    reader.close();
  }
}

export function describeDecisions({ wasAsked, amendments, accepted, signedOff, isRenewed }: Decisions): string {
  const made = [
    amendments === "approve" && "The amendment is approved.",
    amendments === "reject" && "The amendment is rejected, so the goal stands as it did before.",
    accepted > 0 && `Approved: ${plural(accepted, "change")}.`,
    signedOff > 0 && `Signed off: ${plural(signedOff, "criterion", "criteria")}.`,
    isRenewed && "The budget is renewed.",
  ].filter(Boolean);
  if (made.length > 0) return `\n${made.join(" ")} Commit the lock, then run \`goalcheck verify\`.\n`;
  return wasAsked ? "\nNothing was approved.\n" : "Nothing waits for your approval.\n";
}

function isYes(answer: string): boolean {
  return answer === "y" || answer === "yes";
}

/** A number picks a whole group, and "2.3" one item of it. Null for an answer that is not understood. */
function pick<Item>(answer: string, groups: Item[][]): Item[] | null {
  if (isYes(answer) || answer === "a" || answer === "all") return groups.flat();
  if (["", "n", "no", "none"].includes(answer)) return [];
  const picked = answer.split(/[\s,]+/).map((part) => {
    const [, first, last = first, place] = /^(\d+)(?:-(\d+)|\.(\d+))?$/.exec(part) ?? [];
    const [from, to] = [Number(first), Number(last)];
    const items = from >= 1 && to <= groups.length ? groups.slice(from - 1, to).flat() : [];
    return place === undefined ? items : items.filter((_, index) => index + 1 === Number(place));
  });
  const chosen = new Set(picked.flat());
  return picked.every(({ length }) => length > 0) ? groups.flat().filter((item) => chosen.has(item)) : null;
}
