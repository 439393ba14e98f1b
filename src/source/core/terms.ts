import type { TestCase } from "../types.ts";
import type { Syntax } from "./syntax.ts";

/** The few forms that every language is reduced to. The core runs them on paper to find tests and assertions. */
export type Term = { at: Syntax; summed?: { term: Term; summary: Summary } } & (
  | { kind: "literal"; value: string }
  /** `self` is the object that a method runs on. A local name says nothing about what is tested. */
  | { kind: "name"; name: string; isLocal?: boolean }
  | { kind: "member"; object: Term; name: string }
  | { kind: "call"; callee: Term; args: Term[] }
  /** A list, map or record. As the target of a `bind`, a pattern. */
  | { kind: "collection"; items: Term[] }
  /** An entry of a map or record, or a named argument. */
  | { kind: "pair"; key: Term; value: Term }
  /**
   * Anything else that has parts. The core knows `!`, `&&`, `||`, `==`, `!=`, `<`, `<=`, `>`, `>=`, `is` (identity),
   * `in`, `instanceof`, `typeof`, `fails` (is an error), `[]`, `?` (condition, then, else), `...` (spread) and
   * `&` with one operand (a variable that others may now write).
   */
  | { kind: "operation"; operator: string; operands: Term[] }
  | ({ kind: "function"; name: string | null; params: Term[]; body: Term } & Traits)
  /** Made by the core: a value that may have changed since the variable got it. */
  | { kind: "held"; name: string; value: Term; isRow: boolean }
  | { kind: "block"; steps: Term[]; isBreakable?: boolean }
  | { kind: "bind"; target: Term; value: Term | null; declares: "block" | "function" | null }
  | { kind: "if"; condition: Term; yes: Term; no: Term | null }
  | { kind: "loop"; key: Term | null; target: Term | null; source: Term; body: Term }
  | { kind: "try"; body: Term; handlers: Handler[] }
  | { kind: "exit"; from: "function" | "loop"; value: Term | null }
  | { kind: "throw"; value: Term | null }
  | ({ kind: "test" } & Declared)
);

interface Traits {
  isMethod?: boolean;
  /** It may be the code under test, or wrapped by it: calls to it are not followed. */
  isOpaque?: boolean;
  /** To a test, its name stands for what it returns. */
  isFixture?: boolean;
}

export type TermOf<Kind extends Term["kind"]> = Extract<Term, { kind: Kind }>;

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

export interface Handler {
  target: Term | null;
  body: Term;
  /** It would catch a failed assertion. */
  catchesAll: boolean;
}

/** A test, a group of tests, or a hook that runs around them. */
export interface Declared {
  role: "test" | "group" | "hook";
  /** Null for a group that only passes its marks on, such as a file. */
  title: string | null;
  titleAt?: Syntax | undefined;
  /** A function. */
  body: Term | null;
  state: TestCase["state"];
  isFocused?: boolean;
  /** It is skipped if one of these is true. */
  skipIf?: Term[];
  /** It runs once for each row. With no target, a row's values are the arguments of the body. */
  tables?: { target: Term | null; rows: Term }[];
}

export const literal = (at: Syntax, value: string): Term => ({ kind: "literal", at, value });
export const name = (at: Syntax, name = at.text): Term => ({ kind: "name", at, name });
export const local = (at: Syntax, name = at.text): Term => ({ kind: "name", at, name, isLocal: true });
export const member = (at: Syntax, object: Term, name: string): Term => ({ kind: "member", at, object, name });
export const call = (at: Syntax, callee: Term, args: Term[]): Term => ({ kind: "call", at, callee, args });
export const collection = (at: Syntax, items: Term[]): Term => ({ kind: "collection", at, items });
export const pair = (at: Syntax, key: Term, value: Term): Term => ({ kind: "pair", at, key, value });
export const block = (at: Syntax, steps: Term[]): Term => ({ kind: "block", at, steps });
export const not = (term: Term): Term => operation(term.at, "!", [term]);

