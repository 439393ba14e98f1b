export interface Insertion {
  at: number;
  text: string;
}

/** Insertions at the same place keep their order. */
export function insertAll(text: string, insertions: Insertion[]): string {
  const sorted = insertions.toSorted((a, b) => a.at - b.at);
  const parts = sorted.map((insertion, index) => text.slice(sorted[index - 1]?.at ?? 0, insertion.at) + insertion.text);
  return parts.join("") + text.slice(sorted.at(-1)?.at ?? 0);
}
