import type { Evidence } from "./evidence.ts";
import type { CheckFacts, Replacement, Reversal } from "./facts.ts";
import { withLeftOut } from "./partial-runs.ts";

/** One more run of a check: in a copy with some files replaced, or for "again" in the work tree. */
export interface Experiment {
  purpose:
    | "frozen-tests"
    | "followed-tests"
    | "frozen-settings"
    | "starting-code"
    | "wrong-work"
    | "no-suppressions"
    | "moved-code"
    | "control"
    | "again";
  files: Replacement[];
  /** The same experiment has been made before, and its result is in doubt. */
  isRepeat?: boolean;
}

/** Why an experiment could not be made, or proves nothing. */
export interface Obstacle {
  cause: "no-copy" | "copy-fails" | "leaks" | "no-original" | "tests-not-reached" | "skips-edited";
  path?: string;
  /** What the copy printed, or what kept it from being made. */
  output?: string;
  remedy?: string;
}

/** `leak` is a replaced file that the run loaded from the real tree all the same. */
export type Result = { evidence: Evidence; leak: string | null } | { obstacle: Obstacle };

/** A rule that needs experiments. It yields each one and is resumed with the result, so it does no I/O itself. */
export type Inquiry<Answer> = Generator<Experiment, Answer, Result>;

/** Ends an inquiry whose experiment could not be made. */
export class Undecided extends Error {
  readonly obstacle: Obstacle;

  constructor(obstacle: Obstacle) {
    super(obstacle.cause);
    this.obstacle = obstacle;
  }
}

export function* orElse<Answer, Fallback = Answer>(
  inquiry: Inquiry<Answer>,
  fallback: (obstacle: Obstacle) => Fallback,
): Inquiry<Answer | Fallback> {
  try {
    return yield* inquiry;
  } catch (error) {
    if (error instanceof Undecided) return fallback(error.obstacle);
    throw error;
  }
}

/** A run that leaked still proves a failure, since the worker's own files pass. It never proves a pass. */
export function* perform(experiment: Experiment): Inquiry<{ evidence: Evidence; leak: string | null }> {
  const result = yield experiment;
  if ("obstacle" in result) throw new Undecided(result.obstacle);
  return result;
}

/** The same, on the selected tests alone: the copy does not have the other test files. */
export function* performOnSelection(facts: CheckFacts, experiment: Experiment): ReturnType<typeof perform> {
  const removals = facts.selection.leftOut.map((path) => ({ path, content: null }));
  const { evidence, leak } = yield* perform({ ...experiment, files: [...experiment.files, ...removals] });
  return { evidence: withLeftOut(facts, evidence), leak };
}

/** Some suites cannot be run in part. That shows as an experiment which proves nothing, and then all tests are run. */
export function* wideningIfUndecided<Answer>(
  facts: CheckFacts,
  inquire: (facts: CheckFacts) => Inquiry<Answer>,
): Inquiry<Answer> {
  const answer = facts.selection.leftOut.length > 0 ? yield* orElse(inquire(facts), () => null) : null;
  return answer ?? (yield* inquire({ ...facts, selection: { ...facts.selection, leftOut: [] } }));
}

export function undoing(reversals: Reversal[]): Replacement[] {
  return reversals.map(({ change: { path }, content }) => {
    if (content === undefined) throw new Undecided({ cause: "no-original", path });
    return { path, content };
  });
}

/** The worker's tests and settings, but for those in `undone`, on the code as it was at the freeze. */
export function* onStartingCode(facts: CheckFacts, undone: Reversal[] = []): Inquiry<Evidence> {
  const files = undoing([...facts.product.reversals, ...undone]);
  if (files.length === 0) return facts.first;
  const { evidence, leak } = yield* performOnSelection(facts, { purpose: "starting-code", files });
  if (leak) throw new Undecided({ cause: "leaks", path: leak });
  return evidence;
}

/** A failure in the copy means nothing unless the copy, left as it is, gives what the work tree gave. */
export function* assertCopyWorks(facts: CheckFacts): Inquiry<void> {
  const { evidence } = yield* performOnSelection(facts, { purpose: "control", files: [] });
  if (outcomeOf(facts.first) !== outcomeOf(evidence))
    throw new Undecided({ cause: "copy-fails", output: evidence.tail });
}

function outcomeOf({ ending, summary: { counts } }: Evidence): string {
  return ["code" in ending ? ending.code : null, counts.passed, counts.failed, counts.errors].join();
}
