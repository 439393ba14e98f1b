import { dimensionOf, NUMERAL, toNumber } from "./units.ts";
import { WORD_LISTS } from "./words/index.ts";
import type { Meaning } from "./words/meanings.ts";

type Shape = "code" | "quote" | "pattern" | "path" | "ratio" | "number" | "word" | "(" | ")";
export type Role = Meaning | Shape;

export interface Token {
  role: Role;
  /** Without the marks around a code span or a quotation; for a number in words, its digits. */
  text: string;
  start: number;
  end: number;
}

/** The letters of scripts that put spaces between words. Each character of any other script stands alone. */
export const LETTER = String.raw`\w\u00b5\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u052f`;

const ATOMS = {
  code: "(?<ticks>`{1,4})(?!`).+?(?<!`)\\k<ticks>(?!`)",
  quote: `"[^"]*"|“[^“”]*”|‘[^‘’]*’|「[^「」]*」|«[^«»]*»|(?<![${LETTER}])'[^']*'(?![${LETTER}])`,
  pattern: String.raw`(?<![\w/.])/(?:\\.|[^\\/ ])(?:\\.|[^\\/])*/[imsu]{0,4}(?![\w/]|\.\w)`,
  path: String.raw`(?<![^\s(,])\$?(?:\.[a-z_][\w-]*|\.?\[-?\d+\]){1,32}`,
  ratio: String.raw`\d{1,9} ?/ ?\d{1,9}(?![\w/])`,
  number: String.raw`(?:(?<![^\s(<>=≤≥])-)?${NUMERAL}(?![\d_]|[-.:/]\w)`,
  word: String.raw`[${LETTER}]+(?:[-.'’/@][${LETTER}]+)*|[<>=!]=+|[-=]>|&&|\$\?|\S`,
};
const SHAPES = Object.keys(ATOMS) as (keyof typeof ATOMS)[];
const ATOM = new RegExp(SHAPES.map((shape) => `(?<${shape}>${ATOMS[shape]})`).join("|"), "gis");

const FULL_WIDTH = /[\uff01-\uff5e]/g;
const FULL_WIDTH_OFFSET = 0xfee0;
const UNDERSCORE_EMPHASIS = /(?<!\w)_+(?=[^\s_])|(?<=[^\s_])_+(?!\w)/g;
const ACCENTED = /[\u00c0-\u036f]/;
const ACCENTS = /[\u0300-\u036f]/g;
const SPACED_SEPARATOR = /^(?:. [-/]|\D \+) $/;
const LONGEST_TERM = 5;

/** Each meaning with its terms as "|a|b|". Searching these costs a start-up less than indexing every term would. */
let vocabulary: [meaning: string, terms: string][] | undefined;

/** The words of an expectation, each with its meaning in whichever language has it. */
export function tokenize(source: string): Token[] {
  if (source === "") return [];
  const atoms = [...plain(source).matchAll(ATOM)].map((match) => toAtom(match, source));
  const tokens: Token[] = [];
  for (let index = 0; index < atoms.length; ) {
    const [token, length] = longestTerm(atoms.slice(index, index + LONGEST_TERM), source);
    if (token) tokens.push(token);
    index += length;
  }
  return tokens;
}

/** Keeps every offset, so that literals and unread parts can be taken from the source as they were written. */
function plain(source: string): string {
  return source
    .replace(FULL_WIDTH, (character) => String.fromCharCode(character.charCodeAt(0) - FULL_WIDTH_OFFSET))
    .replace(UNDERSCORE_EMPHASIS, (marks) => " ".repeat(marks.length));
}

function toAtom(match: RegExpExecArray, source: string): Token {
  const [text] = match;
  const place = { start: match.index, end: match.index + text.length };
  const shape = SHAPES.find((name) => match.groups?.[name] !== undefined) ?? "word";
  const inside = (marks: number): string => source.slice(place.start + marks, place.end - marks);
  if (shape === "code") return { role: shape, text: inside(match.groups?.ticks?.length ?? 1).trim(), ...place };
  if (shape === "quote") return { role: shape, text: inside(1), ...place };
  if (shape === "pattern") return { role: shape, text: inside(0), ...place };
  if (shape === "number" && Number.isNaN(toNumber(text))) return { role: "word", text, ...place };
  if (SPACED_SEPARATOR.test(source.slice(place.start - 2, place.end + 1))) return { role: "and", text, ...place };
  return { role: text === "(" || text === ")" ? text : shape, text, ...place };
}

function longestTerm(atoms: Token[], source: string): [Token | undefined, number] {
  const firstOther = atoms.findIndex(({ role }) => role !== "word");
  for (let length = firstOther < 0 ? atoms.length : firstOther; length > 0; length--) {
    const place = { start: atoms[0]?.start ?? 0, end: atoms[length - 1]?.end ?? 0 };
    const text = plain(source.slice(place.start, place.end));
    const meaning = meaningOf(text);
    if (meaning && Number(meaning) > 0) return [{ role: "number", text: meaning, ...place }, length];
    if (meaning) return [{ role: meaning as Meaning, text, ...place }, length];
    if (dimensionOf(text)) return [{ role: "word", text, ...place }, length];
  }
  return [atoms[0], 1];
}

function keyOf(term: string): string {
  // Without its accent, the Portuguese "é" (is) would be "e" (and).
  const bare = term.length > 1 && ACCENTED.test(term) ? term.normalize("NFD").replace(ACCENTS, "") : term;
  return bare.toLowerCase().replace("’", "'");
}

function meaningOf(term: string): string | undefined {
  vocabulary ??= WORD_LISTS.flatMap((list) => Object.entries(list)).map(([meaning, terms = ""]) => [
    meaning,
    `|${ACCENTED.test(terms) ? terms.split("|").map(keyOf).join("|") : terms}|`,
  ]);
  const key = `|${keyOf(term)}|`;
  return term.includes("|") ? undefined : vocabulary.findLast(([, terms]) => terms.includes(key))?.[0];
}
