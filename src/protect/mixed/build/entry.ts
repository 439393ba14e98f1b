/** An element, a statement or a line of a build file. */
export interface Entry {
  /** What it says apart from its entries, whatever its layout. */
  label: string;
  text: string;
  entries: Entry[];
  /** Its text with these entries in place of its own. */
  around(entries: string[]): string;
}

/** Deeper than this, a file counts as unreadable. */
export const DEEPEST = 100;

export function leaf(label: string, text: string): Entry {
  return { label, text, entries: [], around: () => text };
}
