import markdownIt, { type Token } from "markdown-it";
import { UserError } from "../../errors.ts";
import type { Line } from "./lines.ts";
import { splitParagraph } from "./paragraphs.ts";
import { splitProse } from "./spans.ts";

export interface Heading {
  kind: "heading";
  line: number;
  level: number;
  text: string;
}

/** A paragraph or a list item, on one line. */
export interface Statement {
  kind: "paragraph" | "item";
  line: number;
  text: string;
  box: "open" | "ticked" | null;
  children: Block[];
}

export interface Code {
  kind: "code";
  line: number;
  language: string;
  lines: Line[];
}

export interface Table {
  kind: "table";
  line: number;
  header: string[];
  rows: { line: number; cells: string[] }[];
}

export type Block = Heading | Statement | Code | Table;

const DEEPEST_NESTING = 60;
const BOX = /^(?:\\?\[([ xX✓✔~/!>-]?)\\?\](?![([])|([☐□⬜])|[☑☒]\uFE0F?)\s*/;
const QUOTED_OR_PIPE = /'[^'`]{0,999}'|"[^"`]{0,999}"|\\\|/g;
const BULLET = /^\s*(?:[-*+]|\d+[.)]) +(?:\[[ xX]\]|`)/;

export function isStatement(block: Block): block is Statement {
  return block.kind === "paragraph" || block.kind === "item";
}

/** Each paragraph and item, nested ones too, in the order of the file. */
export function allStatements(blocks: Block[]): Statement[] {
  return blocks.filter(isStatement).flatMap((statement) => [statement, ...allStatements(statement.children)]);
}

export function parseBlocks(lines: Line[], path: string): Block[] {
  const parser = markdownIt({ maxNesting: DEEPEST_NESTING + 4 }).disable(["inline", "reference"]);
  const tokens = parser.parse(lines.map(({ text }) => text).join("\n"), {});
  const blocks: Block[] = [];
  const openItems: Statement[] = [];

  for (const [index, token] of tokens.entries()) {
    if (token.type === "list_item_close") openItems.pop();
    if (!token.map) continue;
    const own = lines.slice(token.map[0], token.type.includes("list") ? token.map[0] + 1 : token.map[1]);
    const line = own[0]?.number ?? 1;
    if (token.level > DEEPEST_NESTING) {
      throw new UserError("Lists or quotes are nested too deeply.", "Flatten them.", { path, line });
    }
    const item = openItems.at(-1);
    const siblings = item?.children ?? blocks;
    const content = tokens[index + 1]?.content ?? "";

    if (token.type === "list_item_open") {
      const opened: Statement = { kind: "item", line, text: "", box: null, children: [] };
      siblings.push(opened);
      openItems.push(opened);
    } else if (isHeading(token, content)) {
      siblings.push({ kind: "heading", line, level: Number(token.tag.slice(1)), text: content });
    } else if (token.type === "paragraph_open" || token.type === "heading_open") {
      for (const { text, line, isOutdented } of splitParagraph(content, own)) {
        if (item && !item.text && !item.box && item.children.length === 0) Object.assign(item, readBox(text));
        else (isOutdented ? blocks : siblings).push({ kind: "paragraph", line, text, box: null, children: [] });
      }
    } else if (token.type === "table_open") {
      siblings.push(toTable(own));
    } else if (token.type === "fence" || token.type === "code_block") {
      for (const block of toCode(token, own, path)) siblings.push(block);
    }
  }
  return blocks;
}

/** A rule drawn right under a goal line makes it a heading in Markdown, but not to its author. */
function isHeading(token: Token, content: string): boolean {
  return token.type === "heading_open" && (token.markup.startsWith("#") || !/[\n`:]/.test(content));
}

function readBox(text: string): Pick<Statement, "text" | "box"> {
  const match = BOX.exec(text);
  if (!match) return { text, box: null };
  const isOpen = match[2] !== undefined || (match[1] !== undefined && !/[xX✓✔]/.test(match[1]));
  return { text: text.slice(match[0].length), box: isOpen ? "open" : "ticked" };
}

function toCode(token: Token, own: Line[], path: string): Block[] {
  const skipped = token.type === "fence" ? 1 : 0;
  const line = own[0]?.number ?? 1;
  const texts = token.content.split("\n").slice(0, -1);
  const lines = texts.map((text, index) => ({ text, number: own[index + skipped]?.number ?? line }));
  const isIndentedList = token.type === "code_block" && BULLET.test(token.content);
  if (isIndentedList) return parseBlocks(lines.map(outdentBy(token.content.search(/\S/))), path);
  return [{ kind: "code", line, language: token.info.trim().split(/\s/)[0]?.toLowerCase() ?? "", lines }];
}

function outdentBy(width: number): (line: Line) => Line {
  return ({ text, number }) => ({ text: text.slice(Math.min(width, Math.max(0, text.search(/\S/)))), number });
}

/** Cells come from the raw lines, because markdown-it splits at a pipe in code and unescapes grep's `\|`. */
function toTable([header, , ...rows]: Line[]): Table {
  return {
    kind: "table",
    line: header?.number ?? 1,
    header: toCells(header?.text ?? ""),
    rows: rows.map(({ text, number }) => ({ line: number, cells: toCells(text) })),
  };
}

function toCells(row: string): string[] {
  const cells = splitProse(row.trim().replace(/^(?:> ?){0,9}\|/, ""), /(?<!\\)\|/g);
  return cells.map((cell) => unescapePipes(cell.trim()));
}

function unescapePipes(cell: string): string {
  return cell.replace(QUOTED_OR_PIPE, (match) => (match === "\\|" ? "|" : match));
}
