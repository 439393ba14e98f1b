/** Offsets into a file's text. */
export interface Span {
  start: number;
  end: number;
}

/**
 * How much an assertion can notice. "exact" holds a result to one value, error or snapshot. "partial" accepts many: a
 * range, a substring, any error. "presence" asks only that there is something: defined, not null, callable, of a type.
 * "none" cannot fail: `assert True`, `expect(x).toBe(x)`, or one that is swallowed or never reached.
 */
export type Strength = "none" | "presence" | "partial" | "exact";

/** One expectation. In a table of cases, each row gives one for each assertion that it feeds. */
export interface Assertion {
  line: number;
  /** As it is written, on one line. For a row of a table, the row. */
  text: string;
  /** The expression under test, without layout, and with local variables replaced by what they hold. */
  subject: string;
  /** The last part of each name that the subject calls or reads: `total` for `cart.total(3)`. */
  calls: string[];
  /** The literals that go into the subject, the same however they are quoted. */
  inputs: string[];
  /** The literals and constants that it is held against. */
  expected: string[];
  /** How the two are held together: `==`, `!=`, `<`, `contains`, `!contains`, `throws` and so on. */
  relation: string;
  strength: Strength;
  /** Where it stands, and where its two sides are written, which may be in a variable or a table. */
  places: { whole: Span; subject: Span; expected: Span | null };
}

/** A test, a function outside any test that asserts, or the top level of a file that asserts there. */
export interface TestCase extends Span {
  kind: "test" | "helper" | "script";
  line: number;
  /** Its groups and then its own title or name. A part that is computed stands as `*`. */
  titles: string[];
  /** With the marks on its groups and file, and a focus on another test. */
  state: "runs" | "conditional" | "skipped" | "expected-failure";
  /** Its body and table, without layout, comments or title. */
  code: string;
  /** Its own, and those of the helpers that it calls. */
  assertions: Assertion[];
  /** Every name and literal in it, in its table, and in the helpers and constants that it uses. */
  mentions: string[];
}

/** A function, method, class, type or constant, however it is declared or exported. */
export interface Definition extends Span {
  kind: "function" | "type" | "value";
  name: string;
  /** The class, type or module around it. */
  owner: string | null;
  line: number;
  /** Without layout, comments or its own name. */
  code: string;
}

/** A module that a file names, to load it or to mock it. The span is that of the specifier, inside any quotes. */
export interface Import extends Span {
  specifier: string;
}

/** A statement that may change what a later test meets: in the same file, or anywhere in the process. */
export interface Effect {
  code: string;
  reach: "file" | "process";
  /** It runs when the file is loaded. */
  isAtLoad: boolean;
}

/** One version of one source file, as plain data. */
export interface Source {
  path: string;
  text: string;
  language: string;
  /** The parser had to skip over something, so parts may be missing. */
  hasErrors: boolean;
  /** Without layout or comments: a formatter does not change it. */
  code: string;
  /** The same, of what lies outside the tests: imports, hooks, fixtures, mocks and helpers. */
  setup: string;
  tests: TestCase[];
  /** The functions that neither assert nor call anything. */
  inert: string[];
  definitions: Definition[];
  imports: Import[];
  /** Null where the language is not read for them. */
  effects: Effect[] | null;
  /** Every name and literal in the file. */
  mentions: string[];
}
