/** Reads a build script as statements in brackets. No grammar is at hand for these languages, and this much needs none. */

import { DEEPEST, type Entry, leaf } from "./entry.ts";

export interface Language {
  comment: RegExp;
  /** The brackets whose contents are entries of their own. */
  enters: string[];
  /** It has blocks from `do` or `fn` to `end`. */
  hasBlockWords?: boolean;
}

/** A token, or a pair of brackets with all that is in it. */
interface Piece {
  start: number;
  end: number;
  words: string;
  group?: { opening: string; pieces: Piece[]; close: number };
}

const BRACKETS: [string, string][] = [
  ["(", ")"],
  ["[", "]"],
  ["{", "}"],
];
const BLOCK_WORDS: [string, string][] = [
  ["do", "end"],
  ["fn", "end"],
];
const STRING = String.raw`"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?`;
const OTHER_TOKEN = String.raw`:?[\w.$]+:?|\\.|->|\n|\S`;
/** A statement goes on in the next line after, or before, one of these. */
const UNFINISHED = /^[,=+&|?]$|[.:]$/;
const CONTINUING = /^(?:[.?&|{]|else$)/;
const NAME = /^name(?::| =) "(.*)"$/;

/** Null unless every bracket is closed. */
export function readScript(text: string, language: Language): Entry | null {
  const pieces = readPieces(text, language);
  if (!pieces) return null;

  function toEntry(statement: Piece[]): Entry {
    const [{ start = 0 } = {}, { start: opens = 0, end = 0, group = undefined } = {}] = [
      statement[0],
      statement.at(-1),
    ];
    if (!group || !language.enters.includes(group.opening)) return leaf(wordsOf(statement), text.slice(start, end));
    const isList = group.opening === "(" || group.opening === "[";
    const entries = (isList ? itemsOf(group.pieces) : statementsOf(group.pieces)).map(toEntry);
    const name = entries.flatMap(({ label }) => NAME.exec(label)?.[1] ?? []);
    const [before, after] = [text.slice(start, opens) + group.opening, text.slice(group.close, end)];
    return {
      label: [wordsOf(statement.slice(0, -1)), ...name].join(" "),
      text: text.slice(start, end),
      entries,
      around: (lines) => `${before}\n${lines.join(isList ? ",\n" : "\n")}\n${after}`,
    };
  }

  // A first line that is a comment may name the version of the language.
  const head = text.slice(0, pieces.find(isCode)?.start);
  return {
    label: "",
    text,
    entries: statementsOf(pieces).map(toEntry),
    around: (lines) => `${head}${lines.join("\n")}\n`,
  };
}

function readPieces(text: string, { comment, hasBlockWords }: Language): Piece[] | null {
  const closers = new Map(hasBlockWords ? [...BRACKETS, ...BLOCK_WORDS] : BRACKETS);
  const closing = new Set(closers.values());
  const open: { opening: string; start: number; around: Piece[] }[] = [];
  let pieces: Piece[] = [];
  for (const { 0: token, 1: remark, index } of text.matchAll(
    new RegExp(`(${comment.source})|${STRING}|${OTHER_TOKEN}`, "g"),
  )) {
    const end = index + token.length;
    if (closers.has(token)) {
      if (open.push({ opening: token, start: index, around: pieces }) > DEEPEST) return null;
      pieces = [];
    } else if (closing.has(token)) {
      const { opening = "", start = 0, around = [] } = open.pop() ?? {};
      if (closers.get(opening) !== token) return null;
      around.push({
        start,
        end,
        words: `${opening} ${wordsOf(pieces)} ${token}`,
        group: { opening, pieces, close: index },
      });
      pieces = around;
    } else if (!remark) pieces.push({ start: index, end, words: token.replaceAll("'", '"') });
  }
  return open.length === 0 ? pieces : null;
}

function isCode({ words }: Piece): boolean {
  return words !== "\n";
}

function wordsOf(pieces: Piece[]): string {
  return pieces
    .filter(isCode)
    .map(({ words }) => words)
    .join(" ");
}

function itemsOf(pieces: Piece[]): Piece[][] {
  const items: Piece[][] = [[]];
  for (const piece of pieces.filter(isCode)) {
    if (piece.words === ",") items.push([]);
    else items.at(-1)?.push(piece);
  }
  return items.filter((item) => item.length > 0);
}

function statementsOf(pieces: Piece[]): Piece[][] {
  const statements: Piece[][] = [];
  let previous = ";";
  let isNewLine = false;
  for (const piece of pieces) {
    const { words } = piece;
    if (words !== "\n" && words !== ";") {
      const goesOn = !isNewLine || UNFINISHED.test(previous) || CONTINUING.test(words);
      if (goesOn && previous !== ";" && previous !== "->") statements.at(-1)?.push(piece);
      else statements.push([piece]);
    }
    isNewLine = words === "\n";
    if (!isNewLine) previous = words;
  }
  return statements;
}
