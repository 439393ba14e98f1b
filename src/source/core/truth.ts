import { lastName, type Term } from "./terms.ts";

/** Stands for a field that a row of a table leaves out. */
export const ABSENT = "undefined";

const NULL = /^(?:null|nil|None|undefined)$/;
const FALSY = /^(?:null|nil|None|undefined|[fF]alse|0|0\.0|"")$/;
const SIZES = /^(?:len|length|size|count|Count|Length|Len|abs)$/;

export function isNull(term: Term | undefined): boolean {
  return term?.kind === "literal" && NULL.test(term.value);
}

export function booleanOf(term: Term | undefined): boolean | undefined {
  return term?.kind === "literal" && /^(?:true|false)$/i.test(term.value) ? /^t/i.test(term.value) : undefined;
}

/** Whether a condition holds, where that is plain without running anything. */
export function truthOf(term: Term): boolean | undefined {
  if (term.kind === "literal") return !FALSY.test(term.value);
  if (term.kind === "function") return true;
  if (term.kind === "collection") return term.items.length > 0 ? true : undefined;
  if (term.kind !== "operation") return undefined;
  const { operator, operands } = term;
  const [left, right] = operands;
  if (!left) return undefined;
  if (operator === "!") return opposite(truthOf(left));
  if (operator === "fails") return truthOf(left);
  if (operator === "&&" || operator === "||") {
    const decisive = operator === "||";
    const truths = operands.map(truthOf);
    if (truths.includes(decisive)) return decisive;
    return truths.includes(undefined) ? undefined : !decisive;
  }
  return right && compare(operator, left, right);
}

export function compare(operator: string, left: Term, right: Term): boolean | undefined {
  if (operator === "!=") return opposite(compare("==", left, right));
  if (operator === "<") return opposite(compare(">=", left, right));
  if (operator === ">") return opposite(compare(">=", right, left));
  if (operator === "<=") return compare(">=", right, left);
  if (operator === ">=") {
    if (SIZES.test(lastName(left)) && numberOf(right) <= 0) return true;
    if (SIZES.test(lastName(right)) && numberOf(left) < 0) return false;
    const difference = numberOf(left) - numberOf(right);
    return Number.isNaN(difference) ? undefined : difference >= 0;
  }
  if ((operator !== "==" && operator !== "is") || left.kind !== "literal" || right.kind !== "literal") return undefined;
  if (left.value === ABSENT || right.value === ABSENT) return truthOf(left) === truthOf(right);
  return left.value === right.value || numberOf(left) === numberOf(right);
}

function numberOf(term: Term): number {
  return term.kind === "literal" ? Number(term.value) : Number.NaN;
}

function opposite(truth: boolean | undefined): boolean | undefined {
  return truth === undefined ? undefined : !truth;
}
