import type { Output } from "../../run/types.ts";
import type { Silenceable } from "../types.ts";
import { SCRIPT_FILES } from "./javascript.ts";
import { PYTHON_FILES } from "./python.ts";

/** Comments that take lines out of a coverage figure, whichever runner measures it. */
export const COVERAGE_TOOLS: Silenceable[] = [
  {
    suppression: {
      files: SCRIPT_FILES,
      marker:
        /^\/[/*]\s*(node:coverage (?:disable|ignore next)|(?:c8|v8|istanbul)\s+ignore\s+(?:next|start|file|if|else))\b/,
    },
  },
  { suppression: { files: PYTHON_FILES, marker: /^#\s*(pragma[:\s]\s*no\s*(?:cover|branch))\b/i } },
  { suppression: { files: ["**/*.rb"], marker: /^#\s*(:nocov:)/ } },
];

/** The threshold flags of coverage.py, nyc and c8. A runner's own are in its file. */
export const COVERAGE_FLOOR = /^--(?:fail-under|check-coverage|100$)/;

const REPORT = /\bcoverage\b|% Stmts|^(?:TOTAL|All files) .*\d|\| +[\d.]+ \| +[\d.]+ \|/im;
const TABLE = /% Stmts|^=+ Coverage summary =+$|^ % Coverage report from /m;
const MISSED =
  /coverage[^\n]{0,120}(?:threshold|not (?:met|reached)|below|fail|less than|minimum)|(?:threshold|fail.under)[^\n]{0,120}coverage/i;

export function showsCoverage(text: string): boolean {
  return REPORT.test(text);
}

/** Whether a run has measured coverage. Unlike `showsCoverage`, it takes no test's title for a sign. */
export function printsCoverage(output: Output): boolean {
  for (const piece of output.pieces("both")) if (TABLE.test(piece)) return true;
  return missedCoverage(output);
}

/** Whether a run says that it fell short of a coverage threshold. */
export function missedCoverage(output: Output): boolean {
  for (const piece of output.pieces("both")) if (MISSED.test(piece)) return true;
  return false;
}
