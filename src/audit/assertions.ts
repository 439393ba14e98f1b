import { enclosingLines, inside, isData, restOfStatement, type Span, splitAtCommas, topLevel } from "./spans.ts";
import { contentOf, type Source, type Token } from "./tokens.ts";

/** A place where a test demands that two things are equal. */
export interface Assertion {
  /** The index of its first token. */
  start: number;
  actual: Span;
  expected: Span;
  /** The words and strings that lead up to it, among them the title of its test. */
  context: string[];
  /** The same for the assertions of one block. */
  block: number;
}

type Sides = Pick<Assertion, "start" | "actual" | "expected">;

export const EXPECTED_NAME = /^(?:want|expect|exp$|out$|output$|answer)/i;

const EQUALITY_CALL =
  /^(?:assert_?(?:[Ee]quals?|eq|Same|(?:List|Dict|Tuple|Set|Sequence|MultiLine|Strict)Equals?)|(?:deep|strict|deepStrict)Equal)$/;
/** Ordinary words, which assert only as methods of an asserter. */
const EQUALITY_METHOD = /^(?:[Ee]qual|equals|EqualValues|Exactly|is|same|strictSame)$/;
const ASSERTER = /^(?:assert|strict|require|t|tt|st|tap|test)$/;
const MATCHER = /^(?:toBe|toEqual|toStrictEqual|eq|eql|equals?|must_equal)$/;
const MATCHER_LINK = /^(?:\.|to|be|deep|resolves|should)$/;
const SUBJECT = /^(?:expect|_)$/;
const BEFORE_STATEMENT = /^(?:[{};):]|=>|await|return|do)$/;
const EQUALS = /^===?$/;
const LOOSENS = /^(?:or|and|not|if|unless|in|is|for|lambda|\|\||&&|[?!<>|\\]|[<>!]==?|=>|:=)$/;
/** Under these, an assertion may be meant to fail or never to be reached. */
const EXPECTS_TROUBLE = /^(?:try|begin|expect|(?:assert_?)?(?:raises|throws|rejects|panics)\w*|catch_unwind)$/i;
const WILDCARD = /^(?:any|anything|Is[A-Z]\w*)$|^ANY$/;
const LONGEST_CONTEXT = 60;

/** The strict comparisons of a test file. Those that are negated, approximate or one of several options are left out. */
export function assertionsIn(source: Source): Assertion[] {
  const { tokens } = source;
  const lines = enclosingLines(tokens);
  return tokens.flatMap(({ kind }, index) => {
    const sides = kind === "word" && (callAt(source, index) ?? matcherAt(tokens, index) ?? conditionAt(source, index));
    if (!sides) return [];
    const enclosing = lines[sides.start] ?? [];
    const lead = enclosing.flatMap((first) => lineFrom(tokens, first, sides.start));
    if (lead.some((token) => token.kind === "word" && EXPECTS_TROUBLE.test(token.text))) return [];
    if (tokens.slice(...sides.actual).some(({ text }) => WILDCARD.test(text))) return [];
    return [{ ...sides, context: lead.map(contentOf), block: enclosing[1] ?? enclosing[0] ?? index }];
  });
}

function lineFrom(tokens: Token[], first: number, limit: number): Token[] {
  return tokens
    .slice(first, Math.min(limit, first + LONGEST_CONTEXT))
    .filter(({ line }) => line === tokens[first]?.line);
}

/** `assert.equal(a, b)`, `self.assertEqual(a, b)`, `assert_eq!(a, b)`, `assert_equal b, a`, `assert.Equal(t, b, a)` */
function callAt({ tokens, language }: Source, index: number): Sides | null {
  const name = tokens[index]?.text ?? "";
  const receiver = tokens[index - 1]?.text === "." ? (tokens[index - 2]?.text ?? "") : null;
  const isMethod = EQUALITY_METHOD.test(name) && (receiver === null ? name === "equal" : ASSERTER.test(receiver));
  const start = isMethod || EQUALITY_CALL.test(name) ? statementStart(tokens, index) : null;
  if (start === null) return null;
  const [first, second] = splitAtCommas(tokens, argumentsAfter(tokens, index)).slice(language === "go" ? 1 : 0);
  if (!first || !second) return null;
  const putsExpectedFirst = language === "go" || language === "ruby";
  return putsExpectedFirst ? sidesOf(tokens, start, second, first) : sidesOf(tokens, start, first, second);
}

