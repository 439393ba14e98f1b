import type { Output } from "../run/types.ts";
import type { Summary } from "../tools/results.ts";

/** What the clauses of a criterion are judged on. */
export interface Observation {
  exitCode: number;
  durationMs: number;
  output: Output;
  summary: Summary;
  /** Tests that are new, pass now and fail on the starting code; null when that was not established. */
  newTests: number | null;
  /** What is wrong now and was not at the freeze, by name; null when that cannot be told. */
  regressions: string[] | null;
}

export interface ClauseResult {
  kind: string;
  /** Both in a few plain words, to be shown side by side: "at least 4 passed", "1 passed". */
  expected: string;
  observed: string;
  holds: boolean;
  /** For counts and numbers, how far the observed value is from holding: 0 when it holds, null when unknown. */
  distance: number | null;
}
