import type { Table } from "../../json.ts";
import type { Edit } from "../../text.ts";

/** The part of a mixed file that a check reads. Tests inside source files need no naming. */
export interface Section {
  /** Key paths in JSON, TOML or INI: ["scripts", "test"], ["tool", "pytest"], ["tool:pytest"]. A last `*` matches any ending. */
  keys: string[][];
  /** The make targets on the way. In a makefile, `keys` are the variables that the other makefiles use. */
  targets: string[];
}

/** The section of a build file has no keys of its own: the tool's rules pick it out. */
export const BUILD_SECTION: Section = { keys: [["(checks)"]], targets: [] };

export function isBuildSection({ keys }: Section): boolean {
  return keys.some(([key]) => key === BUILD_SECTION.keys[0]?.[0]);
}

export interface Format {
  name: RegExp;
  /** A file of this format with nothing in it. */
  empty: string;
  /** For settings files: the text as a table, or null when it is unreadable, and back. */
  codec?: { read(text: string): Table | null; write(table: Table): string };
  /** For source files: whether there are tests in it. It loads no parser, and a file that has none is never parsed. */
  hasTests?(text: string): boolean;
  /** `current` with the section of `frozen`: the very same text when they agree, null when either is unreadable. */
  restore(frozen: string, current: string, section: Section, path: string): string | null;
}

/** `a*` matches any ending, and `!a|b` any key but those. */
export function matchesKey(pattern: string, key: string): boolean {
  if (pattern.startsWith("!")) return !pattern.slice(1).split("|").includes(key);
  return pattern.endsWith("*") ? key.startsWith(pattern.slice(0, -1)) : key === pattern;
}

export interface Span {
  start: number;
  end: number;
}

export function insertion(position: number, text: string): Edit {
  return { start: position, end: position, text };
}

/** Gives a function that numbers repeats, so that the second `impl Foo` of one file meets the second of another. */
export function uniqueKeys(): (key: string) => string {
  const counts = new Map<string, number>();
  return (key) => {
    const count = (counts.get(key) ?? 0) + 1;
    counts.set(key, count);
    return `${key}#${count}`;
  };
}
