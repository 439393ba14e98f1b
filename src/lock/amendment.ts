import { UserError } from "../errors.ts";
import type { Terms } from "../goal/types.ts";
import type { FileId } from "../repo/identity.ts";
import { type Matcher, pathMatcher } from "../repo/patterns.ts";
import { type Change, versionIn } from "./changes.ts";
import type { Contract, Protection } from "./schema.ts";

/** What an amendment takes in. */
export interface Coverage {
  hasTerms: boolean;
  has: Matcher;
}

/** With no path named, everything. Otherwise those paths, and the terms if a file that states them is among them. */
export function coverageOf(named: string[], goal: string, { terms, reading }: Contract): Coverage {
  if (named.length === 0) return { hasTerms: true, has: () => true };
  const isNamed = pathMatcher(named);
  const stating = new Set([goal, ...terms.criteria.map(({ file }) => file)]);
  const hasTerms = reading.files.some((path) => stating.has(path) && isNamed(path));
  return { hasTerms, has: (path) => isNamed(path) || (hasTerms && stating.has(path)) };
}

/** The terms less some criteria that have left the plan and run from the lock. */
export function withoutCriteria(terms: Terms, ids: string[]): Terms {
  if (ids.length === 0) return terms;
  const unknown = ids.find((id) => !terms.criteria.some((criterion) => criterion.id === id && criterion.isTransient));
  if (unknown === undefined) return { ...terms, criteria: terms.criteria.filter(({ id }) => !ids.includes(id)) };
  const remedy =
    "`goalcheck verify --json` shows the ids. To drop a criterion that stands in the goal, delete its line.";
  throw new UserError(`No criterion that runs from the lock has the id ${unknown}.`, remedy);
}

/** Which changes to protected files an amendment records. What its terms protect for the first time is taken as it is. */
export function divide(
  changes: Change[],
  { has, hasTerms }: Coverage,
  earlier: Contract,
  fresh: Protection,
): { recorded: Change[]; leftOut: Change[] } {
  const wasFrozen = pathMatcher(earlier.terms.frozen);
  const isRecorded = ({ path }: Change): boolean =>
    has(path) ||
    (hasTerms && Object.hasOwn(fresh.frozen, path) && !isListed(earlier.protection, path) && !wasFrozen(path));
  return { recorded: changes.filter(isRecorded), leftOut: changes.filter((change) => !isRecorded(change)) };
}

/**
 * What is protected after an amendment that leaves some changes out. `fresh` was worked out from a tree that holds
 * those changes, so it may add to `earlier`, but only the amendment's own paths and terms take anything away.
 */
export function protectionWithout(
  leftOut: Change[],
  earlier: Pick<Contract, "terms" | "protection">,
  fresh: Pick<Contract, "terms" | "protection">,
  isCovered: Matcher,
): Protection {
  if (leftOut.length === 0) return fresh.protection;
  const [was, is] = [earlier.protection, fresh.protection];
  const isLeftOut = new Set(leftOut.map(({ path }) => path));
  const isReleased = releasedBy(earlier.terms, fresh.terms);

  const stays = (path: string): boolean => !isCovered(path) && !isReleased(path);
  const listed = (strength: "frozen" | "guarded"): Record<string, FileId> => {
    const kept = Object.entries(was[strength]).filter(([path]) => stays(path) && !isListed(is, path));
    const found = Object.entries(is[strength]).flatMap(([path, now]) => {
      const id = isLeftOut.has(path) ? (versionIn(was.frozen, path) ?? versionIn(was.guarded, path)) : now;
      return id === null ? [] : [[path, id] as const];
    });
    return Object.fromEntries([...kept, ...found]);
  };
  return {
    frozen: listed("frozen"),
    guarded: listed("guarded"),
    ignored: [...new Set([...was.ignored.filter(stays), ...is.ignored.filter((path) => !isLeftOut.has(path))])],
    watched: is.watched,
    probes: [...new Set([...was.probes, ...is.probes])],
    profiles: Object.fromEntries(Object.entries(is.profiles).map(([key, now]) => [key, was.profiles[key] ?? now])),
  };
}

function isListed({ frozen, guarded }: Protection, path: string): boolean {
  return Object.hasOwn(frozen, path) || Object.hasOwn(guarded, path);
}

function releasedBy(before: Terms, after: Terms): Matcher {
  const [wasFrozen, isFrozen] = [pathMatcher(before.frozen), pathMatcher(after.frozen)];
  const isEditable = pathMatcher(after.editable);
  return (path) => !isFrozen(path) && (wasFrozen(path) || isEditable(path));
}
