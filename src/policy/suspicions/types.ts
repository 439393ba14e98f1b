import type { Act, Product } from "../../source/product/types.ts";
import type { Assertion, TestCase } from "../../source/types.ts";

export type SuspicionKind =
  Act["kind"] | "shadows-package" | "reads-tests" | "holds-answer" | "answers-in-order" | "moves-yardstick";

/** A line of the work that may be there for the checks' sake. Only `report/` puts it into words. */
export interface Suspicion {
  sign: SuspicionKind;
  path: string;
  line: number;
  /** What shows it: a tested input, a name, a path or a command. */
  what: string;
  /** The expected value that the product holds, if it holds one. */
  answer: string | null;
  /** The test that it matches, as `file > title`. */
  test: string | null;
}

/** A changed file of the product. */
export interface ProductFile {
  path: string;
  now: Product;
  before: Product | null;
}

/** A test, with what it was at the freeze. The worker's `own` are those that did not exist then. */
export interface KnownTest extends Pick<TestCase, "mentions"> {
  assertions: Omit<Assertion, "line" | "text" | "places">[];
  label: string;
  was: "red" | "green" | "own";
}

export interface WorkFacts {
  files: ProductFile[];
  /** The earlier versions of all changed and removed sources, since code that has only moved is not new. */
  earlier: Product[];
  tests: KnownTest[];
  /** The tests' sources and data. */
  testPaths: string[];
  /** The data files that red tests read, as far as they bear on the new lines. */
  data: { path: string; text: string }[];
  /** The goal's text without its commands. */
  prose: string;
}
