import type { ProductWork } from "../facts.ts";

const TEXT = /^["/]/;
const WORD = /\p{L}{3,}/gu;

/** Whether a test names something that the work took out of the product: a function, an option, a message. */
export function namesRemovedCode(mentions: string[], { removed }: ProductWork): boolean {
  if (mentions.some((word) => removed.has(word))) return true;
  const messages = [...removed].filter((word) => TEXT.test(word));
  // A test matches a message by a part of it, or by a pattern.
  return mentions.some((mention) => {
    const words = TEXT.test(mention) ? (mention.match(WORD) ?? []) : [];
    return words.length > 1 && messages.some((message) => words.every((word) => message.includes(word)));
  });
}
