import type { CriterionVerdict } from "../../policy/schema.ts";
import { formatDuration } from "../../text.ts";
import type { Style } from "../style.ts";
import { labelOf, type Result, resultOf } from "./criteria.ts";
import { columnWidth, highlight, indent, pad } from "./layout.ts";

const MAX_LABEL_COLUMN = 68;
const MARKS = {
  pass: ["✓", "green"],
  fail: ["✗", "red"],
  manual: ["?", "yellow"],
  "not-run": ["○", "dim"],
} as const;

/** A line of a checklist, and the lines under it. */
export interface Row {
  result: Result;
  label: string;
  note: string;
  details: string[];
}

export function criterionRow(criterion: CriterionVerdict, details: string[]): Row {
  return { result: resultOf(criterion), label: labelOf(criterion), note: noteOf(criterion), details };
}

function noteOf({ result, signedOff, durationMs, reusedFrom }: CriterionVerdict): string {
  if (result === "not-run") return "not run";
  if (durationMs !== null) return formatDuration(durationMs) + (reusedFrom ? ", reused" : "");
  if (signedOff) return "signed off";
  return result === "manual" ? "manual" : "";
}

/** Rows with their marks and notes in columns. A long row is followed by a blank line. */
export function checklistLines(rows: readonly Row[], style: Style): string[] {
  const labels = rows.map(({ label }) => highlight(label, style));
  const width = columnWidth(labels, MAX_LABEL_COLUMN);
  return indent(
    rows.flatMap(({ result, note, details }, index) => {
      const [mark, colour] = MARKS[result];
      const gap = details.length > 3 && index < rows.length - 1 ? [""] : [];
      return [
        `${style[colour](mark)} ${pad(labels[index] ?? "", width)}  ${style.dim(note)}`,
        ...indent(details, 4),
        ...gap,
      ];
    }),
  );
}
