import type { Edit } from "../../text.ts";
import { ancestor, descendants, type Syntax } from "../core/syntax.ts";
import type { Term } from "../core/terms.ts";
import { termsIn } from "../product/spots.ts";
import type { Assertion, Source, TestCase } from "../types.ts";
import { type Draft, draftOf, insertion, isData, isWithin, nodeAt, valueFinder } from "./trees.ts";

/** One expected value, made wrong. Inputs are never changed: a test that then failed would prove nothing. */
export interface Mutant {
  test: TestCase;
  wrong: Edit;
  /** Fails the test when it comes to this assertion, and so shows that it does. Null where that cannot be shown. */
  tripwire: Edit | null;
}

const EXPECTED_NAME = /(?:^|\.)(?:want|expect|exp$|out$|output$|answer)\w*$/i;
/** Under these, an assertion may be meant to fail. */
const EXPECTS_TROUBLE =
  /^(?:with )?(?:await )?(?:[\w:]+\.)*(?:assert_?)?(?:raises|throws|rejects|panics|catch_unwind)|^expect\(\s*(?:async )?\(\) =>/i;
const OPERANDS = /^(?:arguments|argument_list|argument|comparison_operator|binary(?:_expression)?|token_tree)$/;
const BLOCK = /^(?:block|statement_list|body_statement|module|program|block_body|then)$/;
const OPPOSITES: Record<string, string> = { true: "false", false: "true", True: "False", False: "True" };
const DECIMAL = /^-?\d[\d_]*(\.\d[\d_]*)?([a-zA-Z]{1,2}|[iuf](?:\d+|size))?$/;
const OPENING = /^[a-zA-Z@$]{0,2}#*(?:"""|'''|["'`])/;

/** One for each strict comparison. Those that are negated, approximate or one of several options are left out. */
export function mutantsOf(source: Source): Mutant[] {
  const draft = draftOf(source);
  if (!draft) return [];
  const valueAt = valueFinder(draft);
  return source.tests
    .filter(({ kind }) => kind !== "helper")
    .flatMap((test) => {
      const strict = test.assertions.filter(({ relation, strength }) => relation === "==" && strength === "exact");
      const mutants = strict.flatMap(
        (assertion) => mutate(assertion, valueAt(assertion.places.expected), source.path, draft) ?? [],
      );
      // The rows of a table go through the same assertion.
      return [...new Map(mutants.map((mutant) => [mutant.wrong.start, { ...mutant, test }])).values()];
    });
}

function mutate(
  { places }: Assertion,
  expected: Term | undefined,
  path: string,
  draft: Draft,
): Omit<Mutant, "test"> | null {
  const { root, phrases } = draft;
  // A value that the assertion only implies, as `toBeNull` does, has no place of its own.
  if (!expected || isWithin(places.subject, expected.at)) return null;
  const whole = nodeAt(root, places.whole);
  if (ancestor(whole, ({ text }) => EXPECTS_TROUBLE.test(text.slice(0, 80)))) return null;

  const isInPlace = isWithin(expected.at, whole);
  const written = isInPlace ? expected.at : variableIn(whole, places.subject);
  const stranger = written &&
    phrases.stranger && { start: written.start, end: written.end, text: phrases.stranger(path) };
  const wrong = (isInPlace ? changeData(expected) : null) ?? stranger;
  if (wrong) return { wrong, tripwire: tripwireAt(whole, draft) };
  // The variable may serve as an input too, so it is no fault when this one goes unnoticed.
  const assigned = EXPECTED_NAME.test(written?.text ?? "") ? changeData(expected) : null;
  return assigned && { wrong: assigned, tripwire: null };
}

/** The variable by which an assertion names its expected value. */
function variableIn(whole: Syntax, subject: Assertion["places"]["subject"]): Syntax | undefined {
  const operands = descendants(whole).filter(
    (node) => OPERANDS.test(node.parent?.type ?? "") && /^[a-z_][\w.]*$/i.test(node.text) && !isWithin(node, subject),
  );
  const only = operands.length === 1 && isWithin(subject, whole) ? operands[0] : undefined;
  return operands.find(({ text }) => EXPECTED_NAME.test(text)) ?? only;
}

function tripwireAt(whole: Syntax, { phrases: { tripwire } }: Draft): Edit | null {
  const isStatement = (node: Syntax): boolean => BLOCK.test(node.parent?.type ?? "");
  const statement = tripwire.isExpression || isStatement(whole) ? whole : ancestor(whole, isStatement);
  return statement ? insertion(statement.start, tripwire.text) : null;
}

/** Changes one value and keeps the type and the shape, since an object may feign equality only with its own kind. */
function changeData(term: Term): Edit | null {
  const literals = isData(term) ? termsIn(term).filter(({ kind }) => kind === "literal") : [];
  const edits = literals.flatMap(({ at }) => {
    const text = otherThan(at);
    return text === undefined ? [] : [{ start: at.start, end: at.end, text }];
  });
  return edits.at(-1) ?? null;
}

function otherThan(literal: Syntax): string | undefined {
  const { type, text } = literal;
  if (Object.hasOwn(OPPOSITES, text)) return OPPOSITES[text];
  const [number, fraction, suffix = ""] = DECIMAL.exec(text) ?? [];
  if (number) return `${text.startsWith("97") ? 89 : 97}${fraction ? ".5" : ""}${suffix}`;
  if (/char|rune/.test(type)) return text === "'q'" ? "'z'" : "'q'";
  const opening = OPENING.exec(text)?.[0];
  return opening && `${opening}wrong${text.slice(opening.length)}`;
}
