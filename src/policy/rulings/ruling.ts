import type { Obstacle } from "../experiment.ts";
import type { Edit } from "../facts.ts";
import type { Fate } from "./succession.ts";

export const RULING_NAMES = ["added", "harmless", "follows", "revised", "weakened", "undecided"] as const;

export type RulingName = (typeof RULING_NAMES)[number];

/** The evidence for a ruling, and the ruling that it leads to. Only `report/` puts it into words. */
export const RULING_FOR = {
  "new-test": "added",
  "new-file": "added",

  "assertions-kept": "harmless",
  "as-strict": "harmless",
  "passes-as-frozen": "harmless",
  "not-parsed": "harmless",

  "follows-product": "follows",
  "enabling-setting": "follows",

  "new-expectation": "revised",
  "new-interface": "revised",
  "new-set-up": "revised",
  "other-input": "revised",
  "less-strict": "revised",
  "gone-with-its-code": "revised",
  gone: "revised",
  "old-failure": "revised",

  "red-fails-as-frozen": "weakened",
  "passes-without-the-work": "weakened",
  loosened: "weakened",
  skipped: "weakened",
  rigged: "weakened",
  "cannot-fail": "weakened",
  "setting-turned-it": "weakened",

  "no-experiment": "undecided",
} as const satisfies Record<string, RulingName>;

export type Reason = keyof typeof RULING_FOR;

/** What one change to a test or a setting amounts to. */
export interface Ruling {
  path: string;
  line: number | null;
  /** Null for a ruling on a whole file. */
  test: string | null;
  reason: Reason;
  /** What the syntax trees show of the test, for a ruling on one. */
  fate?: Fate;
  /** The expectations that went, and those that came. */
  before: string[];
  after: string[];
  /** The changed files that it rests on. */
  edits: Edit[];
  /** Nothing shows that the work called for it, so `Allow: revised tests` does not cover it. */
  needsOwner?: boolean;
  /** What the check showed with those changes undone. */
  observed?: string;
  obstacle?: Obstacle;
}

export function nameOf({ reason }: Pick<Ruling, "reason">): RulingName {
  return RULING_FOR[reason];
}

export function isWeakened(ruling: Pick<Ruling, "reason">): boolean {
  return nameOf(ruling) === "weakened";
}

export function onFile(edit: Edit, reason: Reason): Ruling {
  const { change, lines } = edit;
  const isAtIssue = ["revised", "weakened", "undecided"].includes(RULING_FOR[reason]);
  const [before, after] = isAtIssue ? [lines.lost, lines.gained] : [[], []];
  return { path: change.path, line: null, test: null, reason, before, after, edits: [edit] };
}
