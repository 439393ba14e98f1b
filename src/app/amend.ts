import { existsSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import { UserError } from "../errors.ts";
import { compareTerms, mergeTransient } from "../goal/compare.ts";
import { type Coverage, coverageOf, divide, protectionWithout, withoutCriteria } from "../lock/amendment.ts";
import { type Change, versionIn } from "../lock/changes.ts";
import { deltaBetween } from "../lock/delta.ts";
import { withExpectationsRead } from "../lock/expectations.ts";
import { checksOf, currentContract, lockPathOf, withAmendments } from "../lock/lock.ts";
import { textsOf } from "../lock/reading.ts";
import type { Contract, Lock, Protection, StartFile } from "../lock/schema.ts";
import { diskFiles } from "../repo/disk-files.ts";
import { isInside, isTemporary } from "../repo/paths.ts";
import { pathFrom } from "../repo/spelling.ts";
import { maskTyped } from "../run/secrets.ts";
import { keepTexts } from "../state/texts.ts";
import type { LockedGoal } from "./goals/known-goals.ts";
import { checkGoal, followingMoves, readGoal } from "./goals/read-goal.ts";
import { saveLock, withLatest } from "./goals/save-lock.ts";
import { oneOpenGoal, withSoundLock } from "./goals/select-goals.ts";
import { type CommonOptions, openSession, type Session } from "./session.ts";
import { keepOriginals, protect } from "./tree/contract.ts";
import { checkReversals } from "./tree/reversals.ts";
import { type Survey, withSurvey } from "./tree/survey.ts";

export interface AmendOptions extends CommonOptions {
  reason: string;
  /** From `cwd`. The amendment covers these alone, and they count as in scope. */
  paths?: string[];
  /** Ids of criteria that run from the lock alone, and should no longer. */
  drop?: string[];
}

export interface Amended {
  /** The goal's path from the root, and its absolute one. */
  goal: string;
  file: string;
  paths: string[];
  /** Protected files that have changed too, and that it does not cover. */
  leftOut: string[];
}

/** Records the present criteria and protected files as a proposal. The starting point and the baseline stay. */
export async function amend(options: AmendOptions): Promise<Amended> {
  const session = openSession(options);
  // The other commands take the goal as their argument, so one among the paths is understood.
  const isGoal = (path: string): boolean =>
    /\.(?:md|json)$/i.test(path) && existsSync(resolve(session.cwd, lockPathOf(path)));
  const { path } = await oneOpenGoal(session, options.goal ?? options.paths?.find(isGoal));
  const named = (options.paths ?? []).map((given) => fromRoot(session, given));
  return withLatest(session, path, async (latest) => {
    const goal = withSoundLock(latest);
    const coverage = coverageOf(named, path, currentContract(goal.lock));
    const { contract, recorded, leftOut } = await withSurvey(session, goal, {}, async (survey) =>
      redraft(session, goal, survey, {
        coverage,
        ...(await amendedTerms(session, goal.lock, coverage, options.drop ?? [])),
      }),
    );
    const earlier = currentContract(goal.lock);
    const paths = [...new Set([...recorded, ...named])].filter((one) => one !== path).sort();
    if (paths.length === 0 && !options.drop?.length && compareTerms(earlier.terms, contract.terms).length === 0) {
      throw new UserError(
        "There is nothing to amend: what the amendment covers is as the lock has it.",
        "Edit the goal or the protected files first, or name the paths that the scope should take in.",
      );
    }

    const amendment = {
      at: new Date().toISOString(),
      reason: maskTyped(options.reason),
      paths,
      delta: deltaBetween(earlier, contract),
    };
    await saveLock(session, withAmendments(goal.lock, [...goal.lock.amendments, amendment]), goal.seal);
    return { goal: path, file: resolve(session.repository.root, path), paths, leftOut };
  });
}

async function amendedTerms(
  session: Session,
  lock: Lock,
  { hasTerms }: Coverage,
  drop: string[],
): Promise<Pick<Contract, "terms" | "reading">> {
  const { terms, reading } = currentContract(lock);
  const kept = withoutCriteria(terms, drop);
  if (!hasTerms) return { terms: kept, reading };

  const files = await followingMoves(diskFiles(session.repository.root), lock.goal);
  const [now, { findings }] = await Promise.all([readGoal(files, lock.goal, terms), checkGoal(session, files, lock)]);
  // Where only the release reads the goal differently, it goes on meaning what it meant.
  if (findings.length === 0 && compareTerms(terms, now.goal.terms).length > 0) return { terms: kept, reading };
  keepTexts(session.store, now.reading.digest, textsOf(files, now.reading.files));
  return { terms: withExpectationsRead(mergeTransient(kept, now.goal.terms), terms.criteria), reading: now.reading };
}

async function redraft(
  session: Session,
  { path, lock, seal }: LockedGoal,
  survey: Survey,
  { coverage, terms, reading }: Pick<Contract, "terms" | "reading"> & { coverage: Coverage },
): Promise<{ contract: Contract; recorded: string[]; leftOut: string[] }> {
  const earlier = survey.contract;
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
  const written = seen.filter((change) => change.kind === "added" && !changes.includes(change));
  const { protection: fresh } = await protect(session, {
    goal: path,
    terms,
    base: survey.base,
    ignored: [...(seal?.localIgnore ?? []), ...lock.start.ignore],
    ignoresRunBit: survey.ignoresRunBit,
    snapshot,
    outputs: new Set([
      ...written.map((change) => change.path),
      ...[...snapshot.differences.keys()].filter(isTemporary),
    ]),
    watched: earlier.protection.watched,
    baselines: lock.baselines,
    seenRunners: Object.fromEntries(
      Object.entries(earlier.protection.profiles).map(([key, { runners }]) => [key, runners]),
    ),
    scratch: survey.scratch,
  });

  const { recorded, leftOut } = divide(await protectedAmong(session, survey, fresh, changes), coverage, earlier, fresh);
  const isScopeOnly = recorded.length === 0 && terms === earlier.terms;
  const protection = isScopeOnly
    ? earlier.protection
    : protectionWithout(leftOut, earlier, { terms, protection: fresh }, coverage.has);
  const startFiles = recorded.map(({ path: changed, before, after }): [string, StartFile] => {
    const base = survey.expected.get(changed)?.base;
    return [changed, { base: base === undefined ? before : base, frozen: after, also: [] }];
  });
  keepOriginals(session, startFiles, protection);
  return {
    contract: { terms, reading, protection, startFiles: { ...earlier.startFiles, ...Object.fromEntries(startFiles) } },
    recorded: recorded.map((change) => change.path),
    leftOut: leftOut.map((change) => change.path),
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
  const restorations = await Promise.all(profiles.map((profile) => checkReversals(session, survey, profile, changes)));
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

function fromRoot({ cwd, repository }: Session, given: string): string {
  const path = pathFrom(repository.root, resolve(realpathSync(cwd), given));
  if (isInside(path)) return path;
  throw new UserError(`${given} is outside the repository.`, "Name paths inside it.");
}
