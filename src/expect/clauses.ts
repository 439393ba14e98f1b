export type Relation = "=" | "!=" | "<" | "<=" | ">" | ">=";

export type Stream = "stdout" | "stderr";

export interface Bound {
  relation: Relation;
  value: number;
}

export interface ExitClause {
  kind: "exit";
  /** "failure" and "any" never cover the codes by which a shell says that it could not run the command. */
  codes: number[] | "failure" | "any";
  /** Finding nothing is a pass, so a search that broke must not be taken for one that found nothing. */
  provesAbsence: boolean;
  /** The command ends in `echo $?`: the code that matters is the one that it prints. */
  isEchoed: boolean;
}

export interface TextClause {
  kind: "text";
  mode: "contains" | "lacks" | "equals";
  /** Alternatives: one is enough to contain or to equal, and all must be lacking. */
  texts: string[];
  /** Where the goal names one. */
  stream?: Stream;
  /** It may be part of a longer word or number. */
  isSubstring?: true;
  /** What has to be printed first, in order; each entry holds alternatives. */
  after?: string[][];
}

export interface PatternClause {
  kind: "pattern";
  mode: "contains" | "lacks";
  source: string;
  flags: string;
  stream?: Stream;
}

export interface NothingClause {
  kind: "nothing";
  stream: Stream;
}

export type Counted = "passed" | "failed" | "skipped" | "errors" | "warnings" | "tests";

export interface CountClause {
  kind: "count";
  of: Counted;
  bound: Bound;
  /** The command names a test runner, so a figure outside that runner's summary proves nothing. */
  needsSummary: boolean;
}

/** "All pass", with no figure. */
export interface GreenClause {
  kind: "green";
  namesTests: boolean;
}

export interface NewTestsClause {
  kind: "new-tests";
  bound: Bound;
}

/** Nothing is wrong that was not wrong at the freeze. Warnings count as errors. */
export interface BaselineClause {
  kind: "baseline";
  of: "failures" | "errors" | "regressions";
}

/** Where a number is found. A tally is what `grep -c` or `wc` prints. */
export type NumberSource = "label" | "coverage" | "output" | "duration" | "lines" | "tally" | "each-tally";

export interface NumberClause {
  kind: "number";
  source: NumberSource;
  label: string;
  bound: Bound;
  /** As the goal spells it; empty for none. */
  unit: string;
  /** The goal's language parts thousands with a point, and so may its programs. */
  groupsByPoint?: true;
}

export interface JsonClause {
  kind: "json";
  /** As the goal spells it: `.items[0].id`, or `.` for the whole output. */
  path: string;
  /** Null asks only that the field exists. */
  test: { relation: Relation; value: string | number | boolean | null } | null;
}

export type Clause =
  | ExitClause
  | TextClause
  | PatternClause
  | NothingClause
  | CountClause
  | GreenClause
  | NewTestsClause
  | BaselineClause
  | NumberClause
  | JsonClause;

/** A way of reading that an earlier release may lack: a kind of clause, or a rule that leaves words to the owner. */
export type Rule = Clause["kind"] | "articles" | "versions";

export interface Expectation {
  /** All must hold. The exit clause comes first, whether it was written or implied. */
  clauses: Clause[];
  /** The parts that could not be read, in their author's words. The owner signs them off. */
  unread: string[];
}
