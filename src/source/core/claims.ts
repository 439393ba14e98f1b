import type { Assertion, Strength } from "../types.ts";
import { type Claim, claim } from "./language.ts";
import { summaryOf } from "./summary.ts";
import { childrenOf, lastName, operation, type Term, unheld } from "./terms.ts";
import { ABSENT, booleanOf, compare, isNull, truthOf } from "./truth.ts";

/** An assertion without its place. */
export type Expectation = Omit<Assertion, "line" | "text" | "places"> & { sides: [Term, Term | undefined] };

export interface Circumstances {
  hasStrictBooleans: boolean;
  /** What the test has called so far, in order. */
  effects: Term[];
}

const STRENGTHS: Strength[] = ["none", "presence", "partial", "exact"];

const MIRRORED: Record<string, string> = { "<": ">", "<=": ">=", ">": "<", ">=": "<=" };
const NEGATED: Record<string, string> = { "<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", is: "!=" };
const PREDICATE = /^(?:(?:is|has|can|should|was|are)(?:[A-Z_]|[a-z]+$)|ok$|valid|exists|equals?$)|\?$/;
const SEARCH = /^(?:all|any|every|some|(?:full)?match(?:es)?|search|find)$/;
const BUILT_IN =
  /^(?:len|length|str|int|String|Number|includes|(?:starts|ends)[wW]ith|upper|lower|to(?:Upper|Lower)Case)$/;
const COMPARING = /^(?:reflect|cmp|bytes|slices|maps|Object|util)$/;
const WILDCARD = /^(?:anything|any|ANY|Anything)$/;
const MATCHER = /^(?:anything|any|ANY|Anything|\w+Containing|stringMatching|closeTo)$/;
const ANY_ERROR = /^(?:Error|Exception|BaseException|Throwable|StandardError|"")$/;

/** What a claim comes to. `a && b` is two expectations, and `ok(a == b)` is the same as `equal(a, b)`. */
export function expectationsOf(stated: Claim, circumstances: Circumstances): Expectation[] {
  const { relation, subject, expected, isNegated } = stated;
  const [other] = expected;
  const read = (next: Claim): Expectation[] => expectationsOf(next, circumstances);
  if (relation === "true") return ofCondition(stated, circumstances);
  if (relation === "!=") return read({ ...stated, relation: "==", isNegated: !isNegated });
  const isEquality = relation === "==" || relation === "is";

  if (other && (isEquality || relation in MIRRORED)) {
    if (rankOf(subject) < rankOf(other)) {
      return read(claim(MIRRORED[relation] ?? relation, other, [subject, ...expected.slice(1)], isNegated));
    }
    if (compare(relation, subject, other) === !isNegated) return [expectation(stated, "none")];
    if (!isNegated && relation !== "<" && relation !== ">" && isItself(stated, other, circumstances.effects)) {
      return [expectation(stated, "none")];
    }
  }
  if (other && isEquality) {
    const wanted = summaryOf(other).text === ABSENT && subject.kind === "operation" ? false : booleanOf(other);
    if (wanted !== undefined && asClaim(subject)) return read(claim("true", subject, [], wanted === isNegated));
    const [one, two] = subject.kind === "call" && lastName(subject) === "Diff" ? subject.args : [];
    if (one && two && summaryOf(other).text === '""') return read(claim("==", two, [one], isNegated));
    if (isNegated && isNull(other)) return read(claim("present", subject));
    if (subject.kind === "operation" && subject.operator === "typeof" && subject.operands[0]) {
      return read(claim("type", subject.operands[0], expected, isNegated));
    }
  }
  return [expectation(stated, isAboutLiterals(stated) ? "none" : strengthOf(stated))];
}

