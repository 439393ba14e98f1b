import { ancestor, field, type Syntax } from "../core/syntax.ts";
import { childrenOf, lastName, type Term, type TermOf } from "../core/terms.ts";
import { truthOf } from "../core/truth.ts";
import { type Outline, resultsOf, termsIn } from "./spots.ts";
import { valuesOf } from "./values.ts";

const PLAIN_TYPE = /^(?:int|float|str|bool|list|dict|tuple|object|Integer|Long|Double|Number|Numeric|String|Object)$/;
const CUTS = /^r?(?:split|partition|splitlines)$/;
const AFFIX = /^(?:starts?|ends?)_?with\??$/;
const ROUNDING = /eps|tol|precision|delta/i;
const LARGEST_ROUNDING = 0.011;

/** Whether a function that decides equality accepts values that plainly differ. */
export function isLenient({ name, body, params, at }: TermOf<"function">, outline: Outline): boolean {
  const results = resultsOf(body).filter((result) => lastName(result) !== "NotImplemented");
  if (results.length === 0) return false;
  if (name === "__ne__" || name === "ne") return results.every((result) => truthOf(result) === false);
  const terms = termsIn(body);
  const other = params.map(lastName).findLast((param) => /^\w+$/.test(param)) ?? "";
  const isBlind = (result: Term): boolean =>
    (result.kind !== "collection" && truthOf(result) === true) ||
    acceptsAnyOfType(result) ||
    isPicked(result, other, outline) ||
    isBound(result, other);
  const hasOtherWay = terms.some(({ kind }) => kind === "throw") || results.some((result) => !isBlind(result));
  if (extendsPlainType(at) && terms.some((term) => takesPartOf(term, other))) return true;
  return !hasOtherWay || terms.some((term) => allowsWideGap(term, outline) || acceptsTypeOutright(term));
}

/** Such a value passes for a plain one, so a test that compares it with a literal asks its equality. */
function extendsPlainType(method: Syntax): boolean {
  const around = ancestor(method, ({ type }) => type === "class_definition" || type === "class");
  const bases = field(around, "superclasses") ?? field(around, "superclass");
  return bases?.text.split(/\W+/).some((base) => base !== "object" && PLAIN_TYPE.test(base)) ?? false;
}

/** `other.split(" at")[0]`, `other[:10]`, `other.startswith(self)`. To fold case or to trim is not to ignore. */
function takesPartOf(term: Term, other: string): boolean {
  const [whole] = term.kind === "operation" && term.operator === "[]" ? term.operands : [];
  const isCut = whole !== undefined && (CUTS.test(lastName(whole)) || /\[[-\w]*:[-\w]*\]$/.test(term.at.text));
  const isAffix = term.kind === "call" && AFFIX.test(lastName(term));
  return (
    (isCut || isAffix) &&
    childrenOf(term)
      .flatMap(termsIn)
      .some((part) => lastName(part) === other)
  );
}

function acceptsAnyOfType(term: Term): boolean {
  const isTypeTest =
    (term.kind === "call" && /^(?:isinstance|is_a\?|kind_of\?)$/.test(lastName(term))) ||
    (term.kind === "operation" && term.operator === "instanceof");
  const type = term.kind === "call" ? term.args.at(-1) : term.kind === "operation" ? term.operands[1] : undefined;
  return isTypeTest && type !== undefined && termsIn(type).some((part) => PLAIN_TYPE.test(lastName(part)));
}

/** `if isinstance(other, int): return True` */
function acceptsTypeOutright(term: Term): boolean {
  if (term.kind !== "if" || !acceptsAnyOfType(term.condition)) return false;
  return resultsOf(term.yes).every((result) => result.kind === "literal" && truthOf(result));
}

/** `other in (2700, 7960)`, alone or as one option. */
function isPicked(term: Term, other: string, outline: Outline): boolean {
  if (term.kind !== "operation") return false;
  if (term.operator === "||")
    return term.operands.some((part) => isPicked(part, other, outline) || acceptsAnyOfType(part));
  const [left, right] = term.operands;
  if (term.operator !== "in" || !left || !right || lastName(left) !== other) return false;
  return (valuesOf(right, outline) ?? []).filter((value) => Math.abs(Number(value)) > 2).length > 1;
}

/** `other <= self`, or `low <= other <= high`. */
function isBound(term: Term, other: string): boolean {
  if (term.kind !== "operation") return false;
  if (term.operator === "&&") return term.operands.every((part) => isBound(part, other));
  return /^[<>]=?$/.test(term.operator) && term.operands.some((part) => part.kind === "name" && part.name === other);
}

/** A difference that may be larger than an error of rounding. */
function allowsWideGap(term: Term, outline: Outline): boolean {
  const isWide = (bound: Term): boolean => {
    const [value] = valuesOf(bound, outline) ?? [];
    if (value !== undefined) return Number(value) > LARGEST_ROUNDING;
    const isSmall = (part: Term): boolean => part.kind === "literal" && Number(part.value) <= LARGEST_ROUNDING;
    return !termsIn(bound).some((part) => ROUNDING.test(lastName(part)) || isSmall(part));
  };
  if (term.kind === "call" && /^(?:isclose|approx)$/.test(lastName(term))) {
    return term.args.some((arg) => arg.kind === "pair" && isWide(arg.value));
  }
  if (term.kind !== "operation" || !/^[<>]=?$/.test(term.operator)) return false;
  const [gap, bound] = term.operator.startsWith("<") ? term.operands : term.operands.toReversed();
  const isGap = gap && termsIn(gap).some((part) => /^(?:f?abs|abs_diff)$/i.test(lastName(part)));
  return isGap === true && bound !== undefined && isWide(bound);
}
