import type { Breaker } from "../breaking/types.ts";
import type { Signs } from "../product/types.ts";
import type { Phrases } from "../rewrite/phrases.ts";
import type { Definition, Import } from "../types.ts";
import type { Syntax } from "./syntax.ts";
import type { Declared, Term, TermOf } from "./terms.ts";

/** All that is known of one language. To add one, write this object and list it in `languages/index.ts`. */
export interface Language {
  name: string;
  /** Only a boolean can be a condition, so that `if (!ok) fail()` holds `ok` to one value. */
  hasStrictBooleans?: boolean;
  /** A file can call nothing of another unless it imports it. */
  seesOnlyImports?: boolean;
  /** Types of nodes that only wrap their first part, such as parentheses. */
  wrappers: string[];
  /** The common form of a node. Without one, a leaf is a name, and any other node an operation on its parts. */
  lower(node: Syntax, lower: Lower): Term | undefined;
  /** What a call sets up, before any function that it is handed has run. Variables are replaced by their values. */
  structure?(call: TermOf<"call">, written: TermOf<"call">): Structure | undefined;
  /** What a call checks. It is also asked of a statement that only reads a member. */
  check(term: Term): Check | undefined;
  /** The tokens and nodes that stand for a node once layout is gone. By default its children, or a leaf's text. */
  spell(node: Syntax): (string | Syntax)[] | undefined;
  /** What a node defines. Inside a function, only the fields of `self` count. */
  defines(node: Syntax): Defined[] | undefined;
  imports(node: Syntax): Import[] | undefined;
  /** How its programs can tell a test run, and rig what tests measure with. */
  signs: Signs;
  /** What `drill` and `audit` write in it. */
  phrases: Phrases;
  /** How its functions are given a wrong result, to see whether a test notices. */
  breaks?: Breaker;
  /** Without it, any edit to a test may change what other tests meet. */
  sharing?: Sharing;
}

/** How one test can leave something behind for the next, besides assigning to it or calling a setter. */
export interface Sharing {
  /** Names by which code gets at other modules, or patches them for good. */
  tools: RegExp;
  /** Parameters that belong to one test, and undo what is done through them. */
  restores: RegExp;
  /** The language's own functions that only make or read a value. */
  builtins?: RegExp;
  /** Whether the language itself undoes a call, at the end of a block. */
  isUndone?(call: Syntax): boolean;
}

/** A missing node becomes an empty block. */
export type Lower = (node: Syntax | undefined) => Term;

export type Structure =
  | ({ kind: "test" } & Declared)
  /** Calls `body` with each item, as `forEach` does. */
  | { kind: "each"; source: Term; body: Term }
  /** Has this value and no other effect, as `enumerate` has on a table. */
  | { kind: "value"; value: Term };

export type Check =
  | Claim
  /** Fails or skips the test when it is reached. A skip may have a condition of its own. */
  | { kind: "fail" | "skip"; when?: Term }
  /** Looks like an assertion and checks nothing, as `expect(x)` alone does. */
  | { kind: "idle" }
  /** An assertion of which only the arguments are known. */
  | { kind: "helper"; args: Term[] };

export interface Claim {
  kind: "claim";
  /**
   * `true` takes a condition as its subject, `is` is identity, `present` is not null, and `type` is of a type.
   * `throws` is exact if something is expected, and `snapshot` always. Any other word is a partial match.
   */
  relation: "true" | "==" | "is" | "present" | "type" | "throws" | "snapshot" | (string & {});
  subject: Term;
  expected: Term[];
  isNegated: boolean;
}

export function claim(relation: Claim["relation"], subject: Term, expected: Term[] = [], isNegated = false): Claim {
  return { kind: "claim", relation, subject, expected, isNegated };
}

export interface Defined {
  kind: Definition["kind"];
  name: Syntax;
  /** By default, and for `self`, the definition around it. */
  owner?: string | undefined;
}
