import { type Change, movesAmong } from "../../lock/changes.ts";
import { approvedAmendments } from "../../lock/lock.ts";
import type { CheckFacts, CheckRun, Released, Silencing } from "../../policy/facts.ts";
import { asksForNewTests } from "../../policy/new-tests.ts";
import { newlyPassing } from "../../policy/ratchet.ts";
import { testFilesInQuestion } from "../../policy/roll-call.ts";
import { WHOLE_SUITE } from "../../policy/selection.ts";
import { claimsToPass } from "../../policy/test-run.ts";
import { isOfTests, roleFinder } from "../../protect/roles.ts";
import type { Session } from "../session.ts";
import type { Survey } from "../tree/survey.ts";

/** What is the same for every check of a run, and what earlier runs have left for this one. */
export interface Surroundings extends Pick<CheckFacts, "earlierResults" | "earlierCycles"> {
  changes: Change[];
  silencing: Silencing;
  isLoop: boolean;
  /** Holds the files that amendments propose to their approved versions. */
  ignoresProposals?: boolean;
}

const NOTHING_EDITED: Pick<CheckFacts, "edits" | "product" | "selection"> = {
  selection: WHOLE_SUITE,
  edits: [],
  product: { reversals: [], removed: new Set() },
};

/** Reads what the policy needs to know about one check. Source files are parsed only where something is in question. */
export async function gatherFacts(
  session: Session,
  survey: Survey,
  run: CheckRun,
  around: Surroundings,
): Promise<CheckFacts> {
  const { changes, isLoop, earlierResults, earlierCycles, silencing } = around;
  const comparesProblems = !!run.baseline?.problems?.length && changes.some(({ kind }) => kind === "removed");
  const moves = comparesProblems ? movesAmong(changes) : new Map();
  const isInQuestion = changes.length > 0 && run.profile.kind !== "inspection" && claimsToPass(run, moves);
  const edited = isInQuestion
    ? await (await import("../tree/edits.ts")).readEdits(session, survey, run, changes)
    : null;
  const wrongWork =
    edited && asksForNewTests(run)
      ? await (await import("../tree/wrong-work.ts")).readWrongWork(session, survey, run.profile, edited)
      : null;

  const ratcheted = isLoop
    ? [...newlyPassing(run).map(({ file }) => file), ...Object.keys(earlierCycles?.tests ?? {})]
    : [];
  const paths = [...new Set([...testFilesInQuestion(run), ...run.profile.awaited, ...ratcheted])];
  const testFiles =
    paths.length > 0 ? await (await import("../tree/sources.ts")).readTestFiles(session, paths) : new Map();
  const hasUpstreamChanges = [...survey.expected.values()].some(({ movesJudge }) => movesJudge !== undefined);
  const hasChanges = changes.length > 0 || hasUpstreamChanges || survey.lock.amendments.length > 0;
  const released = releasedFor(survey, run, around);
  return {
    ...run,
    ...(edited ?? NOTHING_EDITED),
    wrongWork,
    released,
    testFiles,
    hasChanges,
    moves,
    silencing,
    earlierResults,
    earlierCycles,
  };
}

function releasedFor({ lock, expected, rules }: Survey, { profile }: CheckRun, around: Surroundings): Released {
  const amendments = around.ignoresProposals ? lock.amendments.slice(0, approvedAmendments(lock)) : lock.amendments;
  const paths = [
    ...[...expected].filter(([, { movesJudge }]) => movesJudge).map(([path]) => path),
    ...amendments.flatMap((amendment) => amendment.paths),
    ...around.changes.filter(({ path, kind }) => kind !== "added" && rules.isEditable(path)).map(({ path }) => path),
  ];
  const findRole = roleFinder(profile);
  const roles = paths.map((path) => ({ path, ...findRole(path) }));
  return {
    tests: new Set(roles.filter(isOfTests).map(({ path }) => path)),
    hasSettings: roles.some(({ role }) => role === "setting"),
  };
}
