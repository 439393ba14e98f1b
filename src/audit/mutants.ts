import type { Edit } from "../text.ts";
import { type Assertion, assertionsIn, EXPECTED_NAME } from "./assertions.ts";
import { assignedTo, isData, type Span, valuesIn } from "./spans.ts";
import { rowsIn } from "./tables.ts";
import { type Language, openingOf, type Source, type Token } from "./tokens.ts";

/** One expected value, made wrong. Inputs are never changed: a test that then failed would prove nothing. */
export interface Mutant extends Pick<Assertion, "context" | "block"> {
  wrong: Edit;
  /** Fails the test when it comes to this assertion, and so shows that it does. Null where that cannot be shown. */
  tripwire: Edit | null;
}

interface Dialect {
  /** Equal to nothing, for an expected value that is computed. A typed language has no such thing. */
  stranger: string | null;
  /** Takes the place of the expected value, or with `isStatement` goes before the assertion. */
  tripwire: string;
  isStatement?: boolean;
}

const DIALECTS: Partial<Record<Language, Dialect>> = {
  python: { stranger: '"wrong on purpose"', tripwire: "(_ for _ in ()).throw(AssertionError())" },
  javascript: { stranger: '"wrong on purpose"', tripwire: "(() => { throw new Error() })()" },
  typescript: { stranger: '("wrong on purpose" as never)', tripwire: "(() => { throw new Error() })()" },
  ruby: { stranger: '"wrong on purpose"', tripwire: "raise()" },
  go: { stranger: null, tripwire: 'func() { panic("reached") }(); ', isStatement: true },
  rust: { stranger: null, tripwire: "if true { panic!() } ", isStatement: true },
};

const OPPOSITES = new Map([
  ["true", "false"],
  ["false", "true"],
  ["True", "False"],
  ["False", "True"],
]);
const DECIMAL = /^\d[\d_]*(\.\d[\d_]*)?(n|[iuf](?:\d+|size))?$/;

export function mutantsOf(source: Source): Mutant[] {
  const dialect = DIALECTS[source.language];
  if (!dialect) return [];
  const direct = assertionsIn(source).flatMap((assertion) => mutate(source, assertion, dialect) ?? []);
  if (dialect.stranger !== null) return direct;
  const inTables = rowsIn(source).flatMap(({ expected, isNamed }) => {
    const wrong = isNamed ? changeData(source, expected) : null;
    return wrong ? [{ wrong, tripwire: null, context: [], block: expected[0] }] : [];
  });
  return [...direct, ...inTables];
}

function mutate(source: Source, { start, expected, context, block }: Assertion, dialect: Dialect): Mutant | null {
  const { tokens } = source;
  const wrong = changeData(source, expected) ?? (dialect.stranger && replace(tokens, expected, dialect.stranger));
  if (wrong) {
    const at = tokens[start]?.start ?? 0;
    const tripwire = dialect.isStatement
      ? { start: at, end: at, text: dialect.tripwire }
      : replace(tokens, expected, dialect.tripwire);
    return { wrong, tripwire, context, block };
  }
  // The variable may serve as an input too, so it is no fault when this one goes unnoticed.
  const isNamed = EXPECTED_NAME.test(tokens[expected[0]]?.text ?? "");
  const assigned = isNamed ? changeData(source, assignedTo(tokens, expected)) : null;
  return assigned && { wrong: assigned, tripwire: null, context, block };
}

function replace(tokens: Token[], [from, to]: Span, text: string): Edit {
  return { start: tokens[from]?.start ?? 0, end: tokens[to - 1]?.end ?? 0, text };
}

/** Changes one value and keeps the type and the shape, since an object may feign equality only with its own kind. */
function changeData({ tokens, language }: Source, span: Span): Edit | null {
  const edits = (isData(tokens, span) ? valuesIn(tokens, span) : []).flatMap((token) => {
    const text = otherThan(token, language);
    return text === null ? [] : [{ start: token.start, end: token.end, text }];
  });
  return edits.at(-1) ?? null;
}

function otherThan(token: Token, language: Language): string | null {
  const { kind, text } = token;
  if (kind === "word") return OPPOSITES.get(text) ?? null;
  if (kind === "number") {
    const [whole, fraction, suffix = ""] = DECIMAL.exec(text) ?? [];
    return whole ? `${text.startsWith("97") ? 89 : 97}${fraction ? ".5" : ""}${suffix}` : null;
  }
  const isCharacter = (language === "go" || language === "rust") && text.startsWith("'");
  if (isCharacter) return text === "'q'" ? "'z'" : "'q'";
  return `${text.slice(0, openingOf(token))}wrong${text.slice(openingOf(token))}`;
}

/** Leaves out the mutants that stand in a test of no interest. Those in shared helpers stay. */
export function within(mutants: Mutant[], wanted: Set<string>, others: Set<string>): Mutant[] {
  return mutants.filter(
    ({ context }) => context.some((word) => wanted.has(word)) || !context.some((word) => others.has(word)),
  );
}

/** A test stops at its first wrong value, so its last one needs a run of its own. */
export function lastOfEachBlock(mutants: Mutant[]): Mutant[] {
  return [...new Map(mutants.map((mutant) => [mutant.block, mutant])).values()];
}
