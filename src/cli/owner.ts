import { createInterface } from "node:readline";
import type { Decisions, Owner } from "../app/approve.ts";
import { UserError } from "../errors.ts";
import { renderManualCriteria, renderProposedRulings, renderReview, renderStoppedLoop } from "../report/approval.ts";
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
  async function choose<Item>(question: string, items: Item[]): Promise<Item[]> {
    for (;;) {
      const picked = pick(await ask(`${question} [a]ll, numbers such as 1 3-5, or Enter for none:`), items);
      if (picked) return picked;
    }
  }
  const confirms = async (question: string): Promise<boolean> => isYes(await ask(`${question} [y/N]`));

  try {
    return await use({
      confirms,
      accepts(items) {
        show(renderReview(items, style));
        return choose("Which does the goal call for?", items);
      },
      async decideOn(proposal, rulings) {
        show(renderProposal(proposal, style) + renderProposedRulings(rulings, style));
        const answer = await ask("Approve this change? [y]es, [r]eject it, or Enter for later:");
        return isYes(answer) ? "approve" : ["r", "reject"].includes(answer) ? "reject" : "later";
      },
      signOff(criteria) {
        show(renderManualCriteria(criteria, style));
        return choose("Which hold?", criteria);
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

/** Null for an answer that is not understood. */
function pick<Item>(answer: string, items: Item[]): Item[] | null {
  if (isYes(answer) || answer === "a" || answer === "all") return items;
  if (["", "n", "no", "none"].includes(answer)) return [];
  const ranges = answer.split(/[\s,]+/).map((part) => /^(\d+)(?:-(\d+))?$/.exec(part));
  const bounds = ranges.map((range) => ({ from: Number(range?.[1]), to: Number(range?.[2] ?? range?.[1]) }));
  if (!bounds.every(({ from, to }) => from >= 1 && from <= to && to <= items.length)) return null;
  return items.filter((_, index) => bounds.some(({ from, to }) => index + 1 >= from && index + 1 <= to));
}
