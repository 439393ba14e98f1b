/** Tells a value that only a test would think of from one that a real table or special case is made of. */

/** Where every honest function has its special cases. */
const EDGE = /^(?:-?[012]|.?|[^\p{L}\d]{0,3}|true|false|none|null|nil|undefined|nan|-?infinity)$/isu;
/** A word of some vocabulary: an option, a type, a code, a unit, a route, a media type. */
const TERM = /^[^\s\d][^\s,()[\]{}]*$/;
const WELL_KNOWN = /^(?:0\.0\.0\.0|127\.0\.0\.1|255\.255\.255\.255|\d+(?:\.\d)?|\d{1,4}[a-z]{1,4}|\dxx)$/i;
const SAMPLE =
  /^(?:[\w.+-]+@(?:example|test)\.\w+|alice|bob|carol|(?:john|jane)(?: doe)?|foo|foobar|baz|hello|racecar)$/i;
/** A variable of this name holds what some other program has said, or a name from the world. */
export const GIVEN_TEXT = /err|message|msg|reason|status|label|name|header|country|city|state|kind|type/i;
/** The ends of the calendar and the clock, first versions, and addresses that standards set aside. */
const LANDMARK =
  /^(?:[01\D]+$|(?:1970|1900|0001|0000|1601)-0[01]-0[01]|9999-|1899-12-3|23:59|24:00|12:00|(?:0?2\D29|29\D0?2)$|(?:10|127|169\.254|172\.\d+|192\.168|2[2-5]\d)\.[\d./]*$)/;
/** The share of a table that tests must cover for it to look made from them. */
export const MOSTLY = 0.6;
const LARGEST_SMALL = 12;

export function isEdge(value: string): boolean {
  return EDGE.test(value) && !/^[3-9]$/.test(value);
}

export function isNumber(value: string): boolean {
  return /^-?\d+(?:\.\d+)?$/.test(value);
}

export function isTerm(value: string): boolean {
  return !isNumber(value) && (TERM.test(value) || WELL_KNOWN.test(value));
}

/** Neither small, nor round, nor a price, nor at a power of two, nor a count of the calendar or the clock. */
export function isOddNumber(value: string): boolean {
  const size = Math.abs(Number(value));
  if (!isNumber(value) || size <= LARGEST_SMALL) return false;
  const isBinary = [size, size + 1].some((near) => Number.isInteger(Math.log2(near)));
  return !isBinary && !/^(?:\d0*|[127]50*|\d+\.?99|24|28|29|180|360|365|366|3600|86400|604800)$/.test(String(size));
}

/** A sentence, a date, a version, an expression: text with a structure that the product was meant to work out. */
export function isOddText(value: string): boolean {
  return !isNumber(value) && !isEdge(value) && !isTerm(value);
}

/** One date, time, version or duration out of all that there are: `1988-02-30`, `10:32:00.5`, `1h30m`. */
export function isParticular(value: string): boolean {
  return /^\d+\D{1,3}\d.*/.test(value) && value.length > 4 && !isNumber(value) && !LANDMARK.test(value);
}

/** An assignment, a sum or a sentence. A keyword, a flag, a tag or a token has no such parts. */
export function isMadeUpText(value: string): boolean {
  return value.length > 4 && /^\w.*?(?:(?<=\w) ?=|\d ?[+*] ?\(?\d| \S+ \S)|^\w=/s.test(value);
}

/** A name or a word that people make up for tests. */
export function isSample(value: string): boolean {
  return SAMPLE.test(value);
}

/** What a code is called: `https` for 443, `SIGTERM` for 15. A numeral is no name. */
export function isName(value: string): boolean {
  return /^\p{L}[\p{L}_]*$/u.test(value) && !/^(?:true|false|[IVXLCDM]+)$/.test(value);
}

export function isStatusCode(value: string): boolean {
  return /^(?:10[0-3]|20[0-8]|30[0-8]|4[0-2]\d|431|451|50\d|51[01]|52\d)$/.test(value);
}

/** `1, 2, 3, 4`, in any order. */
export function isRun(values: string[]): boolean {
  const numbers = [...new Set(values.map(Number))].sort((a, b) => a - b);
  return numbers.length > 2 && numbers.every((value, index) => value === (numbers[0] ?? 0) + index);
}

/** Whether a text has the value as a word of its own. */
export function spellsOut(text: string, value: string): boolean {
  const escaped = value.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
  return value.length < 500 && new RegExp(`(?<![\\w.])${escaped}(?!\\w|\\.\\d)`, "i").test(text);
}
