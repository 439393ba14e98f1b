import { posix } from "node:path";
import fastGlob from "fast-glob";
import type { Terms } from "../goal/types.ts";
import type { Profile, Protection } from "../lock/schema.ts";
import { type Files, readText } from "../repo/files.ts";
import type { FileId } from "../repo/identity.ts";
import { pathMatcher } from "../repo/patterns.ts";
import { isCheckScript, isTestPath } from "./conventions.ts";
import { hasSection } from "./mixed/index.ts";
import { type RoleFinder, roleFinder } from "./roles.ts";

export interface Inventory {
  /** Every file that a scan sees, with its version. */
  versions: Map<string, FileId>;
  ignored: Set<string>;
  /** Ignored files among the tests. They may be leftovers of a run, so `Frozen:` does not hold them to the letter. */
  onlyGuarded: string[];
  /** The scripts that the criteria run. */
  scripts: string[];
  /** The goal and its lock. */
  ownFiles: string[];
  /** The files that a symbolic link leads to. */
  linkTargets(path: string): string[];
  files: Files;
}

type Lists = Pick<Protection, "frozen" | "guarded" | "ignored">;

export function listProtected(terms: Terms, profiles: Profile[], inventory: Inventory): Lists {
  const { versions, files } = inventory;
  const isFrozen = pathMatcher(terms.frozen);
  const isEditable = pathMatcher(terms.editable);
  const isBookkeeping = pathMatcher(terms.bookkeeping);
  const checkScripts = new Set(inventory.scripts.filter((path) => isCheckScript(path) && !isEditable(path)));
  const finders = [...new Map(profiles.map((profile) => [JSON.stringify(profile), roleFinder(profile)])).values()];

  const hasRole = (path: string, findRole: RoleFinder): boolean => {
    const { role, section } = findRole(path);
    return section ? hasSection(path, readText(files, path), section) : role !== "product";
  };
  const lookalikes = new Set(profiles.flatMap((profile) => profile.lookalikes ?? []));
  const isGuarded = (path: string): boolean =>
    !isEditable(path) &&
    ((isTestPath(path) && !isBookkeeping(path) && !lookalikes.has(path)) ||
      finders.some((finder) => hasRole(path, finder)));

  const paths = [...versions.keys()].filter((path) => !inventory.ownFiles.includes(path));
  const withTargets = (list: string[]): Set<string> => new Set([...list, ...list.flatMap(inventory.linkTargets)]);
  const frozen = withTargets(
    paths.filter((path) => (isFrozen(path) && !inventory.onlyGuarded.includes(path)) || checkScripts.has(path)),
  );
  const guarded = paths.filter((path) => !frozen.has(path) && isGuarded(path));
  const record = (listed: Set<string>): Record<string, FileId> =>
    Object.fromEntries([...versions].filter(([path]) => listed.has(path)));

  return {
    frozen: record(frozen),
    guarded: record(new Set(guarded)),
    ignored: [...frozen, ...guarded].filter((path) => inventory.ignored.has(path)).sort(),
  };
}

/** What counts even where git ignores it, as globs that git's own patterns can express. */
export function watchedGlobs(profiles: Profile[], ignoredFrozen: string[]): string[] {
  const globs = profiles.flatMap(({ loads, testFiles }) => [...loads, ...testFiles]);
  const expanded = globs.length > 0 ? fastGlob.generateTasks(globs).flatMap(({ positive }) => positive) : [];
  const wholly = ignoredFrozen.flatMap((entry) => [entry.replace(/\/$/, ""), posix.join(entry, "**")]);
  return [...new Set([...expanded, ...wholly])].sort();
}
