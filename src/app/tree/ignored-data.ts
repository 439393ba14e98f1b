import { statSync } from "node:fs";
import { join } from "node:path";
import type { Terms } from "../../goal/types.ts";
import type { Baseline } from "../../lock/schema.ts";
import { reportedFiles } from "../../policy/evidence.ts";
import { isTestPath } from "../../protect/conventions.ts";
import { isData } from "../../protect/file-types.ts";
import { diskFiles } from "../../repo/disk-files.ts";
import { listIgnored } from "../../repo/ignore-rules.ts";
import { escapeGlob, ignoreMatcher, type Matcher, pathMatcher } from "../../repo/patterns.ts";
import type { Repository } from "../../repo/repository.ts";
import { lstatIfThere } from "../../repo/scan/inspect.ts";
import { CACHES } from "../../tools/index.ts";

/** Every verify reads them all. `Frozen:` on the ignored folder itself has no such limits. */
const MOST_FILES = 200;
const LARGEST_FILE = 2 ** 20;

/** Whatever else git ignores is most likely built from the product, and changes with it. */
function isInput(path: string): boolean {
  return (isData(path) && !path.endsWith(".xml")) || /\.(?:snap|golden|expected|ans)$/.test(path);
}

/** Data that git ignores among the tests or in a frozen folder. `watched` names what is looked after already. */
export async function ignoredData(
  repository: Repository,
  { terms, scratch }: { terms: Terms; scratch: string },
  watched: string[],
): Promise<string[]> {
  const files = diskFiles(repository.root);
  const isFrozen = pathMatcher(terms.frozen);
  const isWatched = pathMatcher(watched);
  const isCache = ignoreMatcher(CACHES);
  const isWanted = (path: string): boolean =>
    (isFrozen(path) || isTestPath(path)) && !isWatched(path) && !isCache(path.replace(/\/$/, "/file"));
  const isSmallInput = (path: string): boolean => (inputSize(repository, scratch, path) ?? Infinity) <= LARGEST_FILE;

  const found = (await listIgnored(repository))
    .filter(isWanted)
    .flatMap((entry) => (entry.endsWith("/") ? files.glob([`${escapeGlob(entry)}**`]) : entry));
  return [...new Set(found)]
    .filter((path) => isInput(path) && isWanted(path) && isSmallInput(path))
    .slice(0, MOST_FILES);
}

/**
 * The ignored folders that hold tests which ran and which no command made: a product that lives in `build/`, say.
 * `isUnseen` tells of a path under which git shows nothing.
 */
export function foldersOfIgnoredTests(
  repository: Repository,
  { baselines, scratch }: { baselines: Record<string, Baseline>; scratch: string },
  isUnseen: Matcher,
): string[] {
  const isCache = ignoreMatcher(CACHES);
  const folders = Object.values(baselines)
    .flatMap(reportedFiles)
    .filter((path) => isUnseen(path) && !isCache(path) && inputSize(repository, scratch, path) !== null)
    .flatMap(
      (path) =>
        path
          .split("/")
          .map((_, depth, names) => names.slice(0, depth + 1).join("/"))
          .find(isUnseen) ?? [],
    );
  return [...new Set(folders)];
}

/** Null for what is no file. The scratch folder was made before any check ran, so what is younger is their output. */
function inputSize({ root }: Repository, scratch: string, path: string): number | null {
  const stats = lstatIfThere(join(root, path));
  return stats?.isFile() && stats.ctimeMs <= statSync(scratch).birthtimeMs ? stats.size : null;
}
