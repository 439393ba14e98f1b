import { descendants, field, parts, type Syntax } from "../core/syntax.ts";
import { readOutline } from "../outline.ts";
import type { Span } from "../types.ts";

export interface Edit extends Span {
  text: string;
}

export function treeOf(path: string, text: string): Syntax {
  return readOutline(path, text).root;
}

export function replacing({ start, end }: Span, text: string): Edit {
  return { start, end, text };
}

export function inserting(offset: number, text: string): Edit {
  return { start: offset, end: offset, text };
}

/** Of two edits that overlap, the one that starts first or is listed first is made. */
export function applyEdits(text: string, edits: Edit[]): string {
  let result = "";
  let next = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
    if (edit.start < next) continue;
    result += text.slice(next, edit.start) + edit.text;
    next = edit.end;
  }
  return result + text.slice(next);
}

export function isName(node: Syntax): boolean {
  return node.children.length === 0 && /identifier|^constant$/.test(node.type);
}

export function namesIn(node: Syntax): string[] {
  return descendants(node).flatMap((part) => (isName(part) ? [part.text] : []));
}

/** What a declaration, an entry or a test is called. */
export function labelOf(node: Syntax): string | undefined {
  const inner = field(node, "definition") ?? field(node, "declaration");
  if (inner) return labelOf(inner);
  if (node.type === "shorthand_property_identifier") return node.text;
  const title = titleAmong(parts(field(node, "arguments")));
  const key =
    field(node, "name") ??
    field(node, "key") ??
    (/field_definition/.test(node.type) ? field(node, "property") : undefined);
  const target = /^assignment(?:_expression)?$/.test(node.type) ? field(node, "left") : undefined;
  return (title ?? key ?? target)?.text.replace(/^["'`]|["'`]$/g, "");
}

/** The title of a call that declares a test: its first argument, or the `name` beside an `fn`. */
function titleAmong([first, ...rest]: Syntax[]): Syntax | undefined {
  if (first?.type !== "object") return first && /string/.test(first.type) && rest.length > 0 ? first : undefined;
  const entry = (key: string): Syntax | undefined => parts(first).find((part) => labelOf(part) === key);
  return entry("fn") && field(entry("name"), "value");
}

/** The labels from the top of the file down to a node. They tell the same place in two versions of a file. */
export function placeOf(node: Syntax | null): string[] {
  if (!node) return [];
  const label = field(node, "definition") || field(node, "declaration") ? undefined : labelOf(node);
  return label === undefined ? placeOf(node.parent) : [...placeOf(node.parent), label];
}

/** Pairs the nodes of two versions that have the same place. Several in one place are paired in order. */
export function pairByPlace(before: Syntax[], after: Syntax[]): [Syntax, Syntax][] {
  const waiting = new Map<string, Syntax[]>();
  const keyOf = (node: Syntax): string => [node.type, ...placeOf(node)].join("\n");
  for (const node of after) waiting.set(keyOf(node), [...(waiting.get(keyOf(node)) ?? []), node]);
  return before.flatMap((node): [Syntax, Syntax][] => {
    const partner = waiting.get(keyOf(node))?.shift();
    return partner ? [[node, partner]] : [];
  });
}

/** Adds entries at the end of an object literal. */
export function appendingTo(object: Syntax, entries: string[]): Edit {
  const last = parts(object).at(-1);
  return inserting(last?.end ?? object.start + 1, `${last ? ", " : ""}${entries.join(", ")}`);
}