function ofCondition(stated: Claim, circumstances: Circumstances): Expectation[] {
  const { subject, isNegated } = stated;
  if (truthOf(subject) === !isNegated) return [expectation(stated, "none")];
  if (subject.kind === "operation" && (subject.operator === "&&" || subject.operator === "||")) {
    const each = subject.operands
      .filter((operand) => truthOf(operand) === undefined)
      .map((operand) => expectationsOf(claim("true", operand, [], isNegated), circumstances));
    if ((subject.operator === "&&") !== isNegated || each.length === 1) return each.flat();
    // Either side may hold, so the whole is as weak as the weaker, and never exact.
    const limit = Math.min(2, ...each.map((side) => STRENGTHS.indexOf(strongest(side))));
    return each.flat().map((side) => ({ ...side, strength: STRENGTHS[limit] ?? "none" }));
  }
  const inner = asClaim(subject);
  if (inner) return expectationsOf({ ...inner, isNegated: inner.isNegated !== isNegated }, circumstances);
  const isBoolean = circumstances.hasStrictBooleans || PREDICATE.test(lastName(subject));
  // `close(f(1), 3)` asks more of `f(1)` than that it is there.
  const compares =
    subject.kind === "call" && subject.args.length > 1 && subject.args.some(({ kind }) => kind === "call");
  const isNarrow = isNegated || compares || SEARCH.test(lastName(subject));
  const strength = isAboutLiterals(stated) ? "none" : isBoolean ? "exact" : isNarrow ? "partial" : "presence";
  return [{ ...expectation(stated, strength), relation: "==", expected: [String(!isNegated)] }];
}

/** The claim that a condition makes by its operator, or by a well-known function. */
function asClaim(term: Term): Claim | undefined {
  if (term.kind === "operation") {
    const { operator, operands } = term;
    const [left, right] = operands;
    if (!left) return undefined;
    if (operator === "!") return claim("true", left, [], true);
    if (operator === "&&" || operator === "||") return claim("true", term);
    if (operator === "fails") return claim("throws", left);
    if (!right) return undefined;
    if (operator === "?" && truthOf(right) !== undefined && operands[2] && truthOf(operands[2]) === !truthOf(right)) {
      return claim("true", left, [], !truthOf(right));
    }
    if (operator === "in") return rankOf(right) < 2 ? claim("in", left, [right]) : claim("contains", right, [left]);
    if (operator === "instanceof") return claim("type", left, [right]);
    return operator in NEGATED || operator === "!=" ? claim(operator, left, [right]) : undefined;
  }
  if (term.kind !== "call") return undefined;
  const word = lastName(term).toLowerCase().replace(/[_?]/g, "");
  const isMethod = term.callee.kind === "member" && term.args.length === 1;
  const [first, ...rest] = isMethod ? [...childrenOf(term.callee), ...term.args] : term.args;
  if (!first) return undefined;
  if (/^(?:bool|boolean)$/.test(word)) return claim("true", first);
  if (/^(?:isinstance|issubclass|callable|hasattr|isarray)$/.test(word)) {
    return claim("type", word === "isarray" ? (rest[0] ?? first) : first, word === "isarray" ? [] : rest);
  }
  if (!rest[0]) return undefined;
  // On plain data, or on one value twice, a function called `equal` or `contains` is the code under test.
  const isLibrary = term.callee.kind === "member" && COMPARING.test(lastName(term.callee.object));
  const isTwice = summaryOf(first).text === summaryOf(rest[0]).text;
  if (!isLibrary && (isTwice || [first, rest[0]].every((side) => summaryOf(side).calls.length === 0))) return undefined;
  if (/^(?:is)?(?:deep)?(?:strict)?(?:equals?|eql?)$|^is$/.test(word)) return claim("==", first, rest.slice(0, 1));
  if (/^(?:includes?|contains)$/.test(word)) return claim("contains", first, rest);
  if (/^(?:startswith|endswith|hasprefix|hassuffix)$/.test(word)) return claim(word, first, rest);
  return word === "test" ? claim("matches", rest[0], [first]) : undefined;
}

/** Of two sides, the one that is more plainly computed is the subject. */
function rankOf(term: Term): number {
  const { isConstant, isComputed, calls } = summaryOf(term);
  if (term.kind === "literal") return 0;
  if (isConstant) return 1;
  if (term.kind === "held" && calls.length === 0) return 2;
  return isComputed || term.kind === "operation" ? 4 : term.kind === "name" && term.isLocal ? 3 : 2;
}

