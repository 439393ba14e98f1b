import type { Expectation } from "../expect/clauses.ts";
import type { Change } from "../lock/changes.ts";
import type { Check } from "../lock/lock.ts";
import type { Baseline, Profile } from "../lock/schema.ts";
import type { FileContent } from "../repo/copy/index.ts";
import type { Source } from "../source/types.ts";
import type { Departure } from "./departures.ts";
import type { Evidence } from "./evidence.ts";
import type { Passing } from "./judgement.ts";
import type { Revision, Suppression } from "./new-suppressions.ts";
import type { WrongWork } from "./proof/wrong-work.ts";
import type { Selection } from "./selection.ts";

/** What to put in a file's place. Null removes it. */
export interface Replacement {
  path: string;
  content: FileContent | null;
}

/** How to undo one change. */
export interface Reversal {
  change: Change;
  /** Null removes the file; undefined when the original is not to be had. */
  content: FileContent | null | undefined;
}

/** A change to a test, to its data or to a setting. `content` is the file with that change undone. */
export interface UndoneEdit extends Reversal {
  role: "test" | "data" | "setting";
  /** Only a section of the file bears on the check, and the rest stays as the worker has it. */
  isSection: boolean;
}

/** The same, with what the two versions hold. */
export interface Edit extends UndoneEdit {
  /** The commit from which `git restore` brings back the frozen version, if there is one. */
  restoreFrom: string | null;
  /** Both versions as code, the frozen one with the product's renames applied. Null where absent or not parsed. */
  before: Source | null;
  after: Source | null;
  /** The lines that only one of the versions has. */
  lines: { lost: string[]; gained: string[] };
  /** The frozen version with the product's renames and the worker's pure additions, where those change it. */
  followed: Replacement | null;
  /** It has gained tests, or things under new names, and what was there means the same. */
  hasOnlyGrown: boolean;
}

/** The work on the product, as against that on its tests and settings. */
export interface ProductWork {
  reversals: Reversal[];
  /** Names and literals that the changed sources had, and have no longer. */
  removed: Set<string>;
}

/** The tests and settings that may differ from the freeze: upstream, an amendment or `Editable:` has let them. */
export interface Released {
  tests: Set<string>;
  hasSettings: boolean;
}

/** A test file as it stands. `source` is null when its language is not parsed. */
export interface TestFile {
  text: string;
  source: Source | null;
}

/** The tests that have failed on this very tree before, and whether the check has ever passed on it. */
export interface EarlierResults {
  failing: string[];
  hasPassed: boolean;
}

/** Where the work could have silenced a linter. */
export interface Silencing {
  /** Both sides of the changed files that can hold a suppression. */
  revisions: Revision[];
  /** Sources that a new ignore rule of this clone or this user hides. */
  hiddenLocally: Suppression[];
  /** Empty unless a linter was red at the freeze. */
  departures: Departure[];
  isAllowed: boolean;
}

/** One check and its run in the work tree. */
export interface CheckRun {
  check: Check;
  /** One for each of the check's criteria. */
  expectations: Expectation[];
  profile: Profile;
  baseline: Baseline | null;
  first: Evidence;
  /** There is no goal, so a test that was red at the start is not the work. */
  owesNoWork?: boolean;
}

/** All that the policy is told about one check. It is plain data: whatever else a rule needs is an experiment. */
export interface CheckFacts extends CheckRun {
  /** Empty unless the first run claims to pass. */
  edits: Edit[];
  product: ProductWork;
  selection: Selection;
  /** Null unless a criterion asks for new tests. */
  wrongWork: WrongWork | null;
  released: Released;
  silencing: Silencing;
  /** The files that `testFilesInQuestion` names. */
  testFiles: Map<string, TestFile>;
  /** The worker, or upstream, has changed some file since the freeze. */
  hasChanges: boolean;
  /** Where each renamed file has gone. */
  moves: Map<string, string>;
  earlierResults: EarlierResults | null;
  /** In a loop: what has passed in earlier cycles. */
  earlierCycles: Passing | null;
}

/** Puts a text in a source file's place. */
export function sourceFile(path: string, text: string): Replacement {
  return { path, content: { bytes: Buffer.from(text), type: /^#!(?!\[)/.test(text) ? "executable" : "file" } };
}

/** The same kind of file, with another text. */
export function withText(content: FileContent | null | undefined, text: string): FileContent {
  return { bytes: Buffer.from(text), type: content?.type ?? "file" };
}
