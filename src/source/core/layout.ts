import type { Language } from "./language.ts";
import { isComment, type Syntax } from "./syntax.ts";

/** The code of a node without layout or comments, and without the nodes that are left out. */
export type CodeOf = (node: Syntax, leftOut?: (Syntax | undefined)[]) => string;

const CLOSERS = new Set([")", "]", "}", ">"]);

export function readLayout(root: Syntax, language: Language): CodeOf {
  const tokens: string[] = [];
  const ranges = new Map<Syntax, [number, number]>();

  const write = (node: Syntax): void => {
    const from = tokens.length;
    const pieces = language.spell(node) ?? (isComment(node) ? [] : node.children.length ? node.children : null);
    if (!pieces && node.text.trim()) tokens.push(node.text);
    const kept = pieces?.filter((piece) => typeof piece === "string" || !isComment(piece) || language.spell(piece));
    kept?.forEach((piece, index) => {
      if (typeof piece === "string") tokens.push(piece);
      else if (piece.type !== "," || !isClosing(kept[index + 1])) write(piece);
    });
    if (node.isNamed) ranges.set(node, [from, tokens.length]);
  };
  write(root);

  return (node, leftOut = []) => {
    const [from, to] = ranges.get(node) ?? [0, 0];
    const gaps = leftOut.flatMap((gap) => (gap && ranges.has(gap) ? [ranges.get(gap) ?? [0, 0]] : []));
    const pieces: string[][] = [];
    let next = from;
    for (const [start = 0, end = 0] of gaps.sort(([a = 0], [b = 0]) => a - b)) {
      if (start < from || end > to) continue;
      pieces.push(tokens.slice(next, start));
      next = Math.max(next, end);
    }
    return [...pieces, tokens.slice(next, to)].flat().join(" ");
  };
}

function isClosing(piece: string | Syntax | undefined): boolean {
  return piece === undefined || CLOSERS.has(typeof piece === "string" ? piece : piece.type);
}

/** A node's children without some punctuation. */
export function without(node: Syntax, ...types: string[]): Syntax[] {
  return node.children.filter((child) => !types.includes(child.type));
}