export function operation(at: Syntax, operator: string, operands: Term[]): Term {
  const [only] = operands;
  const isNegative = operator === "-" && operands.length === 1 && only?.kind === "literal";
  return isNegative ? literal(at, `-${only.value}`) : { kind: "operation", at, operator, operands };
}

export function bind(at: Syntax, target: Term, value: Term | null, declares: TermOf<"bind">["declares"]): Term {
  return { kind: "bind", at, target, value, declares };
}

export function lambda(at: Syntax, params: Term[], body: Term): TermOf<"function"> {
  return { kind: "function", at, name: null, params, body };
}

/** A chain of `if` and `else if`, as a switch is. The branch with no condition is the last resort. */
export function branches(at: Syntax, cases: { condition: Term | null; body: Term }[]): Term {
  const otherwise = cases.find(({ condition }) => !condition)?.body ?? block(at, []);
  return cases.reduceRight<Term>(
    (no, { condition, body }) => (condition ? { kind: "if", at: body.at, condition, yes: body, no } : no),
    otherwise,
  );
}

export function childrenOf(term: Term): Term[] {
  const present = (...terms: (Term | null)[]): Term[] => terms.filter((child) => child !== null);
  switch (term.kind) {
    case "literal":
    case "name":
      return [];
    case "member":
      return [term.object];
    case "call":
      return [term.callee, ...term.args];
    case "collection":
      return term.items;
    case "pair":
      return [term.key, term.value];
    case "operation":
      return term.operands;
    case "function":
      return [term.body];
    case "block":
      return term.steps;
    case "bind":
      return present(term.target, term.value);
    case "if":
      return present(term.condition, term.yes, term.no);
    case "loop":
      return present(term.key, term.target, term.source, term.body);
    case "try":
      return [term.body, ...term.handlers.map(({ body }) => body)];
    case "test":
      return [...(term.tables ?? []).map(({ rows }) => rows), ...present(term.body)];
    default:
      return present(term.value);
  }
}

/** One name of a dotted chain, with the arguments that it is called with, if it is. */
export interface Link {
  name: string;
  args: Term[] | null;
  /** The chain up to here. */
  term: Term;
}

/** `expect(x).not.toBe(1)` as `expect`, `not`, `toBe`. A start that is no name has the name "". */
export function chainOf(term: Term): Link[] {
  if (term.kind === "name") return [{ name: term.name, args: null, term }];
  if (term.kind === "member") return [...chainOf(term.object), { name: term.name, args: null, term }];
  if (term.kind !== "call") return [{ name: "", args: null, term }];
  const chain = chainOf(term.callee);
  const last = chain.at(-1);
  if (!last || last.args) return [...chain, { name: "", args: term.args, term }];
  return chain.with(-1, { name: last.name, args: term.args, term });
}

/** `total` for `cart.total` and for `cart.total(3)`. */
export function lastName(term: Term): string {
  if (term.kind === "call") return lastName(term.callee);
  return term.kind === "name" || term.kind === "member" ? term.name : "";
}

/** What `...rest` spreads or gathers. */
export function spreadOf(term: Term): Term | undefined {
  return term.kind === "operation" && term.operator === "..." ? term.operands[0] : undefined;
}

export function unheld(term: Term): Term {
  return term.kind === "held" ? unheld(term.value) : term;
}

/** The text of a string literal. */
export function stringOf(term: Term | undefined): string | undefined {
  const value = term && unheld(term);
  return value?.kind === "literal" && /^".*"$/s.test(value.value) ? JSON.parse(value.value) : undefined;
}

export function itemsOf(term: Term | undefined): Term[] | undefined {
  const value = term && unheld(term);
  return value?.kind === "collection" ? value.items : undefined;
}

export function keyOf({ key }: TermOf<"pair">): string | undefined {
  return key.kind === "name" ? key.name : (stringOf(key) ?? (key.kind === "literal" ? key.value : undefined));
}

/** The value under a key, among entries or named arguments. */
export function entry(items: Term[] | undefined, key: string): Term | undefined {
  const found = items?.findLast((item) => item.kind === "pair" && keyOf(item) === key);
  return found?.kind === "pair" ? found.value : undefined;
}
