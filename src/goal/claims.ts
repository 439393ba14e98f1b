import { hasDoneMark } from "./criteria/marks.ts";
import { anyOf, exactly, pattern } from "./languages/index.ts";
import { allStatements, type Block, isStatement } from "./markdown/blocks.ts";
import { splitLabel, toName } from "./markdown/prose.ts";
import type { Whole } from "./part.ts";
import type { Section } from "./sections.ts";
import type { Claims } from "./types.ts";

const STATUS_LABEL = exactly("status");
const DONE = pattern(`^${anyOf("done")}(?! when| quando)`);
const HALTS: [Claims["halt"], RegExp][] = [
  ["BLOCKED", /^(?:blocked|stuck|bloquead[oa])\b|^阻塞/i],
  ["FAILED", /^(?:failed|falhou)\b|^失败/i],
  ["PAUSED", /^(?:paused|pausad[oa])\b|^暂停/i],
];

export function isDoneWord(status: string): boolean {
  return DONE.test(toName(status));
}

/** The value of the first `Status:` line or heading in these blocks. */
export function findStatus(blocks: Block[]): string | null {
  for (const block of blocks) {
    const labelled = block.kind === "heading" || isStatement(block) ? splitLabel(block.text) : null;
    if (labelled?.value && STATUS_LABEL.test(labelled.label)) return labelled.value;
  }
  return null;
}

/** The goal's own status stands at its head, as a heading or on a line of its own; any other is a task's or a log entry's. */
export function findGoalStatus(blocks: Block[], sections: Section[]): string | null {
  const head = sections.filter(({ headings, role }) => headings.length <= 1 && role === "other");
  const headings = blocks.filter((block) => block.kind === "heading" && block.level <= 2);
  const outer = sections.filter(({ headings, role }) => role !== "ignored" && headings.length <= 2);
  const paragraphs = outer.flatMap((section) => section.blocks).filter(({ kind }) => kind === "paragraph");
  const [first] = sections.find(({ headings }) => STATUS_LABEL.test(headings.at(-1) ?? ""))?.blocks ?? [];
  const headed = first && isStatement(first) ? (findStatus([first]) ?? first.text) : null;
  return findStatus([...head.flatMap((section) => section.blocks), ...headings, ...paragraphs]) ?? headed;
}

export function countBoxes(blocks: Block[]): { all: number; ticked: number; open: number } {
  const items = allStatements(blocks).filter(({ kind }) => kind === "item");
  const ticked = items.filter(({ box, text }) => box === "ticked" || hasDoneMark(text));
  return {
    all: items.filter(({ box }) => box !== null).length,
    ticked: ticked.length,
    open: items.filter(({ box, text }) => box === "open" && !hasDoneMark(text)).length,
  };
}

export function toClaims(sections: Section[], { status, ticks, openItems }: Whole): Claims {
  const blocks = sections.filter(({ role }) => role !== "ignored").flatMap((section) => section.blocks);
  const boxes = countBoxes(blocks);

  return {
    isDone: isDoneWord(status ?? "") || (boxes.all > 0 && boxes.open === 0 && openItems.length === 0),
    halt: HALTS.find(([, word]) => word.test(toName(status ?? "")))?.[0] ?? null,
    ticks: boxes.ticked + ticks,
    openItems,
  };
}
