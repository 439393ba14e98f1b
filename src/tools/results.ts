/** Null is unknown, which is never the same as zero. */
export interface Counts {
  passed: number | null;
  failed: number | null;
  skipped: number | null;
  errors: number | null;
  warnings: number | null;
}

/** One complaint of a linter. It has no line number, so it stays the same when the code around it moves. */
export interface Problem {
  /** From the repository's root. */
  file: string;
  /** Empty where the linter names none. */
  rule: string;
  message: string;
}

/** What a command's output says of itself, known by its shape. */
export interface Summary {
  /** The runners and linters whose shape was recognised. */
  runners: string[];
  /** "tests" as soon as one of them is a test runner. */
  kind: "tests" | "lint" | null;
  counts: Counts;
  /** Why the counts are withheld: a run that began and never summed up, or summaries that contradict the rest. */
  doubt: "unfinished" | "conflicting" | null;
  /** The failing tests or the first problems, as the output names them; for display only. */
  failures: string[];
  /** How many of the failed are no tests of their own: pytest and unittest count each failing subtest. */
  failedSubtests: number;
  /** How many files a linter says it examined. */
  filesChecked: number | null;
  /** Every complaint of the linters, repeats included. Null or absent when the whole list is not known. */
  problems?: Problem[] | null;
}

export type TestStatus = "passed" | "failed" | "skipped";

export interface TestResult {
  /** From the repository's root; where a runner gives no file, its package or target. */
  file: string;
  /** Suites and title joined by " > ". Unique in its file, and the same in every run and every copy of the project. */
  name: string;
  status: TestStatus;
}

/** Tests by name, from a channel other than the printed summary. */
export interface TestReport {
  tests: TestResult[];
  /** Test files or packages that failed to load or to build. */
  unloaded: string[];
  /** False when a runner started and did not reach its own end, as after an early exit. */
  isComplete: boolean;
}
