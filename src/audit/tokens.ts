import { posix } from "node:path";

export type Language = "python" | "javascript" | "typescript" | "ruby" | "go" | "rust" | "other";

export interface Token {
  kind: "string" | "number" | "word" | "mark";
  text: string;
  start: number;
  end: number;
  line: number;
  /** For the first token of a line, its column; otherwise null. */
  indent: number | null;
  /** For a bracket, the index of its partner. */
  partner: number | null;
}

/** A source file, read just well enough to tell code from strings and comments. */
export interface Source {
  path: string;
  language: Language;
  text: string;
  tokens: Token[];
}

const LANGUAGES: [RegExp, Language][] = [
  [/^\.py$/, "python"],
  [/^\.[cm]?jsx?$/, "javascript"],
  [/^\.[cm]?tsx?$/, "typescript"],
  [/^\.rb$/, "ruby"],
  [/^\.go$/, "go"],
  [/^\.rs$/, "rust"],
  [/^\.(?:java|kt|scala|cs|swift|php|dart|c|cc|cpp|h|hpp)$/, "other"],
];

const LARGEST_SOURCE = 2 ** 20;
const HASH_COMMENT = "#.*";
const SLASH_COMMENT = String.raw`//.*|/\*[^]*?(?:\*/|$)`;
const REGEX = String.raw`/(?<=(?:[(,=:!&|?[~]|=>|return) ?/)(?:\\.|\[(?:\\.|[^\]\\\n]){0,100}\]|[^/\\\n[]){1,300}/`;
const DOUBLE = String.raw`"(?<!\\")(?:\\.|[^"\\\n]){0,2000}"`;
const SINGLE = String.raw`'(?<!\\')(?:\\.|[^'\\\n]){0,2000}'`;
const TEMPLATE = "`(?<!\\\\`)(?:\\\\[^]|[^`\\\\]){0,20000}`";
const NUMBER = String.raw`\d\w{0,40}(?:\.\d\w{0,40})?`;
const WORD = String.raw`[A-Za-z_$\u0080-\uffff][\w$\u0080-\uffff]*`;
const MARK = String.raw`[=!]==?|[<>:]=|=>|->|&&|\|\||::|\S`;

const STRINGS: Partial<Record<Language, string>> = {
  python: `[rbfuRBFU]{0,2}(?:"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|${DOUBLE}|${SINGLE})`,
  go: `${DOUBLE}|${SINGLE}|\`[^\`]*\``,
  rust: String.raw`b?r#{1,9}"[^]*?(?:"#+|$)|[br]?"(?<!\\")(?:\\[^]|[^"\\]){0,20000}"|'(?:\\.|[^'\\\n])'`,
};
const QUOTED = /^([a-zA-Z]{0,2}#{0,9})("""|'''|["'`])/;
const ESCAPE = /\\(.)/g;
const ESCAPED: Record<string, string> = { n: "\n", t: "\t", r: "\r" };
const CLOSERS: Record<string, string> = { "(": ")", "[": "]", "{": "}" };

export function languageOf(path: string): Language | null {
  const extension = posix.extname(path);
  return LANGUAGES.find(([pattern]) => pattern.test(extension))?.[1] ?? null;
}

/** Null for a file in no known language, or too large to have been written by hand. */
export function readSource(path: string, text: string | null): Source | null {
  const language = languageOf(path);
  if (!language || text === null || text.length > LARGEST_SOURCE) return null;
  return { path, language, text, tokens: pairBrackets(tokenize(text, language)) };
}

function tokenize(text: string, language: Language): Token[] {
  const comment = language === "python" || language === "ruby" ? HASH_COMMENT : SLASH_COMMENT;
  const string = STRINGS[language] ?? `${DOUBLE}|${SINGLE}|${TEMPLATE}`;
  const mark = language in STRINGS ? MARK : `${REGEX}|${MARK}`;
  const tokens: Token[] = [];
  let [line, lineStart, nextBreak] = [1, 0, text.indexOf("\n")];
  for (const match of text.matchAll(new RegExp(`(${comment})|(${string})|(${NUMBER})|(${WORD})|${mark}`, "g"))) {
    const start = match.index;
    for (; nextBreak !== -1 && nextBreak < start; nextBreak = text.indexOf("\n", lineStart)) {
      [line, lineStart] = [line + 1, nextBreak + 1];
    }
    if (match[1]) continue;
    const kind = match[2] ? "string" : match[3] ? "number" : match[4] ? "word" : "mark";
    const indent = (tokens.at(-1)?.end ?? 0) <= lineStart ? start - lineStart : null;
    tokens.push({ kind, text: match[0], start, end: start + match[0].length, line, indent, partner: null });
  }
  return tokens;
}

function pairBrackets(tokens: Token[]): Token[] {
  const open: [number, Token][] = [];
  for (const [index, token] of tokens.entries()) {
    const [at, opener] = open.at(-1) ?? [];
    if (isOpener(token)) open.push([index, token]);
    else if (opener && at !== undefined && CLOSERS[opener.text] === token.text) {
      [opener.partner, token.partner] = [index, at];
      open.pop();
    }
  }
  return tokens;
}

export function isOpener({ kind, text }: Token): boolean {
  return kind === "mark" && Object.hasOwn(CLOSERS, text);
}

/** Where a string's content begins within its text. */
export function openingOf({ text }: Token): number {
  return QUOTED.exec(text)?.[0].length ?? 0;
}

/** What a token says, whichever way it is quoted. */
export function contentOf({ kind, text }: Token): string {
  if (kind !== "string") return text;
  const [opening = "", prefix = "", quote = ""] = QUOTED.exec(text) ?? [];
  const body = text.slice(opening.length, text.lastIndexOf(quote));
  return /r/i.test(prefix) ? body : body.replace(ESCAPE, (_, character: string) => ESCAPED[character] ?? character);
}
