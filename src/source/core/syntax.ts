import type { Span } from "../types.ts";

/** A node of a syntax tree, copied out of the parser so that the parser's memory can be freed at once. */
export interface Syntax extends Span {
  type: string;
  /** What it is to its parent: `name`, `body`, `condition`. */
  field: string | null;
  /** False for punctuation and keywords. */
  isNamed: boolean;
  line: number;
  text: string;
  parent: Syntax | null;
  children: Syntax[];
}

type Maybe = Syntax | null | undefined;

export function field(node: Maybe, name: string): Syntax | undefined {
  return node?.children.find((child) => child.field === name);
}

export function fields(node: Maybe, name: string): Syntax[] {
  return node?.children.filter((child) => child.field === name && child.isNamed) ?? [];
}

export function childOfType(node: Maybe, ...types: string[]): Syntax | undefined {
  return node?.children.find((child) => types.includes(child.type));
}

export function isComment(node: Syntax): boolean {
  return node.type.endsWith("comment") || node.type === "line_continuation";
}

/** The children that are neither punctuation, keywords nor comments. */
export function parts(node: Maybe): Syntax[] {
  return node?.children.filter((child) => child.isNamed && !isComment(child)) ?? [];
}

export function ancestor(node: Syntax, matches: (node: Syntax) => boolean): Syntax | undefined {
  for (let above = node.parent; above; above = above.parent) if (matches(above)) return above;
  return undefined;
}

/** The node and all below it, in the order of the text. */
export function descendants(root: Syntax): Syntax[] {
  const found: Syntax[] = [];
  const visit = (node: Syntax): void => {
    found.push(node);
    node.children.forEach(visit);
  };
  visit(root);
  return found;
}
