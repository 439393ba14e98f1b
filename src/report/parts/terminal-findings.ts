import type { VerdictFinding } from "../../policy/schema.ts";
import type { Style } from "../style.ts";
import { type FindingGroup, groupFindings } from "./finding-groups.ts";
import { highlight, indent } from "./layout.ts";

const SHOWN_PER_KIND = 5;
const MARKS = { error: ["✗", "red"], warning: ["!", "yellow"], info: ["·", "dim"] } as const;

/** Findings by kind, the weightiest first. A fix that the next step repeats is left to it. */
export function findingLines(findings: readonly VerdictFinding[], next: string | null, style: Style): string[] {
  return indent(groupFindings(findings, SHOWN_PER_KIND).flatMap((group) => groupLines(group, next, style)));
}

function groupLines({ severity, entries, more, fix }: FindingGroup, next: string | null, style: Style): string[] {
  const [mark, colour] = MARKS[severity];
  function fixLines(remedy: string | null): string[] {
    return remedy === null || remedy === next ? [] : [`  ${style.dim("→")} ${highlight(remedy, style)}`];
  }
  const lines = entries.flatMap((entry, index) => {
    const isRepeat = entry.message === entries[index - 1]?.message;
    return [
      ...(isRepeat ? [] : [`${style[colour](mark)} ${highlight(entry.message, style)}`]),
      ...(entry.place === null ? [] : [`  ${style.dim(entry.place)}`]),
      ...fixLines(entry.fix),
    ];
  });
  return [...lines, ...(more === null ? [] : [`  ${style.dim(more)}`]), ...fixLines(fix)];
}
