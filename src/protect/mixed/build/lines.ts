import { type Entry, leaf } from "./entry.ts";

/** A line, or a project of a solution, which takes several. */
const ENTRY = /^Project\(.*(?:\r?\n(?!Project\(|EndProject\b).*){0,200}\r?\nEndProject\b|\S.*/gm;

export function readLines(text: string): Entry {
  const entries = (text.match(ENTRY) ?? []).map((entry) =>
    leaf((entry.split("\n", 1)[0] ?? "").trim().replace(/\s?=\s?/, "="), entry),
  );
  return { label: "", text, entries, around: (lines) => `${lines.join("\n")}\n` };
}
