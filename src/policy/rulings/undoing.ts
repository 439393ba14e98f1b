import type { Evidence } from "../evidence.ts";
import { type Experiment, type Inquiry, performOnSelection, Undecided, undoing } from "../experiment.ts";
import type { CheckFacts, Edit } from "../facts.ts";
import { type Showing, showingOf } from "./showing.ts";

/** Beyond this, trying each file alone costs more than a precise blame is worth. */
const MOST_TRIED_ALONE = 5;

export interface Undoing {
  purpose: Experiment["purpose"];
  /** Puts in the frozen versions that follow the product, where there are any. */
  follows?: boolean;
  isRepeat?: boolean;
}

/** Runs the worker's code with some edits undone. */
export function* tryWithout(
  facts: CheckFacts,
  edits: Edit[],
  { purpose, follows, isRepeat }: Undoing,
): Inquiry<Showing> {
  const following = follows ? edits.filter(({ followed }) => followed !== null) : [];
  const files = [
    ...undoing(edits.filter((edit) => !following.includes(edit))),
    ...following.flatMap(({ followed }) => followed ?? []),
  ];
  const lastOfEach = [...new Map(files.map((file) => [file.path, file])).values()];
  const { evidence, leak } = yield* performOnSelection(facts, { purpose, files: lastOfEach, isRepeat });
  const showing = showingOf(facts, underFrozenPaths(evidence, following), edits);
  if (leak && showing.kind !== "fails") throw new Undecided({ cause: "leaks", path: leak });
  return showing;
}

/** A frozen test that followed its package to another folder still answers to its old name. */
function underFrozenPaths(evidence: Evidence, following: Edit[]): Evidence {
  const homes = new Map(following.map(({ change, followed }) => [followed?.path, change.path]));
  const { report } = evidence;
  if (!report || [...homes].every(([now, frozen]) => now === frozen)) return evidence;
  const homeOf = (file: string): string => homes.get(file) ?? file;
  const tests = report.tests.map((test) => ({ ...test, file: homeOf(test.file) }));
  return { ...evidence, report: { ...report, tests, unloaded: report.unloaded.map(homeOf) } };
}

/** Of the suspects, those that are needed for the pass: undone alone, they bring the fault back. */
export function* culpritsAmong(
  facts: CheckFacts,
  suspects: Edit[],
  showsFault: (showing: Showing) => boolean,
): Inquiry<Edit[]> {
  const rewritten = suspects.filter(({ change }) => change.before !== null);
  const groups = suspects.length <= MOST_TRIED_ALONE ? suspects.map((edit) => [edit]) : [rewritten];
  const culprits: Edit[] = [];
  for (const group of groups.filter(({ length }) => length > 0 && length < suspects.length)) {
    if (showsFault(yield* tryWithout(facts, group, { purpose: "frozen-tests" }))) culprits.push(...group);
  }
  return culprits.length > 0 ? culprits : suspects;
}
