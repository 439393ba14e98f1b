import { type Block, parseBlocks } from "./blocks.ts";
import { decode } from "./decode.ts";
import { prepareLines } from "./lines.ts";
import { type Fields, parseYaml } from "./yaml.ts";

export interface Document {
  path: string;
  /** The file's lines, as written. */
  lines: string[];
  frontmatter: Fields;
  blocks: Block[];
}

const RULE = /^---\s*$/;
const ABOVE_FRONTMATTER = /^(?:\s*|# .*|<!--.*-->\s*)$/;
const KEY = /^[A-Za-z_][\w-]*:(?:\s|$)/;
const YAML_LINE = /^(?:[a-z_][\w-]*:(?:\s|$)|\s|- |# |$)/;
/** `{{TITLE}}` in an unfilled template is a mapping with a mapping for a key. */
const TEMPLATE_VALUE = /(?<=: )\{\{[^{}]{0,80}\}\}.*/;
/** Agents write sentences such as "Step 1: add it" under these keys, and their own tools take them unquoted. */
const FREE_TEXT =
  /^((?:title|task|name|blocker|active_step|current_phase|last_evaluation):) +(`.*|[^\s"'“‘[{|>][^#]*?: .*)$/;
const CURLY_VALUE = /(?<=: |- )[“‘](.{0,999})[”’]\s*$/;

export function readDocument(source: string | Uint8Array, path: string): Document {
  const lines = decode(source, path).split("\n");
  if (/\.json$/i.test(path)) return { path, lines, frontmatter: {}, blocks: [] };
  const [start, end] = findFrontmatter(lines) ?? [0, -1];
  const yaml = lines.slice(start + 1, Math.max(end, 0)).map(repairYaml);
  const body = lines.map((line, index) => (index >= start && index <= end ? "" : line));
  return {
    path,
    lines,
    frontmatter: yaml.length > 0 ? parseYaml(yaml.join("\n"), path, start + 2) : {},
    blocks: parseBlocks(prepareLines(body), path),
  };
}

/** The line that holds some text, for what YAML and shell files say. */
export function lineOf(lines: string[], text: string): number {
  const start = text.slice(0, 40).split(/["'\n]/)[0] ?? "";
  return lines.findIndex((line) => line.includes(start)) + 1 || 1;
}

function findFrontmatter(lines: string[]): [number, number] | null {
  const start = lines.findIndex((line) => !ABOVE_FRONTMATTER.test(line));
  if (!RULE.test(lines[start] ?? "")) return null;
  const end = lines.findIndex((line, index) => index > start && RULE.test(line));
  const inner = lines.slice(start + 1, Math.max(end, 0));
  if (!KEY.test(inner.find((line) => /^[^#\s]/.test(line)) ?? "")) return null;
  // Under a title, two rules may as well enclose Markdown.
  const isAtTop = lines.slice(0, start).every((line) => !line.trim());
  return isAtTop || inner.every((line) => YAML_LINE.test(line)) ? [start, end] : null;
}

function repairYaml(line: string): string {
  return line
    .replace(/^[\s\w-]*:?\s*/, (start) => start.replaceAll("\u00A0", " "))
    .replace(TEMPLATE_VALUE, "null")
    .replace(FREE_TEXT, (_, key: string, value: string) => `${key} ${JSON.stringify(value)}`)
    .replace(CURLY_VALUE, (_, value: string) => JSON.stringify(value));
}