/** `expect(a).toBe(b)`, `expect(a).to.deep.equal(b)`, `expect(a).to eq b` */
function matcherAt(tokens: Token[], index: number): Sides | null {
  const actual = SUBJECT.test(tokens[index]?.text ?? "") ? inside(tokens, index + 1) : null;
  if (!actual) return null;
  let matcher = actual[1] + 1;
  while (MATCHER_LINK.test(tokens[matcher]?.text ?? "")) matcher++;
  if (!MATCHER.test(tokens[matcher]?.text ?? "")) return null;
  const given = argumentsAfter(tokens, matcher);
  const [expected] = splitAtCommas(tokens, given);
  const hasOption = tokens[given[1] + 1]?.text === "." && tokens[given[1] + 2]?.text === "or";
  return expected && !hasOption && !isLoose(tokens, expected) ? { start: index, actual, expected } : null;
}

/** `assert a == b`, `assert.ok(a === b)`, `assert!(a == b)`, and Go's `if a != b { t.Error() }` */
function conditionAt({ tokens, language }: Source, index: number): Sides | null {
  const name = tokens[index]?.text ?? "";
  if (language === "go") return name === "if" ? goConditionAt(tokens, index) : null;
  const start = ["assert", "ok", "assertTrue"].includes(name) ? statementStart(tokens, index) : null;
  if (start === null || tokens[index + 1]?.text === ".") return null;
  const [condition] = splitAtCommas(tokens, argumentsAfter(tokens, index));
  if (!condition || isLoose(tokens, condition)) return null;
  const [operator, another] = topLevel(tokens, condition).filter((at) => EQUALS.test(tokens[at]?.text ?? ""));
  if (operator === undefined || another !== undefined) return null;
  return sidesOf(tokens, start, [condition[0], operator], [operator + 1, condition[1]]);
}

function goConditionAt(tokens: Token[], index: number): Sides | null {
  const head = restOfStatement(tokens, index + 1);
  const [from, to] = tokens[head[1]]?.text === ";" ? restOfStatement(tokens, head[1] + 1) : head;
  const parts = topLevel(tokens, [from, to]);
  const body = parts.find((at) => tokens[at]?.text === "{");
  const operator = parts.find((at) => tokens[at]?.text === "!=");
  if (body === undefined || operator === undefined || tokens[index - 1]?.text === "else") return null;
  const fails = /^(?:Error|Fatal|Fail)/.test(tokens[body + 3]?.text ?? "");
  if (!fails || isLoose(tokens, [from, operator]) || isLoose(tokens, [operator + 1, body])) return null;
  return { start: index, actual: [index + 1, operator], expected: [operator + 1, body] };
}

/** With or without brackets. */
function argumentsAfter(tokens: Token[], name: number): Span {
  const open = tokens[name + 1]?.text === "!" ? name + 2 : name + 1;
  const bracketed = tokens[open]?.text === "(" ? inside(tokens, open) : null;
  const isCall = tokens[open]?.start === tokens[open - 1]?.end;
  if (bracketed && isCall) return bracketed;
  const rest = restOfStatement(tokens, open);
  return bracketed && rest[1] === bracketed[1] + 1 ? bracketed : rest;
}

/** Where the chain that ends in a name begins; null when its value is used, for then it asserts nothing by itself. */
function statementStart(tokens: Token[], name: number): number | null {
  let start = name;
  while (tokens[start - 1]?.text === "." && tokens[start - 2]?.kind === "word") start -= 2;
  const previous = tokens[start - 1]?.text ?? ";";
  const beginsLine = tokens[start]?.indent !== null && !["(", ",", ".", "=", "!", "&&", "||"].includes(previous);
  return beginsLine || BEFORE_STATEMENT.test(previous) ? start : null;
}

function isLoose(tokens: Token[], span: Span): boolean {
  const isMacro = (at: number): boolean => tokens[at]?.text === "!" && tokens[at - 1]?.text === "vec";
  return topLevel(tokens, span).some((at) => LOOSENS.test(tokens[at]?.text ?? "") && !isMacro(at));
}

/** People write the two sides in either order. */
function sidesOf(tokens: Token[], start: number, actual: Span, expected: Span): Sides | null {
  function likeness(span: Span): number {
    if (isData(tokens, span)) return 2;
    return Number(tokens[span[1] - 1]?.kind === "word" && EXPECTED_NAME.test(tokens[span[1] - 1]?.text ?? ""));
  }
  if (actual[0] >= actual[1] || expected[0] >= expected[1]) return null;
  return likeness(actual) > likeness(expected)
    ? { start, actual: expected, expected: actual }
    : { start, actual, expected };
}
