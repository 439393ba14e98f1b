import { stringOf, type Term } from "../core/terms.ts";
import type { Outline } from "./spots.ts";

const NOTHING = /^(?:null|nil|None|undefined|\[\])$/;
const NUMBER = /^(-?\d+(?:\.\d+)?(?:e[+-]?\d+)?)(?:[a-z]{1,2}\d*|[iu]size)?$/i;
const MAX_DEPTH = 12;

const ARITHMETIC: Record<string, (a: number, b: number) => number> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "//": (a, b) => Math.floor(a / b),
};

/** A literal without its quotes, suffix or language, so that `"5\n"`, `5.0` and `5u8` are one value. A name has none. */
export function bare(literal: string): string[] {
  if (/^".*"$/s.test(literal)) return [String(JSON.parse(literal)).trim()];
  if (/^\/\^[\w :,-]+\$\/$/.test(literal)) return [literal.slice(2, -2)];
  if (/^'.+'$/s.test(literal)) return [literal.slice(1, -1)];
  if (/^(?:true|false)$/i.test(literal)) return [literal.toLowerCase()];
  const number = NUMBER.exec(literal)?.[1];
  if (number === undefined) return /^:\w+$/.test(literal) ? [literal.slice(1)] : [];
  return [/^-?\d+$/.test(number) ? number : String(Number(number))];
}

/** The values that a term is made of, or null if it depends on anything. `Ok(90 * 60)` is made of 5400. */
export function valuesOf(term: Term, outline: Outline, depth = 0): string[] | null {
  if (depth > MAX_DEPTH) return null;
  const all = (terms: Term[]): string[] | null => {
    const values: string[][] = [];
    for (const part of terms) {
      const own = valuesOf(part, outline, depth + 1);
      if (!own) return null;
      values.push(own);
    }
    return values.flat();
  };
  switch (term.kind) {
    case "literal":
      return bare(term.value);
    case "name": {
      const value = outline.constants.get(term.name);
      if (value?.kind === "literal") return bare(value.value);
      return NOTHING.test(term.name) ? [] : null;
    }
    case "member":
      // A unit, as in `90 * time.Minute`.
      return /^[A-Z][a-z]+$/.test(term.name) && term.object.at.text === "time" ? [] : null;
    case "collection":
      return all(term.items);
    case "pair":
      return all(term.key.kind === "name" ? [term.value] : [term.key, term.value]);
    case "call": {
      const receiver = term.callee.kind === "member" ? all([term.callee.object]) : null;
      const values = all(term.args);
      return values && (receiver ?? values).length > 0 ? [...(receiver ?? []), ...values] : null;
    }
    case "operation":
      return term.operator === "[]" ? null : folded(term.operator, term.operands, all(term.operands));
    default:
      return null;
  }
}

function folded(operator: string, operands: Term[], values: string[] | null): string[] | null {
  const compute = ARITHMETIC[operator];
  if (!compute || values?.length !== 2 || operands.length !== 2) return values;
  if (operands.some((operand) => stringOf(operand) !== undefined)) return [values.join("")];
  const result = compute(Number(values[0]), Number(values[1]));
  return [Number.isNaN(result) ? values.join("") : String(result)];
}

/** The items of a list that is written out here, or under a name. */
export function listed(term: Term, outline: Outline): Term[] | undefined {
  const value = term.kind === "name" ? outline.constants.get(term.name) : term;
  if (value?.kind === "collection") return value.items;
  if (value?.kind !== "call") return undefined;
  const [only, second] = value.args;
  return only?.kind === "collection" && !second ? only.items : second ? value.args : undefined;
}
