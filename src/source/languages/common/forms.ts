import { type Check, claim, type Lower } from "../../core/language.ts";
import type { Syntax } from "../../core/syntax.ts";
import { block, call, lambda, lastName, local, not, operation, type Term } from "../../core/terms.ts";

/** A call that no source can spell, for what a keyword, macro or attribute means. `checkForm` reads it. */
const form = (at: Syntax, word: string, args: Term[]): Term => call(at, local(at, `#${word}`), args);

export const asserting = (at: Syntax, condition: Term): Term => form(at, "assert", [condition]);
export const failing = (at: Syntax): Term => form(at, "fail", []);
export const skipping = (at: Syntax): Term => form(at, "skip", []);

export function assuming(at: Syntax, condition: Term): Term {
  return { kind: "if", at, condition: not(condition), yes: skipping(at), no: null };
}

/** A body that has to throw. Where a failed assertion would do for that, its assertions count for nothing. */
export function throwing(at: Syntax, body: Term, expected: Term[], acceptsFailure: boolean): Term {
  return form(at, "throws", [lambda(body.at, [], acceptsFailure ? swallowing(body) : body), ...expected]);
}

export function swallowing(body: Term): Term {
  const { at } = body;
  return { kind: "try", at, body, handlers: [{ target: null, body: block(at, []), catchesAll: true }] };
}

export function checkForm(term: Term): Check | undefined {
  const word = lastName(term);
  if (word === "#fail") return { kind: "fail" };
  if (word === "#skip") return { kind: "skip" };
  const [first, ...rest] = term.kind === "call" ? term.args : [];
  if (first && word === "#assert") return claim("true", first);
  if (!first || word !== "#throws") return undefined;
  // A body of nothing but assertions has made no call of its own.
  const isBare = first.kind === "operation" && first.operands.length === 0;
  return claim("throws", isBare ? local(first.at, "body") : first, rest);
}

export function exit(at: Syntax, from: "function" | "loop", value: Term | null = null): Term {
  return { kind: "exit", at, from, value };
}

export function optional(node: Syntax | undefined, down: Lower): Term | null {
  return node ? down(node) : null;
}

/** A body whose last expression is its result. */
export function returning(body: Term): Term {
  if (body.kind === "if") return { ...body, yes: returning(body.yes), no: body.no && returning(body.no) };
  if (body.kind !== "block")
    return /^(?:loop|try|exit|throw|test)$/.test(body.kind) ? body : exit(body.at, "function", body);
  const last = body.steps.at(-1);
  return last ? { ...body, steps: body.steps.with(-1, returning(last)) } : body;
}

/** A statement that is used for its value, as in `let x = if …`. */
export function asValue(term: Term): Term {
  const isStatement = /^(?:block|if|try|loop)$/.test(term.kind);
  return isStatement ? form(term.at, "value", [lambda(term.at, [], returning(term))]) : term;
}

export function anyOf(at: Syntax, conditions: Term[]): Term {
  return conditions.length === 1 && conditions[0] ? conditions[0] : operation(at, "||", conditions);
}
