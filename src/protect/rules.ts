import { type Change, versionIn } from "../lock/changes.ts";
import { currentContract, lockPathOf } from "../lock/lock.ts";
import type { Lock } from "../lock/schema.ts";
import { typeOf } from "../repo/identity.ts";
import { isTemporary } from "../repo/paths.ts";
import { ignoreMatcher, isWithin, type Matcher, pathMatcher } from "../repo/patterns.ts";
import { AGENT_LOCAL_FILES } from "../tools/agent-files.ts";
import { CACHES } from "../tools/index.ts";
import { isVendored } from "../vendored.ts";
import { isSnapshotPath } from "./conventions.ts";
import { isOfTests, loadMatcher, roleFinder } from "./roles.ts";

/** What a lock says about any path. */
export interface Rules {
  /** A goal, a lock, a cache or an agent host's local file: never the worker's change, whatever else the goal says. */
  isOwnFile: Matcher;
  isBookkeeping: Matcher;
  isFrozen(change: Change): boolean;
  /** It was frozen or guarded as it stood at the freeze. */
  isListed: Matcher;
  /** The owner has lifted the default protection there. */
  isEditable: Matcher;
  /** A runner would take it up by its name alone. */
  isLoaded: Matcher;
  isInScope: Matcher;
}

export function rulesOf(lock: Lock, otherGoals: string[]): Rules {
  const { terms, protection } = currentContract(lock);
  const goalFiles = new Set([lock.goal, ...otherGoals].flatMap((goal) => [goal, lockPathOf(goal)]));
  const isLocal = ignoreMatcher([...CACHES, ...AGENT_LOCAL_FILES]);
  const isNamedFrozen = pathMatcher(terms.frozen);
  const isEditable = pathMatcher(terms.editable);
  const isAllowed = pathMatcher(terms.only);
  const isAmended = pathMatcher(lock.amendments.flatMap(({ paths }) => paths));
  const isListed: Matcher = (path) =>
    versionIn(protection.frozen, path) !== null || versionIn(protection.guarded, path) !== null;

  return {
    isOwnFile: (path) =>
      goalFiles.has(path) ||
      isTemporary(path) ||
      (!protection.probes.includes(path) && !isListed(path) && isLocal(path)),
    isBookkeeping: pathMatcher(terms.bookkeeping),
    isFrozen({ path, before, after }: Change): boolean {
      if (isVendored(path)) return true;
      if (versionIn(protection.guarded, path) !== null) return false;
      if (versionIn(protection.frozen, path) !== null || isNamedFrozen(path)) return true;
      // A submodule is one entry, so whatever is frozen inside it freezes all of it.
      return typeOf(before ?? after ?? "") === "repository" && terms.frozen.some((entry) => isWithin(entry, path));
    },
    isListed,
    isEditable: (path) => isEditable(path) || (terms.allow.includes("snapshots") && isSnapshotPath(path)),
    isLoaded: loadMatcher(Object.values(protection.profiles)),
    isInScope: (path) => terms.only.length === 0 || isAllowed(path) || isAmended(path),
  };
}

/** After a close, other work may go on: anywhere, with new files, and on tests, whose edits still get their rulings. */
export function afterClosing(rules: Rules, lock: Lock): Rules {
  const { terms, protection } = currentContract(lock);
  const isNamedFrozen = pathMatcher(terms.frozen);
  const finders = Object.values(protection.profiles).map(roleFinder);
  const isRuledOn = (path: string): boolean =>
    isNamedFrozen(path) && finders.some((find) => isOfTests(find(path)) && find(path).section === null);
  return {
    ...rules,
    isFrozen: (change) => change.kind !== "added" && rules.isFrozen(change) && !isRuledOn(change.path),
    isInScope: () => true,
  };
}
