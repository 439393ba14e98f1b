import type { Table } from "./json.ts";

/** A section's heading (with an empty key) or one setting with its continuation lines. */
export interface Entry {
  section: string;
  key: string;
  lines: string[];
}

const HEADING = /^\[([^\]]*)\]/;
const COMMENT_OR_BLANK = /^\s*(?:[#;]|$)/;
const SEPARATOR = /[=:]/;

export function readEntries(text: string): Entry[] {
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

/** By section, then key: the lines of each value. */
export function readIniTable(text: string): Table {
  const sections = new Map<string, Map<string, string[]>>();
  for (const { section, key, lines } of readEntries(text)) {
    const settings = sections.get(section) ?? new Map<string, string[]>();
    const value = lines.join("\n").slice(key.length).trim().slice(1).split("\n");
    if (key !== "") settings.set(key, value.map((line) => line.trim()).filter(Boolean));
    sections.set(section, settings);
  }
  return Object.fromEntries([...sections].map(([section, settings]) => [section, Object.fromEntries(settings)]));
}