/** Two sides that read alike are no tautology if they test identity or equality, or if something came between them. */
function isItself({ relation, subject }: Claim, other: Term, effects: Term[]): boolean {
  if (subject === other) return true;
  if (summaryOf(subject).text !== summaryOf(other).text) return false;
  const isConstructed = /^[A-Z][a-z]/.test(lastName(subject)) && !BUILT_IN.test(lastName(subject));
  const isMadeTwice = subject.kind === "call" && (relation === "is" || isConstructed);
  if (isMadeTwice || !isSameValue(subject, other, new Set(effects))) return false;
  const since = effects.findIndex((effect) => effect === subject || effect === other);
  return since === -1 || effects.slice(since).every((effect) => effect === subject || effect === other);
}

/** They are made of the same variables, and not just of variables that were made alike. */
function isSameValue(one: Term, other: Term, stored: Set<Term>): boolean {
  const others = childrenOf(other);
  if (one.kind === "held" || one.kind !== other.kind) return false;
  return childrenOf(one).every((part, index) => {
    const twin = others[index];
    return part === twin || (twin && !stored.has(part) && !stored.has(twin) && isSameValue(part, twin, stored));
  });
}

/** Literals that plainly differ do fail. */
function isAboutLiterals({ relation, subject, expected, isNegated }: Claim): boolean {
  if (![subject, ...(relation === "type" ? [] : expected)].every(isFixed)) return false;
  const [other] = expected;
  const isPlain = (term: Term): boolean => term.kind === "literal" || term.kind === "collection";
  if (!other || relation !== "==" || isNegated || !isPlain(subject) || !isPlain(other)) return true;
  return summaryOf(subject).text === summaryOf(other).text;
}

function isFixed(term: Term): boolean {
  if (summaryOf(term).isConstant) return true;
  if (term.kind === "operation" && term.operator === "does") return term.operands.every(isFixed);
  if (!BUILT_IN.test(lastName(term))) return false;
  if (term.kind === "member") return isFixed(term.object);
  if (term.kind !== "call" || !term.args.every(isFixed)) return false;
  return term.callee.kind === "member" ? isFixed(term.callee) : /^(?:len|str|int|String|Number)$/.test(lastName(term));
}

function strengthOf({ relation, expected, isNegated }: Claim): Strength {
  const [other] = expected.map(unheld);
  if (relation === "present" || relation === "type") return isNegated ? "partial" : "presence";
  if (relation === "throws" && isNegated) return "presence";
  if (isNegated) return "partial";
  if (relation === "throws")
    return expected.every((term) => ANY_ERROR.test(summaryOf(term).text)) ? "partial" : "exact";
  if (relation === "snapshot") return "exact";
  if (relation !== "==" && relation !== "is") return "partial";
  if (other && expected.length === 1 && WILDCARD.test(lastName(other))) return "presence";
  return expected.some((term) => summaryOf(term).calls.some((name) => MATCHER.test(name))) ? "partial" : "exact";
}

function expectation({ relation, subject, expected, isNegated }: Claim, strength: Strength): Expectation {
  const { text, calls, literals } = summaryOf(subject);
  return {
    subject: text,
    calls,
    inputs: literals,
    expected: expected.flatMap((term) => {
      const truth = booleanOf(term);
      return truth === undefined ? summaryOf(term).words : [String(truth)];
    }),
    relation: isNegated ? (NEGATED[relation] ?? `!${relation}`) : relation === "is" ? "==" : relation,
    strength,
    sides: [subject, expected[0]],
  };
}

/** A call to a function that asserts out of sight. Its last argument is taken as the expected value, if it is data. */
export function ofHelper(at: Term, args: Term[], strength: Strength): Expectation {
  const last = args.at(-1);
  const expected = last && args.length > 1 && rankOf(last) < 3 ? [last] : [];
  const given = args.slice(0, args.length - expected.length);
  const subject = given.length === 1 && given[0] ? given[0] : operation(at.at, "", given);
  return expectation(claim(lastName(at), subject, expected), strength);
}

export function strongest(expectations: { strength: Strength }[]): Strength {
  return STRENGTHS.findLast((level) => expectations.some(({ strength }) => strength === level)) ?? "none";
}
