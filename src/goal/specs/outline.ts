import { withoutMarks } from "../criteria/marks.ts";
import { readGoalLine } from "../lines/goal-line.ts";
import { LINES } from "../lines/index.ts";
import type { Block, Heading } from "../markdown/blocks.ts";
import type { Origin, Part } from "../part.ts";

export interface Placed {
  block: Exclude<Block, Heading>;
  /** The headings above it, the nearest last. */
  headings: Heading[];
}

/** In a spec only the plain spelling counts, since "**Setup**: …" there describes a phase. */
export const GOAL_LINE = new RegExp(`^(?:${LINES.map(([, { label }]) => label).join("|")}): `);

/** Each block under its headings, and apart from them what the goal lines say. */
export function outline(blocks: Block[], origin: Origin): { placed: Placed[]; goalLines: Part[] } {
  const placed: Placed[] = [];
  const goalLines: Part[] = [];
  let headings: Heading[] = [];
  for (const block of blocks) {
    if (block.kind === "heading") {
      headings = [...headings.filter(({ level }) => level < block.level), block];
      continue;
    }
    const isGoalLine = "box" in block && block.box === null && GOAL_LINE.test(block.text);
    const read = isGoalLine ? readGoalLine(block, origin) : null;
    if (read && read !== "unread") goalLines.push(read);
    else placed.push({ block, headings });
  }
  return { placed, goalLines };
}

/** The name under which the owner signs an entry off: the nearest heading that is no deeper than `level`. */
export function sectionOf(headings: Heading[], level: number, { file }: Origin): string {
  const heading = headings.findLast((each) => each.level <= level) ?? headings[0];
  return (heading && withoutMarks(heading.text)) || file;
}
