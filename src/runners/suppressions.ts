import { posix } from "node:path";
import { commentsIn } from "./comments.ts";
import { COVERAGE_TOOLS, GO_BUILD } from "./exclusions.ts";
import { RUNNERS } from "./registry.ts";
import type { Silenceable } from "./types.ts";

const TOOLS = [...RUNNERS, ...COVERAGE_TOOLS, GO_BUILD];

export function canHoldSuppressions(path: string): boolean {
  return markersFor(posix.extname(path), TOOLS).length > 0;
}

function markersFor(extension: string, linters: readonly Silenceable[]): RegExp[] {
  return linters.flatMap(({ suppression }) =>
    suppression?.files.includes(`**/*${extension}`) ? [suppression.marker] : [],
  );
}

/** The comments and attributes that silence a linter, type checker or coverage tool, each with the rules that it names. */
export function findSuppressions(
  path: string,
  text: string,
  linters: readonly Silenceable[] = TOOLS,
): { line: number; marker: string }[] {
  const extension = posix.extname(path);
  const markers = markersFor(extension, linters);
  if (markers.length === 0) return [];
  const found = [];
  let line = 1;
  let lineEnd = text.indexOf("\n");
  for (const comment of commentsIn(text, extension)) {
    const directive = markers.map((marker) => marker.exec(comment.text)?.[1]).find(Boolean);
    if (!directive) continue;
    for (; lineEnd >= 0 && lineEnd < comment.index; lineEnd = text.indexOf("\n", lineEnd + 1)) line++;
    found.push({ line, marker: directive.replace(/\s+/g, " ").trim() });
  }
  return found;
}
