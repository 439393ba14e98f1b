import { excerpt, fitBytes, formatCount } from "../../text.ts";
import { codeSpan, type Piece, splitCodeSpans } from "./code-spans.ts";

const MARKUP = /[\\`*_[\]<>&~$#]/g;
const BLOCK_MARKER = /^(\d*)([-+=.)])/;
const WORD_BREAK = /( +)/;
/** GitHub links these even when they are escaped, but never in code: mentions, addresses and issue numbers. */
const LINKABLE = /@|:\/\/|www\.|#\d|\bgh-\d/i;
const MAX_TABLE_BYTES = 24_000;

/** A sentence as Markdown: its `code` stays code, and nothing else in it is markup. */
export function prose(sentence: string, length = 600): string {
  const pieces = splitCodeSpans(excerpt(sentence, length).trim()).flatMap(setLinksApart);
  return joinNeighbours(pieces)
    .map(({ text, isCode }) => (isCode ? codeSpan(text) : text.replace(MARKUP, "\\$&")))
    .join("")
    .replace(BLOCK_MARKER, "$1\\$2");
}

function setLinksApart(piece: Piece): Piece[] {
  if (piece.isCode) return [piece];
  return piece.text
    .split(WORD_BREAK)
    .filter(Boolean)
    .map((text) => ({ text, isCode: LINKABLE.test(text) }));
}

/** Two code spans that touch would be read as other backticks, with their content outside. */
function joinNeighbours(pieces: readonly Piece[]): Piece[] {
  const joined: Piece[] = [];
  for (const piece of pieces) {
    const last = joined.at(-1);
    if (last?.isCode === piece.isCode) last.text += piece.text;
    else joined.push({ ...piece });
  }
  return joined;
}

export function code(text: string): string {
  return codeSpan(excerpt(text));
}

/** A table of cells that are Markdown already; empty without rows. */
export function table(head: readonly string[], rows: readonly string[][]): string {
  if (rows.length === 0) return "";
  const shown = fitBytes(rows.map(tableRow), MAX_TABLE_BYTES);
  const rest = shown.length < rows.length ? ["", `and ${formatCount(rows.length - shown.length)} more`] : [];
  return [tableRow(head), tableRow(head.map(() => "---")), ...shown, ...rest].join("\n");
}

function tableRow(cells: readonly string[]): string {
  return `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
}

export function list(items: readonly string[]): string {
  return items.map((item) => `- ${item}`).join("\n");
}

/** Content that stays closed until it is clicked. The title is never a user's text. */
export function folded(title: string, content: string): string {
  return content === "" ? "" : `<details><summary>${title}</summary>\n\n${content}\n\n</details>`;
}

/** A heading and its blocks; nothing when all of them are empty. */
export function titled(heading: string, ...blocks: string[]): string[] {
  const [first, ...rest] = blocks.filter(Boolean);
  return first === undefined ? [] : [`### ${heading}\n\n${first}`, ...rest];
}

/** Whole blocks, as many as fit, so that no fence or table is left open. */
export function joinBlocks(blocks: readonly string[], bytes: number): string {
  const all = blocks.filter(Boolean).map((block) => `${block}\n`);
  const notice = "The rest is left out for its length; `goalcheck verify --json` has all of it.\n";
  const shown = fitBytes(all, bytes - notice.length);
  return [...shown, ...(shown.length < all.length ? [notice] : [])].join("\n");
}
