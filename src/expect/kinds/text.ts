import type { Output } from "../../run/types.ts";
import type { Clause, TextClause } from "../clauses.ts";
import type { CommandTraits } from "../command.ts";
import type { Phrase } from "../phrase.ts";
import { BOTH, escaped, firstMatch, lastLine, lineAround, matchInOrder, quoted, wholeOutput } from "../scan.ts";
import { onStream, takeStream } from "../streams.ts";
import { LETTER } from "../tokens.ts";
import type { Observation } from "../types.ts";
import { isRange } from "../versions.ts";
import type { Kind, Outcome } from "./kind.ts";

const LONGEST_EXACT_OUTPUT = 2 ** 16;
const IS_LETTER = new RegExp(`[${LETTER}]`);
/** Capitals, a number, a version, a name from code: nobody writes prose that way. */
const LITERAL =
  /^(?:[A-Z][A-Z\d_]+(?::? [A-Z\d_]+)*|(?:HTTP )?\d{3} [A-Z][A-Za-z]+|-?\d[\d.,]*|v?\d+(?:\.\d+)+\S*|\w+_\w+|true|false|True|False)$/;
const HTTP_STATUS = /^(?:HTTP|status|code|código)(?: status| code)*:? ([1-5]\d\d)$/i;
/** "Prints a DataFrame" describes the output. */
const TYPE_NAME = /[a-z][A-Z]/;
/** So do "prints the product" and "prints a UUID", but not "prints the text hello" or "returns a 404". */
const ARTICLE = /(?<![^\s(])(?:the|an?|its|os?|as)(?: (?:full|whole|entire|expected|existing|remaining|total))* $/i;
const VERSION = /^\d+\.\d/;
const ENDS_IN_VERSION = /\d\.\d{1,9}\.\d{1,9}$|^v\d{1,9}\.\d{1,9}$/;
/** What makes another version of `1.2.0`: "-beta" and ".dev1", but not the platform in a file's name. */
const PRERELEASE = String.raw`-(?!linux|darwin|macos|win|x86|x64|amd64|arm|aarch|py\d|cp\d)[A-Za-z\d]|\.(?:dev|post|rc)\d`;
const NEGATION = "\\b(?:not|NOT|Not|não|NÃO)[ -]|[不未]";

function read(whole: Phrase, command: CommandTraits): Clause[] | null {
  const { phrase, place } = takeStream(whole);
  const words = phrase.without("shows", "matches", "exactly", "=", "no", "not", "exists");
  const texts = words.has("code", "quote") ? marked(words) : unmarked(phrase, words, command);
  if (!texts || texts.includes("") || isRange(texts, words, command)) return null;
  // In "=== PASS ===" the signs are decoration.
  const isExact = phrase.has("exactly", "=") && phrase.terms.at(-1)?.role !== "=";
  if (isExact && whole.has("stderr")) return null;
  if (phrase.has("no", "not")) return isExact ? null : [{ kind: "text", mode: "lacks", texts, ...place }];
  if (phrase.has("exists")) return null;
  return [isExact ? { kind: "text", mode: "equals", texts } : { kind: "text", mode: "contains", texts, ...place }];
}

function marked(words: Phrase): string[] | null {
  const literals = words.without("or").terms;
  const areAlternatives = literals.length === 1 || words.has("or");
  return areAlternatives && words.hasOnly("code", "quote", "or") ? literals.map(({ text }) => text) : null;
}

/** Words without backticks or quotes are text only where they cannot be a description of it. */
function unmarked(phrase: Phrase, words: Phrase, command: CommandTraits): string[] | null {
  if (words.has("description", "json") || phrase.has("matches")) return null;
  const [first] = words.terms;
  const isDescribed = first && !/^-?v?\d/.test(first.text) && ARTICLE.test(phrase.fillersBefore(first));
  if (isDescribed && !command.unknownRules?.includes("articles")) return null;
  if (LITERAL.test(words.text)) return [words.text];
  const isOneWord =
    words.terms.length === 1 && words.has("word") && IS_LETTER.test(words.text) && !TYPE_NAME.test(words.text);
  if (!isOneWord || phrase.has("no", "not")) return null;
  return phrase.has("shows", "exactly") || command.printsValue ? [words.text] : null;
}

/** Whatever else the words may mean, they are text when the command itself prints them: `… && echo done`. */
export function readEchoed(phrase: Phrase, command: CommandTraits): Clause[] | null {
  const { text, terms } = phrase.without("shows");
  const status = command.calls.flat().includes("curl") ? HTTP_STATUS.exec(text)?.[1] : undefined;
  if (status) return [{ kind: "text", mode: "contains", texts: [status] }];
  const isEchoed = new RegExp(`\\b(?:echo |printf |print\\(|log\\()["']?${escaped(text)}(?![${LETTER}])`).test(
    command.text,
  );
  const isAnswer = text === "OK" || (command.printsValue && /^(?:ok|pass|success)$/i.test(text));
  if (terms.length === 0 || phrase.has("number") || !(isEchoed || isAnswer)) return null;
  return [{ kind: "text", mode: "contains", texts: [text], ...takeStream(phrase).place }];
}

function describe({ mode, texts, stream, after }: TextClause): string {
  const verb = { contains: "prints", lacks: "does not print", equals: "prints exactly" }[mode];
  return `${verb} ${eitherOf(texts)}${onStream(stream)}${after ? ` after ${eitherOf(after.at(-1) ?? [])}` : ""}`;
}

function eitherOf(texts: string[]): string {
  return texts.map(quoted).join(" or ");
}

function judge({ mode, texts, stream, after, isSubstring }: TextClause, { output }: Observation): Outcome {
  if (mode === "equals") {
    const whole = wholeOutput(output, LONGEST_EXACT_OUTPUT)?.trim();
    return {
      observed: whole === undefined ? "a long output" : quoted(whole),
      holds: texts.some((text) => text.trim() === whole),
    };
  }
  const toPattern = (alternatives: string[]): RegExp =>
    new RegExp(
      alternatives.map((text) => (isSubstring ? escaped(text) : asToken(text.trim() || text, mode))).join("|"),
      "g",
    );
  const match = firstMatch(output, stream ? [stream] : BOTH, toPattern(texts));
  if (mode === "lacks") return { observed: match ? quoted(lineAround(match)) : "not printed", holds: !match };
  if (!match) {
    const isElsewhere = stream && firstMatch(output, BOTH, toPattern(texts));
    return { observed: isElsewhere ? `printed, but not on ${stream}` : ending(output), holds: false };
  }
  const inOrder = after ? matchInOrder(output, "both", [...after, texts].map(toPattern)) : match;
  return {
    observed: inOrder ? quoted(lineAround(inOrder)) : "printed, but not in that order",
    holds: inOrder !== null,
  };
}

/** The text comes first and what precedes it is checked afterwards, so that the engine can skip ahead to it. */
function asToken(text: string, mode: TextClause["mode"]): string {
  const body = escaped(text).replace(/\s+/g, "[ \\t]{1,200}");
  const [first = "", last = ""] = [text[0], text.at(-1)];
  const notBefore = [
    VERSION.test(text) ? `(?![vV])[${LETTER}]` : IS_LETTER.test(first) && `[${LETTER}]`,
    /\d/.test(first) && String.raw`\d[.,]|(?<![\w-])-`,
    mode === "contains" && NEGATION,
  ].filter(Boolean);
  const notAfter = [
    IS_LETTER.test(last) && `[${LETTER}]`,
    /\d/.test(last) && String.raw`[.,]\d`,
    mode === "contains" && ENDS_IN_VERSION.test(text) && PRERELEASE,
  ].filter(Boolean);
  const behind = notBefore.length > 0 ? `(?<!(?:${notBefore.join("|")})${body})` : "";
  return `${body}${notAfter.length > 0 ? `(?!${notAfter.join("|")})` : ""}${behind}`;
}

function ending(output: Output): string {
  const line = lastLine(output) || lastLine(output, "stderr");
  return line ? quoted(line.trim()) : "no output";
}

export const text: Kind<TextClause> = { read, describe, judge };
