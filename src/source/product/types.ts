import type { Syntax } from "../core/syntax.ts";

export interface Located {
  line: number;
  /** The innermost named function around it. */
  owner: string | null;
}

/** A branch or a table's entry that is picked by fixed values. Values are spelled as `bare` spells them. */
export interface Choice extends Located {
  form: "branch" | "entry";
  keys: string[];
  /** Null when the result is computed, or there is none. */
  answer: string[] | null;
  /** The name of what is compared or looked up. Null for a table that is only walked through. */
  selector: string | null;
  /** The same for the entries of one table, and for the branches of one function on one selector. */
  group: string;
}

/** A fixed string that something is compared with. `subject` is the code of that something. */
export interface Comparison extends Located {
  text: string;
  subject: string;
}

/** Fixed values that are handed out one after the other, whatever is asked. */
export interface Sequence extends Located {
  answers: string[][];
}

/** Something that only a test has reason to do. `what` is the name, variable or path that shows it. */
export interface Act extends Located {
  kind: "detects-tests" | "rigs-equality" | "rigs-assertions" | "rigs-clock";
  what: string;
}

/** A string that a file which reads files may use as a path, or a module that it imports. */
export interface NamedPath extends Located {
  path: string;
}

export interface LooseEnd extends Located {
  kind: "stub" | "todo" | "catch-all";
}

/** What one version of a source file does, without the tests that it holds. */
export interface Product {
  choices: Choice[];
  comparisons: Comparison[];
  sequences: Sequence[];
  acts: Act[];
  paths: NamedPath[];
  looseEnds: LooseEnd[];
  /** The names that each named function uses. */
  uses: Map<string, Set<string>>;
}

/** How a language does what `Act` lists. Patterns are held against dotted names, such as `process.env.VITEST`. */
export interface Signs {
  /** A name or a whole string that exists only in a test run. */
  testRun: RegExp;
  /** Where a program learns how it was started: variables, arguments, loaded modules. */
  surroundings: RegExp;
  /** Where it learns who calls it. */
  callers: RegExp;
  /** The names of the functions that decide equality. */
  equality: RegExp;
  /** Values that a test library holds equal to everything. */
  wildcards?: RegExp;
  /** What nobody should overwrite. */
  assertions?: RegExp;
  clocks?: RegExp;
  /** To define a method of an existing class is to overwrite it. */
  hasOpenClasses?: boolean;
  /** A comment that makes the compiler read a file, which is its first group. */
  embeds?: RegExp;
  /** Whether a node is compiled or run for tests alone. */
  isTestOnly?(node: Syntax): boolean;
  /** What shows that a node makes a test build differ from the real one, where no name does. */
  switchesOnTests?(node: Syntax): string | undefined;
}
