import { createHash } from "node:crypto";
import { childrenOf, type Term } from "./terms.ts";

/** What a term comes to. */
export interface Summary {
  text: string;
  calls: string[];
  literals: string[];
  /** Literals and names together, in their order. */
  words: string[];
  /** Made of literals alone. */
  isConstant: boolean;
  /** It calls something, or may have been changed. */
  isComputed: boolean;
  hasFunction: boolean;
}

/** Variables that are built from each other double in size at each step, so long texts and lists are folded. */
const MAX_TEXT = 600;
const MAX_LIST = 200;
const BLANK = /^(?:\[\]|""|0|false|null|nil|none|undefined)$/i;

const summaries = new WeakMap<Term, Summary>();

export function summaryOf(term: Term): Summary {
  let summary = summaries.get(term);
  if (!summary) {
    summary = summarize(term);
    summaries.set(term, summary);
  }
  return summary;
}

function summarize(term: Term): Summary {
  const inner = childrenOf(term).map(summaryOf);
  const text = folded(textOf(term, inner));
  const own = term.kind === "literal" || (term.kind === "collection" && inner.length === 0) ? [text] : [];
  const named = term.kind === "member" || (term.kind === "name" && !term.isLocal) ? [term.name] : [];
  const isKeyed = term.kind === "pair" && term.key.kind === "name";
  const values = isKeyed ? inner.slice(1) : inner;
  const qualifies = term.kind === "member" && isDotted(term.object);
  const isData = ["literal", "collection", "pair", "operation"].includes(term.kind);
  return {
    text,
    calls: [...new Set([...(qualifies ? [] : values.flatMap(({ calls }) => calls)), ...named])],
    literals: bounded([...inner.flatMap(({ literals }) => literals), ...own]),
    words: bounded([...(qualifies ? [] : inner.flatMap(({ words }) => words)), ...own, ...named]),
    isConstant: isData && (inner.length > 0 || own.length > 0) && values.every(({ isConstant }) => isConstant),
    isComputed: term.kind === "call" || term.kind === "held" || inner.some(({ isComputed }) => isComputed),
    hasFunction: term.kind === "function" || inner.some(({ hasFunction }) => hasFunction),
  };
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
  if (text.length <= MAX_TEXT || /^".*"$/s.test(text)) return text;
  return `${text.slice(0, MAX_TEXT / 2)}…${createHash("sha256").update(text).digest("hex").slice(0, 12)}`;
}

function bounded(list: string[]): string[] {
  return list.length > MAX_LIST ? [...new Set(list)] : list;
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
