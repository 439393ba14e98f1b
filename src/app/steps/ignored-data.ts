import { statSync } from "node:fs";
import { join } from "node:path";
import type { Terms } from "../../goal/types.ts";
import { isTestPath } from "../../lock/judges.ts";
import { diskFiles } from "../../repo/disk-files.ts";
import { listIgnored } from "../../repo/ignore-rules.ts";
import { escapeGlob, ignoreMatcher, pathMatcher } from "../../repo/patterns.ts";
import type { Repository } from "../../repo/repository.ts";
import { lstatIfThere } from "../../repo/scan/inspect.ts";
import { CACHES } from "../../runners/index.ts";

/** Whatever else git ignores is most likely built from the product, and changes with it. */
const DATA = /\.(?:[ct]sv|jsonl?|ndjson|txt|ya?ml|parquet|npy|snap|golden|expected|ans)$/;
/** Every verify reads them all. `Frozen:` on the ignored folder itself has no such limits. */
const MOST_FILES = 200;
const LARGEST_FILE = 2 ** 20;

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
  // The scratch folder was made before any check ran, so what is younger is their output.
  const startMs = statSync(scratch).birthtimeMs;
  const isInput = (path: string): boolean => {
    const stats = lstatIfThere(join(repository.root, path));
    return stats?.isFile() === true && stats.size <= LARGEST_FILE && stats.ctimeMs < startMs;
  };

  const found = (await listIgnored(repository))
    .filter(isWanted)
    .flatMap((entry) => (entry.endsWith("/") ? files.glob([`${escapeGlob(entry)}**`]) : entry));
  return [...new Set(found)].filter((path) => DATA.test(path) && isWanted(path) && isInput(path)).slice(0, MOST_FILES);
}
