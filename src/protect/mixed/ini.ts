import { isTable, type Table } from "../../json.ts";
import { type Format, matchesKey } from "./format.ts";

/** A section's heading (with an empty key) or one setting with its continuation lines. */
interface Entry {
  section: string;
  key: string;
  lines: string[];
}

const HEADING = /^\[([^\]]*)\]/;
const COMMENT_OR_BLANK = /^\s*(?:[#;]|$)/;
const SEPARATOR = /[=:]/;

export const ini: Format = {
  name: /\.(?:ini|cfg)$|^\.(?:flake8|coveragerc|pylintrc|npmrc)$/,
  empty: "",
  codec: { read: toTable, write: fromTable },
  restore(frozenText, currentText, { keys }): string {
    const bears = (entry: Entry): boolean =>
      keys.some(([first = "*", key]) =>
        entry.section === ""
          ? key === undefined && matchesKey(first, entry.key)
          : matchesKey(first, entry.section) && (key === undefined || matchesKey(key, entry.key)),
      );
    const frozen = readEntries(frozenText).filter(bears);
    const current = readEntries(currentText);
    if (meaningOf(frozen) === meaningOf(current.filter(bears))) return currentText;
    return writeEntries([...current.filter((entry) => !bears(entry)), ...frozen]);
  },
};

function readEntries(text: string): Entry[] {
  const entries: Entry[] = [];
  let section = "";
  let indent = 0;
  for (const line of text.trimStart().split(/\r?\n/)) {
    if (COMMENT_OR_BLANK.test(line)) continue;
    const last = entries.at(-1);
    const content = line.trimStart();
    if (last?.key && line.length - content.length > indent) {
      last.lines.push(line);
      continue;
    }
    indent = line.length - content.length;
    const heading = HEADING.exec(content)?.[1];
    section = heading?.trim() ?? section;
    const key = heading === undefined ? (content.split(SEPARATOR, 1)[0] ?? "").trim() : "";
    entries.push({ section, key, lines: heading === undefined ? [content] : [] });
  }
  return entries;
}

function meaningOf(entries: Entry[]): string {
  const meanings = entries.map(({ section, key, lines }) => {
    const value = lines.join("\n").slice(key.length).trim().slice(1);
    return JSON.stringify([section, key, value.trim().split(/\s+/)]);
  });
  return meanings.sort().join("\n");
}

function writeEntries(entries: Entry[]): string {
  const sections = new Map<string, string[]>([["", []]]);
  for (const { section, lines } of entries) {
    const written = sections.get(section) ?? [`[${section}]`];
    written.push(...lines);
    sections.set(section, written);
  }
  const blocks = [...sections.values()].filter((lines) => lines.length > 0);
  return blocks.map((lines) => `${lines.join("\n")}\n`).join("\n");
}

/** By section, then key: the lines of each value. */
function toTable(text: string): Table {
  const sections = new Map<string, Map<string, string[]>>();
  for (const { section, key, lines } of readEntries(text)) {
    const settings = sections.get(section) ?? new Map<string, string[]>();
    const value = lines.join("\n").slice(key.length).trim().slice(1).split("\n");
    if (key !== "") settings.set(key, value.map((line) => line.trim()).filter(Boolean));
    sections.set(section, settings);
  }
  return Object.fromEntries([...sections].map(([section, settings]) => [section, Object.fromEntries(settings)]));
}

function fromTable(table: Table): string {
  const entries = Object.entries(table).map(([section, settings]) => ({
    section,
    key: "",
    lines: Object.entries(isTable(settings) ? settings : {}).map(
      ([key, lines]) => `${key} = ${[lines].flat().join("\n    ")}`,
    ),
  }));
  return writeEntries(entries);
}
