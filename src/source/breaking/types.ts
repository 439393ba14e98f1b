import type { Edit } from "../../text.ts";
import type { Syntax } from "../core/syntax.ts";

/**
 * How a function is made wrong. "blank" does nothing and gives nothing, zero or empty. "odd" does nothing and gives
 * something, so that a test which expects nothing notices. "untrue" does its work, and says false in place of true.
 * "throws" is no wrong result, and only shows that the function is reached.
 */
export type Way = "blank" | "odd" | "untrue" | "throws";

/** The edits for each way. One is left out where no such result can be written down. */
export type Breaks = Partial<Record<Way, Edit[]>>;

/** How to break a node, if it is a function with a body. The result compiles wherever the original does. */
export type Breaker = (node: Syntax, path: string) => Breaks | undefined;

export function insertion(at: number, text: string): Edit {
  return { start: at, end: at, text };
}

/** What a function runs itself, without the insides of the functions that it holds. */
export function ownNodes(node: Syntax, isFunction: (node: Syntax) => boolean): Syntax[] {
  return node.children.flatMap((child) => (isFunction(child) ? [] : [child, ...ownNodes(child, isFunction)]));
}
