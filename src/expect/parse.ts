import type { Clause, Expectation, Rule } from "./clauses.ts";
import { type CommandTraits, isSearch, traitsOf } from "./command.ts";
import { isBounded, isObligation, statesOutput } from "./condition.ts";
import { withExit } from "./implied-exit.ts";
import { kindOf } from "./kinds/index.ts";
import { Phrase } from "./phrase.ts";
import { isLoneValue, leadingExit, readPhrase, splitAtConjunctions, unwrap } from "./read-phrase.ts";
import { readSubstring } from "./substring.ts";
import { type Token, tokenize } from "./tokens.ts";

export type { Clause, Expectation, Rule } from "./clauses.ts";

const LONGEST_EXPECTATION = 2000;
const GOES_ON = /^(?:and|but|e|mas|且|并且)$/i;
const THEN = /then|followed by|depois|seguid|然后|接着/i;

interface Context {
  source: string;
  command: CommandTraits;
}

/** The words between two commas or conjunctions. */
interface Part {
  phrase: Phrase;
  start: number;
  end: number;
  /** Null when it is not understood. */
  clauses: Clause[] | null;
}

/** Reads the words after a criterion's arrow. The command decides what some of them mean, such as a bare 0. */
export function parseExpectation(text: string, command: string, without: Rule[] = []): Expectation {
  const context = { source: text, command: { ...traitsOf(command), unknownRules: without } };
  const substring = readSubstring(text);
  if (substring) return { clauses: withExit([substring], context.command, false), unread: [] };
  if (text.length > LONGEST_EXPECTATION) return { clauses: withExit([], context.command, true), unread: [text] };
  const { main, asides } = liftAsides(tokenize(text).flatMap((token) => unwrap(token, text, context.command)));
  const sentence = readSentence(main, context);
  const parts = [sentence, ...asides.flatMap((aside) => readAside(aside, sentence, context) ?? [])];
  const clauses = new Map(parts.flatMap((part) => part.clauses).map((clause) => [JSON.stringify(clause), clause]));
  const unread = parts.flatMap((part) => part.unread);
  return { clauses: withExit([...clauses.values()], context.command, unread.length > 0), unread };
}

export function describeClause(clause: Clause): string {
  return kindOf(clause).describe(clause);
}

export function demandsTests({ clauses }: Expectation): boolean {
  return clauses.some((clause) => {
    if (clause.kind === "count") return clause.of !== "errors" && clause.of !== "warnings";
    return clause.kind === "new-tests" || (clause.kind === "green" && clause.namesTests);
  });
}

/** It wants a non-zero exit, or allows failures, so its tests need not be green. */
export function expectsFailure({ clauses }: Expectation): boolean {
  return clauses.some(
    (clause) => clause.kind === "exit" && (!Array.isArray(clause.codes) || clause.codes.some(Boolean)),
  );
}

/** A parenthesis that is never closed stays in the sentence, which is then unread. */
function liftAsides(tokens: Token[]): { main: Token[]; asides: Token[][] } {
  const main: Token[] = [];
  const asides: Token[][] = [];
  for (const token of tokens) {
    const opening = token.role === ")" ? main.findLastIndex(({ role }) => role === "(") : -1;
    if (opening < 0) main.push(token);
    else asides.push(main.splice(opening).slice(1));
  }
  return { main, asides };
}

function readSentence(tokens: Token[], { source, command }: Context): Expectation {
  const parts = splitAtConjunctions(tokens).map((words): Part => {
    const phrase = Phrase.of(words, source);
    return { phrase, start: words[0]?.start ?? 0, end: words.at(-1)?.end ?? 0, clauses: readPhrase(phrase, command) };
  });
  settleBareValues(parts);
  settleOrder(parts, source);
  const clauses: Clause[] = [];
  const unread: { start: number; end: number }[] = [];
  for (const [index, part] of parts.entries()) {
    const open = parts[index - 1]?.clauses === null ? unread.at(-1) : undefined;
    clauses.push(...(part.clauses ?? (open ? [] : leadingExit(part.phrase, command))));
    if (part.clauses) continue;
    if (open) open.end = part.end;
    else unread.push({ start: part.start, end: part.end });
  }
  return { clauses, unread: unread.map(({ start, end }) => source.slice(start, end)) };
}

/** A bare value in a list shares its neighbour's verb: "removes `a` and `b`", "`a` and `b` are gone", "no `a`, `b`". */
function settleBareValues(parts: Part[]): void {
  const isBare = ({ phrase, clauses }: Part): boolean =>
    !phrase.has("shows", "exactly") && !!clauses?.some(isLoneValue);
  const denies = (clause: Clause): boolean => clause.kind === "text" && clause.mode === "lacks";
  for (const [index, part] of [...parts.entries()].reverse()) {
    const next = parts[index + 1];
    if (isBare(part) && next?.clauses === null && next.phrase.slice(0, 1).has("code", "quote")) part.clauses = null;
  }
  for (const [index, part] of parts.entries()) {
    const previous = parts[index - 1]?.clauses;
    if (!isBare(part)) continue;
    if (previous === null) part.clauses = null;
    for (const clause of part.clauses ?? [])
      if (clause.kind === "text" && previous?.some(denies)) clause.mode = "lacks";
  }
}

/** In "prints `a` then `b`", the second text has to follow the first. */
function settleOrder(parts: Part[], source: string): void {
  for (const [index, part] of parts.entries()) {
    const previous = parts[index - 1];
    if (!previous || !THEN.test(source.slice(previous.end, part.start))) continue;
    const [first, second] = [previous.clauses?.at(-1), part.clauses?.[0]];
    if (first?.kind === "text" && second?.kind === "text" && first.mode === "contains" && second.mode === "contains")
      second.after = [...(first.after ?? []), first.texts];
    else if ([first, second].every((clause) => clause?.kind === "pattern" || (clause && isLoneValue(clause))))
      part.clauses = null;
  }
}

/** Null for a comment. */
function readAside(tokens: Token[], sentence: Expectation, context: Context): Expectation | null {
  const phrase = Phrase.of(tokens, context.source);
  const past = tokens.findIndex(
    ({ role }, index) => role === "formerly" && (tokens[index - 1]?.role ?? "and") === "and",
  );
  const present = past < 0 ? tokens : tokens.slice(0, past);
  const isDemand = splitAtConjunctions(present).some(
    (words) =>
      statesOutput(Phrase.of(words, context.source)) ||
      isObligation(context.source.slice(words[0]?.start, words.at(-1)?.end)),
  );
  if (isDemand) return readSentence(present, context);
  if (phrase.has("formerly")) return null;
  const { amount } = phrase;
  if (amount && !amount.unit && phrase.hasOnly("number") && sentence.clauses.some(({ kind }) => kind === "green")) {
    const bound = { relation: amount.relation ?? ">=", value: amount.value };
    return {
      clauses: [{ kind: "count", of: "passed", bound, needsSummary: context.command.namesTestRunner }],
      unread: [],
    };
  }
  const aside = readSentence(tokens, context);
  if (isBounded(phrase) || GOES_ON.test(tokens[0]?.text ?? "")) return aside;
  if (phrase.terms[0]?.role === "shows" && phrase.hasOnly("shows", "number") && aside.unread.length === 0) return aside;
  const isRemark = (clause: Clause): boolean =>
    isLoneValue(clause) ||
    clause.kind === "number" ||
    (clause.kind === "nothing" &&
      clause.stream === "stdout" &&
      !isSearch(context.command) &&
      sentence.clauses.length > 0);
  return aside.unread.length === 0 && !aside.clauses.some(isRemark) ? aside : null;
}
