import { type Tag, tagsOf } from "../../../tools/xml.ts";
import { DEEPEST, type Entry, leaf } from "./entry.ts";

/** The child that tells one plugin, profile or execution from the next. */
const IDENTITY = /^(?:artifactId|id)=(.*)/;
const COMMENT = /<!--.*?(?:-->|$)/gs;

/** The root element, with the text around it. Null unless every tag is closed. */
export function readXml(text: string): Entry | null {
  const open: { tag: Tag; entries: Entry[] }[] = [];
  for (const tag of tagsOf(text)) {
    if (tag.opens) open.push({ tag, entries: [] });
    if (open.length > DEEPEST) return null;
    if (!tag.closes) continue;
    const element = open.pop();
    if (element?.tag.name !== tag.name) return null;
    const entry = toEntry(text, element.tag, tag, element.entries);
    const parent = open.at(-1);
    if (!parent) return { ...entry, text };
    parent.entries.push(entry);
  }
  return text.trim() === "" ? leaf("", text) : null;
}

function toEntry(text: string, first: Tag, last: Tag, entries: Entry[]): Entry {
  const inner = entries.length > 0 ? "" : text.slice(first.end, last.start);
  const value = inner.replace(COMMENT, "").trim().replace(/\s+/g, " ");
  const identity = entries.flatMap(({ label }) => IDENTITY.exec(label)?.[1] ?? []);
  // A newer version of a package is still that package.
  const attributes = Object.entries(first.attributes)
    .filter(([name]) => !/^Version/.test(name))
    .map((pair) => pair.join("="));
  const opening = text.slice(first.start, first.end).replace(/\/>$/, ">");
  return {
    label: [first.name, ...identity, ...attributes.sort()].join(" ") + (value && `=${value}`),
    text: text.slice(first.start, last.end),
    entries,
    around: (lines) => [opening, ...lines, `</${first.name}>`].join("\n"),
  };
}
