import { createHash } from "node:crypto";
import { childrenOf, type Summary, type Term } from "./terms.ts";

/** Variables that are built from each other double in size at each step, so long texts and lists are folded. */
const MAX_TEXT = 600;
const MAX_LIST = 200;
const BLANK = /^(?:\[\]|""|0|false|null|nil|none|undefined)$/i;

const NONE: string[] = [];

export function summaryOf(term: Term): Summary {
  // A copy of a term carries its original's summary, which is not its own.
  if (term.summed?.term !== term) term.summed = { term, summary: summarize(term) };
  return term.summed.summary;
}

function summarize(term: Term): Summary {
  const inner = childrenOf(term).map(summaryOf);
  const text = term.kind === "literal" ? term.value : folded(textOf(term, inner));
  const own = term.kind === "literal" || (term.kind === "collection" && inner.length === 0) ? [text] : NONE;
  const named = term.kind === "member" || (term.kind === "name" && !term.isLocal) ? [term.name] : NONE;
  const values = term.kind === "pair" && term.key.kind === "name" ? inner.slice(1) : inner;
  const qualifies = term.kind === "member" && isDotted(term.object);
  const isData = ["literal", "collection", "pair", "operation"].includes(term.kind);
  const calls = qualifies ? named : joined(values, "calls", named);
  return {
    text,
    calls: calls.length > 1 ? [...new Set(calls)] : calls,
    literals: joined(inner, "literals", own),
    words: qualifies ? named : joined(inner, "words", own === NONE ? named : own),
    isConstant: isData && (inner.length > 0 || own.length > 0) && values.every(({ isConstant }) => isConstant),
    isComputed: term.kind === "call" || term.kind === "held" || inner.some(({ isComputed }) => isComputed),
    hasFunction: term.kind === "function" || inner.some(({ hasFunction }) => hasFunction),
  };
}

function joined(summaries: Summary[], list: "calls" | "literals" | "words", last: string[]): string[] {
  if (summaries.length === 0) return last;
  const all: string[] = [];
  for (const summary of summaries) for (const word of summary[list]) all.push(word);
  all.push(...last);
  return all.length > MAX_LIST ? [...new Set(all)] : all;
}

function textOf(term: Term, inner: Summary[]): string {
  const texts = inner.map(({ text }) => text);
  const [first = "", second = ""] = texts;
  switch (term.kind) {
    case "literal":
      return term.value;
    case "name":
      return term.name;
    case "member":
      return `${first}.${term.name}`;
    case "call":
      return `${first}(${texts.slice(1).join(", ")})`;
    case "collection":
      return `[${texts.join(", ")}]`;
    case "pair":
      return `${first}: ${second}`;
    case "held":
      // A counter or a list that starts empty is known only by its name.
      return BLANK.test(first) && !term.isRow ? term.name : first;
    case "operation":
      if (term.operator === "[]") return `${first}[${texts.slice(1).join(", ")}]`;
      if (term.operator.startsWith("#")) return `${texts.join(", ")}${term.operator}`;
      if (texts.length === 2 && !/\w/.test(term.operator)) return `(${first} ${term.operator} ${second})`;
      return `${term.operator}(${texts.join(", ")})`;
    default:
      return `${term.kind}(${texts.join(", ")})`;
  }
}

function isDotted(term: Term): boolean {
  return term.kind === "name" || (term.kind === "member" && isDotted(term.object));
}

function folded(text: string): string {
  if (text.length <= MAX_TEXT || (text.startsWith('"') && text.endsWith('"') && text.length < 20_000)) return text;
  return `${text.slice(0, MAX_TEXT / 2)}…${createHash("sha256").update(text).digest("hex").slice(0, 12)}`;
}

/** Every name and literal that is written in a term, qualifiers too. */
export function mentionsOf(term: Term, found = new Set<string>()): Set<string> {
  const word = wordOf(term);
  if (word !== undefined) found.add(word);
  for (const child of childrenOf(term)) mentionsOf(child, found);
  return found;
}

export function wordOf(term: Term): string | undefined {
  if (term.kind === "literal") return term.value;
  if (term.kind === "collection" && term.items.length === 0) return "[]";
  return "name" in term ? (term.name ?? undefined) : undefined;
}
