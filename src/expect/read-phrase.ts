import { isRelation } from "./bound.ts";
import type { Clause } from "./clauses.ts";
import type { CommandTraits } from "./command.ts";
import { KINDS } from "./kinds/index.ts";
import { readEchoed } from "./kinds/text.ts";
import { Phrase } from "./phrase.ts";
import { type Role, type Token, tokenize } from "./tokens.ts";

/** Anything longer is prose. */
const LONGEST_PHRASE = 16;
/** "Fails when a link is broken" tells what a check is for, and not what it does now. */
const CONDITION = /^(?:if|when|whenever|unless|on|only|before|without|se|quando|antes)$/i;
const CLAUSE_OPENERS: Role[] = ["number", "no", "exit", "succeeds"];

/** Null unless every word is understood. */
export function readPhrase(phrase: Phrase, command: CommandTraits): Clause[] | null {
  if (phrase.terms.length > LONGEST_PHRASE) return null;
  return readEchoed(phrase, command) ?? readWhole(phrase, command) ?? readRunOn(phrase, command);
}

function readWhole(phrase: Phrase, command: CommandTraits): Clause[] | null {
  for (const [name, kind] of Object.entries(KINDS)) {
    const clauses = command.unknownRules?.includes(name) ? null : kind.read(phrase, command);
    if (clauses) return clauses;
  }
  return null;
}

/** Clauses with nothing between them: "passes within 5 s", "4 passed 0 failed". */
function readRunOn(phrase: Phrase, command: CommandTraits): Clause[] | null {
  for (const [index, { role }] of phrase.terms.entries()) {
    if (index === 0 || !CLAUSE_OPENERS.includes(role)) continue;
    const halves = [phrase.slice(0, index), phrase.slice(index)] as const;
    const head = readWhole(halves[0], command);
    const tail = head && (readWhole(halves[1], command) ?? readRunOn(halves[1], command));
    if (head && tail && ![...head, ...tail].some(isLoneValue)) return [...head, ...tail];
  }
  return null;
}

/** The failure that an unread phrase opens with, as in "exits 2 naming the missing file": exit 0 must not be implied. */
export function leadingExit(phrase: Phrase, command: CommandTraits): Clause[] {
  const [first, second] = phrase.terms;
  const length =
    first?.role === "failed" && !/^(?:failures?|falhas)$/i.test(first.text)
      ? 1
      : first?.role === "exit" && second
        ? 2
        : 0;
  const isConditional = CONDITION.test(phrase.terms[length]?.text ?? "");
  return length === 0 || isConditional ? [] : (KINDS.exit.read(phrase.slice(0, length), command) ?? []);
}

/** Cut out of its sentence, a word or a number is not known to be something that is printed. */
export function isLoneValue(clause: Clause): boolean {
  return (
    (clause.kind === "text" && clause.mode !== "lacks") || (clause.kind === "number" && clause.source === "output")
  );
}

export function splitAtConjunctions(tokens: Token[]): Token[][] {
  const parts: Token[][] = [[]];
  for (const token of tokens) {
    if (token.role === "and") parts.push([]);
    else parts.at(-1)?.push(token);
  }
  return parts.filter((part) => part.some(({ role }) => role !== "filler"));
}

/** The words inside a code span, when they are a condition (`4 passed`, `exit 0`) and not text to look for. */
export function unwrap(token: Token, source: string, command: CommandTraits): Token[] {
  if (token.role !== "code") return [token];
  const offset = source.indexOf(token.text, token.start);
  const inner = tokenize(token.text).map((part) => ({ ...part, start: part.start + offset, end: part.end + offset }));
  const parts = splitAtConjunctions(inner);
  const compares = inner.some(({ role }) => isRelation(role) && role !== "=") && /[<>≤≥] ?=? ?\d/.test(token.text);
  const isNumeral = inner.length === 1 && inner[0]?.role === "number" && /^\d+$/.test(token.text);
  if (isNumeral) {
    const follows = /(?:exits?|code|status|with|código|[<>=≤≥码为]) *$/i.test(source.slice(0, token.start));
    return follows || command.tallies || command.echoesExitCode || command.isSilent || token.text === "0"
      ? inner
      : [token];
  }
  const isCondition = (part: Token[]): boolean => {
    const phrase = Phrase.of(part, source);
    const clauses = phrase.has("number", "path", "new", "regressions") ? readPhrase(phrase, command) : null;
    return (
      clauses?.every(
        ({ kind }) =>
          ["count", "exit", "json", "new-tests", "baseline"].includes(kind) || (kind === "number" && compares),
      ) ?? false
    );
  };
  return parts.length > 0 && parts.every(isCondition) ? inner : [token];
}
