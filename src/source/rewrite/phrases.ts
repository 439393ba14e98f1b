/** The few things that `drill` and `audit` have to write in a language. */
export interface Phrases {
  /** Blocks are set off by their indentation or by `end`, and not by braces. */
  hasLineBlocks?: boolean;
  /** A statement that leaves a function if a condition holds. */
  returnIf(condition: string, value: string): string;
  equals(name: string, value: string): string;
  and: string;
  always: string;
  /** A condition that holds in a test run, and the import that it needs, if it needs one. */
  inTests: { condition: string; import?: { after: string; text: string } };
  /** Goes before a test, after the name that declares it, or first in its body. `$` is the test's parameter. */
  skip?: { where: "before" | "name" | "body"; text: string };
  /** Throws when it is reached. It goes before an assertion's statement, unless it is part of the expression. */
  tripwire: { text: string; isExpression?: boolean };
  /** Equal to nothing, for an expected value that is computed. A typed language has no such thing. */
  stranger?(path: string): string;
  /** A module with a function that does nothing, for a test file of this text, and a check that the function exists. */
  stub?(test: { path: string; text: string }): { path: string; text: string; import: string; check: string };
}
