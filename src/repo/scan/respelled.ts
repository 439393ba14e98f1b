import { listTree, type RawChange } from "../objects.ts";
import type { Repository } from "../repository.ts";
import { fold } from "../spelling.ts";
import type { StatIndex } from "./stat-index.ts";

/**
 * On a disk that ignores letter case, `a.sh` is still found after it has become `A.sh`. This gives such a rename as
 * any other disk shows it: one file gone, and one to look at.
 */
export function respellingFinder(
  repository: Repository,
  base: string,
  index: StatIndex,
  ignoreRules: string[],
): () => Promise<RawChange[]> {
  let committed: Promise<Map<string, RawChange>> | undefined;
  return async () => {
    const added = await index.additions(ignoreRules, "heeded");
    if (added.length === 0) return [];
    committed ??= listTree(repository, base).then(
      (tree) => new Map([...tree].map(([path, before]) => [fold(path), { path, before, after: null }])),
    );
    const removals = await committed;
    return added.flatMap((path) => {
      const removal = removals.get(fold(path));
      return removal ? [removal, { path, before: null, after: "" }] : [];
    });
  };
}
