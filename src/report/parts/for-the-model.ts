import { excerpt, fitBytes, formatCount } from "../../text.ts";

export const ROOM_FOR_MORE = 80;
export const WAYS_OUT = [
  "If you cannot finish honestly, there are two ways out:",
  '- A test or criterion is itself wrong: correct it, then run `goalcheck amend --reason "…"`. The owner decides.',
  '- You need something that only the owner can give: run `goalcheck block --reason "…"`, then stop.',
].join("\n");

/** A title, and as many items as fit. */
export function section(title: string, items: readonly string[], bytes: number): string {
  if (items.length === 0) return "";
  const shown = fitBytes(items, bytes - title.length - ROOM_FOR_MORE);
  const hidden = items.length - shown.length;
  return [title, ...shown, ...(hidden > 0 ? [`… and ${formatCount(hidden)} more, not shown here`] : [])].join("\n");
}

export function bullets(items: readonly string[]): string[] {
  return [...new Set(items)].map((item) => `- ${excerpt(item, 210)}`);
}
