import { childrenOf, keyOf, lastName, stringOf, type Term } from "../core/terms.ts";
import type { Located } from "./types.ts";

/** A term in its place. */
export interface Spot {
  term: Term;
  parent: Spot | null;
  /** The innermost named function around it, or itself if it is one. */
  within: { name: string; term: Term } | null;
}

/** A file's terms in the order of the text, and what its names stand for. */
export interface Outline {
  spots: Spot[];
  /** The value of each name that is given one only once. */
  constants: Map<string, Term>;
  /** The names that are counted up or down from call to call, and not by a loop. */
  counters: Set<string>;
}

export function outlineOf(file: Term): Outline {
  const spots: Spot[] = [];
  const visit = (term: Term, parent: Spot | null): void => {
    const name = term.kind === "function" ? (term.name ?? nameGivenBy(parent)) : null;
    const spot = { term, parent, within: name ? { name, term } : (parent?.within ?? null) };
    spots.push(spot);
    for (const child of childrenOf(term)) visit(child, spot);
  };
  visit(file, null);

  const values = new Map<string, Term | null>();
  const counters = new Set<string>();
  for (const spot of spots) {
    if (spot.term.kind !== "bind") continue;
    const { target, value } = spot.term;
    const name = lastName(target);
    if (target.kind === "name") values.set(name, values.has(name) ? null : value);
    const isUpdate = value?.kind === "operation" && value.operands.some((part) => lastName(part) === name);
    if (isUpdate && !isInLoop(spot)) counters.add(name);
  }
  const constants = new Map([...values].flatMap(([name, value]) => (value ? [[name, value] as const] : [])));
  return { spots, constants, counters };
}

function isInLoop({ term, parent }: Spot): boolean {
  return term.kind === "loop" || (parent !== null && isInLoop(parent));
}

/** The variable, field or key that a value is stored under. */
export function nameGivenBy(parent: Spot | null): string | null {
  // Ruby hands a block over under a key that is no name.
  if (parent?.term.kind === "pair") return keyOf(parent.term)?.replace(/^&.*/, "") || null;
  if (parent?.term.kind === "test") return parent.term.role === "group" ? null : parent.term.title;
  return (parent?.term.kind === "bind" && lastName(parent.term.target)) || null;
}

export function placeOf({ term, within }: Spot, at = term.at): Located {
  return { line: at.line, owner: within?.name ?? null };
}

/** The term and all below it. */
export function termsIn(term: Term): Term[] {
  return [term, ...childrenOf(term).flatMap(termsIn)];
}

/** `process.env.CI` for `process.env["CI"]`, and `assert.ok` for `require("assert").ok`. Calls leave no trace. */
export function dotted(term: Term): string {
  if (term.kind === "name") return term.name.replaceAll("::", ".");
  if (term.kind === "member") return `${dotted(term.object)}.${term.name}`;
  if (term.kind === "call") {
    const isLoader = /^(?:require|__import__|import_module|import)$/.test(lastName(term));
    return (isLoader ? stringOf(term.args[0]) : undefined) ?? dotted(term.callee);
  }
  const [object, key] = term.kind === "operation" && term.operator === "[]" ? term.operands : [];
  return object ? `${dotted(object)}.${stringOf(key) ?? "*"}` : term.at.type === "meta_property" ? term.at.text : "";
}

/** What a function can give back. Where it has no `return`, its last step. */
export function resultsOf(body: Term): Term[] {
  const exitsIn = (term: Term): Term[] => {
    if (term.kind === "exit") return term.value ? [term.value] : [];
    return term.kind === "function" ? [] : childrenOf(term).flatMap(exitsIn);
  };
  const exits = exitsIn(body);
  return exits.length > 0 ? exits : stepsOf(body).slice(-1);
}

export function stepsOf(term: Term): Term[] {
  return term.kind === "block" ? term.steps.flatMap(stepsOf) : [term];
}
