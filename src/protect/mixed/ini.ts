import { type Entry, readEntries, readIniTable } from "../../ini.ts";
import { isTable, type Table } from "../../json.ts";
import { type Format, matchesKey } from "./format.ts";

export const ini: Format = {
  name: /\.(?:ini|cfg)$|^\.(?:flake8|coveragerc|pylintrc|npmrc)$/,
  empty: "",
  codec: { read: readIniTable, write: fromTable },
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

function meaningOf(entries: Entry[]): string {
  const meanings = entries.map(({ section, key, lines }) => {
    const value = lines.join("\n").slice(key.length).trim().slice(1);
    // Each line of a list of commands is one command.
    const separator = key.startsWith("commands") ? /\s*\n\s*/ : /\s+/;
    return JSON.stringify([section, key, value.trim().split(separator)]);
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
