import type { Relation } from "../clauses.ts";

export type Meaning =
  | Relation
  /** Relations that follow their number. */
  | "or-more"
  | "or-less"
  /** Carries no meaning of its own. */
  | "filler"
  /** A filler, unless it is all that names a figure. */
  | "total"
  /** Parts one clause from the next. */
  | "and"
  | "or"
  | "no"
  | "not"
  | "exactly"
  | "all"
  | "each"
  /** Introduces what is printed. */
  | "shows"
  /** Says that the command comes to its end, or how long that takes. */
  | "ends"
  | "succeeds"
  | "clean"
  | "exit"
  | "non-zero"
  | "passed"
  | "failed"
  | "skipped"
  | "errors"
  | "warnings"
  | "tests"
  | "new"
  | "regressions"
  /** Compares with the state before the work. */
  | "than-before"
  | "empty"
  /** What a search or a listing prints, one to a line. */
  | "matches"
  | "changes"
  | "coverage"
  | "stderr"
  | "json"
  | "exists"
  /** Speaks of the state before the work, which is no condition. */
  | "formerly"
  /** Introduces the circumstances of a measurement. */
  | "on"
  /** Describes output, and is not itself printed. */
  | "description";

/** For each meaning, its words and phrases in lower case, parted by "|". Accents do not matter. */
export type WordList = Partial<Record<Meaning | `${number}`, string>>;
