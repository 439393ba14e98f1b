import { findSuppressions, type Runner } from "../runners/index.ts";

export interface Revision {
  path: string;
  before: string | null;
  after: string | null;
}

export interface Suppression {
  path: string;
  line: number;
  marker: string;
}

/** The suppression comments that the work added. One that moved, even to another file, is not new. */
export function newSuppressions(revisions: Revision[], linters?: Runner[]): Suppression[] {
  const left = new Map<string, number>();
  const candidates = revisions.flatMap(({ path, before, after }) => {
    const earlier = locate(path, before, linters);
    const unmatched = locate(path, after, linters).filter(({ source }) => {
      const index = earlier.findIndex((old) => old.source === source);
      return index < 0 || earlier.splice(index, 1).length === 0;
    });
    for (const { marker } of earlier) left.set(marker, (left.get(marker) ?? 0) + 1);
    return unmatched.map(({ line, marker }) => ({ path, line, marker }));
  });
  return candidates.filter(({ marker }) => {
    const count = left.get(marker) ?? 0;
    left.set(marker, count - 1);
    return count <= 0;
  });
}

function locate(
  path: string,
  text: string | null,
  linters?: Runner[],
): { line: number; marker: string; source: string }[] {
  const found = text === null ? [] : findSuppressions(path, text, linters);
  const lines = found.length > 0 ? (text ?? "").split("\n") : [];
  return found.map(({ line, marker }) => ({ line, marker, source: lines[line - 1]?.trim() ?? "" }));
}
