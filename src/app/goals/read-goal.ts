import { UserError } from "../../errors.ts";
import { isDisposable } from "../../goal/location.ts";
import type { Claims, Goal, Terms } from "../../goal/types.ts";
import { currentContract } from "../../lock/lock.ts";
import { digestOfSources, unticked, withTexts } from "../../lock/reading.ts";
import type { Lock, Reading } from "../../lock/schema.ts";
import type { Finding } from "../../policy/findings.ts";
import { diskFiles } from "../../repo/disk-files.ts";
import { type Files, readText, spelled } from "../../repo/files.ts";
import { isInside } from "../../repo/paths.ts";
import type { Session } from "../session.ts";
import { frozenFiles } from "./frozen-text.ts";

export interface GoalCheck {
  claims: Claims;
  findings: Finding[];
}

/**
 * Reads a goal, and notes what it was read from. A plan that its dialect has deleted reads as an empty one. A goal that
 * has `frozen` terms is read as a spec only if it was frozen as one.
 */
export async function readGoal(files: Files, path: string, frozen?: Terms): Promise<{ goal: Goal; reading: Reading }> {
  const source = files.read(path) ?? (isDisposable(path) ? "" : null);
  if (source === null) throw new UserError(`${path} cannot be read.`, "Check that it is a readable file.", { path });

  const asked = new Set([path]);
  const globs: string[][] = [];
  const note = (other: string): string => {
    if (isInside(other)) asked.add(other);
    return other;
  };
  const watched: Files = {
    read: (other) => files.read(note(other)),
    kind: (other) => files.kind(note(other)),
    glob(patterns: string[]): string[] {
      globs.push(patterns);
      return files.glob(patterns);
    },
  };
  const ignoresSpecs = frozen !== undefined && frozen.wording === undefined;
  const { parseGoal } = await import("../../goal/parse.ts");
  const goal = parseGoal(source, { path, files: watched, ignoresSpecs, due: frozen?.criteria ?? [] });
  const sources = { files: [...asked].sort(), globs };
  return {
    goal: { ...goal, terms: withOwnSpellings(goal.terms, files) },
    reading: { ...sources, title: goal.title, claims: goal.claims, digest: digestOfSources(files, sources) },
  };
}

/** `Frozen: Tests/` means `tests/` where the disk takes one for the other. The lock then means the same on any disk. */
function withOwnSpellings(terms: Terms, files: Files): Terms {
  const spell = (entries: string[]): string[] =>
    entries.map((entry) => entry.replace(/(?<=^!?)[^!].*/s, (path) => spelled(files, path)));
  return { ...terms, frozen: spell(terms.frozen), only: spell(terms.only), editable: spell(terms.editable) };
}

/** The project with the goal in its place, even if its tool has archived it. */
export async function followingMoves(files: Files, goal: string): Promise<Files> {
  return files.kind(goal) === "file" ? files : (await import("../../goal/moves.ts")).withMoveUndone(files, goal);
}

/** Holds the goal as it stands against the one that was frozen. */
export async function checkGoal(session: Session, project: Files, lock: Lock): Promise<GoalCheck> {
  const { goal: path } = lock;
  const files = await followingMoves(project, path);
  const { terms, reading } = currentContract(lock);
  const isAsFrozen = (some: Files): boolean => digestOfSources(some, reading) === reading.digest;
  if (isAsFrozen(files)) return { claims: reading.claims, findings: [] };
  const only = (...findings: Finding[]): GoalCheck => ({ claims: { ...reading.claims, openItems: [] }, findings });
  const isGone = files.kind(path) !== "file";
  if (isGone && !isDisposable(path)) return only({ kind: "goal-deleted", path });

  const goal = await parsed(files, lock);
  if (goal instanceof UserError) {
    // An earlier release may have taken what this one refuses.
    if (isAsFrozen(withTexts(files, unticked(files, reading.files)))) return only();
    return only({ kind: "goal-damaged", path: goal.path ?? path, line: goal.line ?? undefined, cause: goal.message });
  }
  const { compareTerms } = await import("../../goal/compare.ts");
  const differs = !isGone && compareTerms(terms, goal.terms).length > 0;
  const changes = differs ? compareTerms((await frozenTermsReadAnew(session, files, lock)) ?? terms, goal.terms) : [];
  return { claims: goal.claims, findings: changes.map((change) => ({ kind: "goal-changed", path, ...change })) };
}

/** Another release may have written the lock, so only what one parser reads differently in two texts is a change. */
async function frozenTermsReadAnew(session: Session, now: Files, lock: Lock): Promise<Terms | null> {
  const files = await frozenFiles(session, lock, currentContract(lock).reading, now);
  const goal = files && (await parsed(files, lock));
  return goal && !(goal instanceof UserError) ? goal.terms : null;
}

async function parsed(files: Files, lock: Lock): Promise<Goal | UserError> {
  try {
    return (await readGoal(files, lock.goal, currentContract(lock).terms)).goal;
  } catch (error) {
    if (error instanceof UserError) return error;
    throw error;
  }
}

/** Whether a goal that read `earlier` is now gone, or now says that it is done. */
export async function isClaimedOrDeleted(session: Session, lock: Lock, earlier: string | null): Promise<boolean> {
  const files = diskFiles(session.repository.root);
  const now = readText(files, lock.goal);
  if (earlier === null || now === earlier) return false;
  if (now === null) return true;
  const before: Files = { ...files, read: (path) => (path === lock.goal ? Buffer.from(earlier) : files.read(path)) };
  const [was, is] = await Promise.all([before, files].map((one) => checkGoal(session, one, lock)));
  return is?.claims.isDone === true && !was?.claims.isDone;
}
