import { existsSync, realpathSync } from "node:fs";
import { relative, resolve, sep } from "node:path";
import { UserError } from "../errors.ts";
import { compareTerms, mergeTransient } from "../goal/compare.ts";
import type { Terms } from "../goal/types.ts";
import { type Change, versionIn } from "../lock/changes.ts";
import { deltaBetween } from "../lock/delta.ts";
import { checksOf, currentContract, lockPathOf, withAmendments } from "../lock/lock.ts";
import type { Contract, Protection, StartFile } from "../lock/schema.ts";
import { diskFiles } from "../repo/disk-files.ts";
import { isInside } from "../repo/paths.ts";
import type { LockedGoal } from "./goals/known-goals.ts";
import { readGoal } from "./goals/read-goal.ts";
import { saveLock } from "./goals/save-lock.ts";
import { oneOpenGoal, withSoundLock } from "./goals/select-goals.ts";
import { judgeRestorations } from "./runs/restorations.ts";
import { type CommonOptions, openSession, type Session } from "./session.ts";
import { keepOriginals, protect } from "./tree/contract.ts";
import { type Survey, withSurvey } from "./tree/survey.ts";

export interface AmendOptions extends CommonOptions {
  reason: string;
  /** Paths to count as in scope, from `cwd`. */
  paths?: string[];
  /** Ids of criteria that run from the lock alone, and should no longer. */
  drop?: string[];
}

export interface Amended {
  /** The goal's path from the root, and its absolute one. */
  goal: string;
  file: string;
  paths: string[];
}

/** Records the present criteria and protected files as a proposal. The starting point and the baseline stay. */
export async function amend(options: AmendOptions): Promise<Amended> {
  const session = openSession(options);
  // The other commands take the goal as their argument, so one among the paths is understood.
  const isGoal = (path: string): boolean => /\.md$/i.test(path) && existsSync(resolve(session.cwd, lockPathOf(path)));
  const goal = withSoundLock(await oneOpenGoal(session, options.goal ?? options.paths?.find(isGoal)));
  const named = (options.paths ?? []).map((path) => fromRoot(session, path)).filter((path) => path !== goal.path);
  const { contract, recorded, isSame } = await withSurvey(session, goal, {}, (survey) =>
    redraft(session, goal, survey, options.drop ?? []),
  );
  const paths = [...new Set([...recorded, ...named])].sort();
  if (isSame && paths.length === 0) {
    const remedy = "Edit the goal or the protected files first, or name the paths that the scope should take in.";
    throw new UserError(
      "There is nothing to amend: the goal and its protected files are as the lock has them.",
      remedy,
    );
  }

  const delta = deltaBetween(currentContract(goal.lock), contract);
  const amendment = { at: new Date().toISOString(), reason: options.reason, paths, delta };
  const lock = withAmendments(goal.lock, [...goal.lock.amendments, amendment]);
  saveLock(session, lock, goal.seal);
  return { goal: goal.path, file: resolve(session.repository.root, goal.path), paths };
}

async function redraft(
  session: Session,
  { path, lock, seal }: LockedGoal,
  survey: Survey,
  drop: string[],
): Promise<{ contract: Contract; recorded: string[]; isSame: boolean }> {
  const earlier = survey.contract;
  const { goal, reading } = await readGoal(diskFiles(session.repository.root), path);
  const terms = mergeTransient(without(earlier.terms, drop), goal.terms);
  if (checksOf(terms).length === 0) {
    throw new UserError(
      "The amended goal would have no criterion with a command.",
      "Keep one, or ask the owner to abandon the goal.",
      { path },
    );
  }

  const snapshot = await survey.scan();
  const seen = survey.changesIn(snapshot);
  const changes = await survey.workersOwn(seen);
  const { protection } = await protect(session, {
    goal: path,
    terms,
    base: survey.base,
    ignored: [...(seal?.localIgnore ?? []), ...lock.start.ignore],
    snapshot,
    outputs: new Set(
      seen.filter((change) => change.kind === "added" && !changes.includes(change)).map((change) => change.path),
    ),
    watched: earlier.protection.watched,
    baselines: lock.baselines,
    seenRunners: Object.fromEntries(
      Object.entries(earlier.protection.profiles).map(([key, { runners }]) => [key, runners]),
    ),
    scratch: survey.scratch,
  });

  const recorded = await protectedAmong(session, survey, protection, changes);
  const startFiles = recorded.map(({ path: changed, before, after }): [string, StartFile] => {
    const base = survey.expected.get(changed)?.base;
    return [changed, { base: base === undefined ? before : base, frozen: after, also: [] }];
  });
  keepOriginals(session, startFiles, protection);
  return {
    contract: { terms, reading, protection, startFiles: { ...earlier.startFiles, ...Object.fromEntries(startFiles) } },
    recorded: recorded.map((change) => change.path),
    isSame: compareTerms(earlier.terms, terms).length === 0 && drop.length === 0,
  };
}

/** Of a mixed file, the product's side may be all that changed, and that stays part of the work. */
async function protectedAmong(
  session: Session,
  survey: Survey,
  protection: Protection,
  changes: Change[],
): Promise<Change[]> {
  const profiles = [survey.contract.protection, protection].flatMap((one) => Object.values(one.profiles));
  const restorations = await Promise.all(
    profiles.map((profile) => judgeRestorations(session, survey, profile, changes)),
  );
  const bearing = new Set(restorations.flat().map(({ change }) => change.submodule ?? change.path));
  const holdsTerms = ({ path }: Change): boolean =>
    survey.contract.reading.files.includes(path) && !survey.rules.isBookkeeping(path);
  return changes.filter(
    (change) =>
      bearing.has(change.path) ||
      survey.rules.isFrozen(change) ||
      versionIn(protection.frozen, change.path) !== null ||
      holdsTerms(change),
  );
}

function without(terms: Terms, ids: string[]): Terms {
  const unknown = ids.find((id) => !terms.criteria.some((criterion) => criterion.id === id && criterion.isTransient));
  if (unknown === undefined) return { ...terms, criteria: terms.criteria.filter(({ id }) => !ids.includes(id)) };
  const remedy =
    "`goalcheck verify --json` shows the ids. To drop a criterion that stands in the goal, delete its line.";
  throw new UserError(`No criterion that runs from the lock has the id ${unknown}.`, remedy);
}

function fromRoot({ cwd, repository }: Session, given: string): string {
  const path =
    relative(repository.root, resolve(realpathSync(cwd), given))
      .split(sep)
      .join("/") || ".";
  if (isInside(path)) return path;
  throw new UserError(`${given} is outside the repository.`, "Name paths inside it.");
}
