import type { Edit } from "../../text.ts";
import { lowerFile } from "../core/lower.ts";
import { parse } from "../core/parser.ts";
import { summaryOf } from "../core/summary.ts";
import { descendants, parts, type Syntax } from "../core/syntax.ts";
import { lastName, type Term } from "../core/terms.ts";
import { languageOf } from "../languages/index.ts";
import { termsIn } from "../product/spots.ts";
import type { Source, Span } from "../types.ts";
import type { Phrases } from "./phrases.ts";

/** A file that is about to be rewritten. */
export interface Draft {
  text: string;
  root: Syntax;
  file: Term;
  phrases: Phrases;
}

export function draftOf({ path, text }: Pick<Source, "path" | "text">): Draft | null {
  const known = languageOf(path);
  if (!known) return null;
  const { root } = parse(known.grammar, text);
  return { text, root, file: lowerFile(root, known.language), phrases: known.language.phrases };
}

/** Finds the value that is written at a span. The tree cannot, since it holds a macro's arguments as mere tokens. */
export function valueFinder({ file }: Draft): (span: Span | null) => Term | undefined {
  const values = termsIn(file).filter(({ kind }) => /^(?:literal|name|member|call|collection|operation)$/.test(kind));
  const bySpan = new Map(values.reverse().map((term) => [`${term.at.start} ${term.at.end}`, term]));
  return (span) => bySpan.get(`${span?.start} ${span?.end}`);
}

/** Made of literals alone, but for the names of types, as in `Some(3)`. */
export function isData(term: Term): boolean {
  return term.kind === "call" ? /^[A-Z]/.test(lastName(term)) && term.args.every(isData) : summaryOf(term).isConstant;
}

export function isWithin(inner: Span, outer: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

/** The smallest node that holds a span. */
export function nodeAt(root: Syntax, span: Span): Syntax {
  const child = root.children.find((one) => one.isNamed && isWithin(span, one));
  return child ? nodeAt(child, span) : root;
}

export function insertion(at: number, text: string): Edit {
  return { start: at, end: at, text };
}

/** Makes statements the first of a function, or of the function that a test is declared with. */
export function atStartOf(node: Syntax, statements: string[], { text, phrases }: Draft): Edit[] {
  const bodies = descendants(node).filter(({ field }) => field === "body");
  const isCall = node.type.startsWith("call") && !phrases.hasLineBlocks;
  // A table of cases may hold functions too, and comes before the test's own.
  const body = isCall ? bodies.find((one) => one.parent?.parent?.parent === node) : bodies[0];
  if (!body) return [];
  if (phrases.hasLineBlocks) {
    const { start } = parts(body)[0] ?? body;
    const lead = text.slice(text.lastIndexOf("\n", start - 1) + 1, start);
    return /\S/.test(lead) ? [] : [insertion(start, `${statements.join("\n")}\n`.replaceAll("\n", `\n${lead}`))];
  }
  if (body.text.startsWith("{")) return [insertion(body.start + 1, ` ${statements.join(" ")}`)];
  const opening = `{ ${statements.join(" ")} return `;
  // C# keeps the arrow in the body, and the semicolon outside it.
  if (body.text.startsWith("=>"))
    return [{ start: body.start, end: node.end, text: `${opening}${body.text.slice(2)}; }` }];
  return [insertion(body.start, opening), insertion(body.end, "; }")];
}
