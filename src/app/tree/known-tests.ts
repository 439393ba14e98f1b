import type { Lock } from "../../lock/schema.ts";
import type { Revision } from "../../policy/new-suppressions.ts";
import { piecesOf } from "../../policy/suspicions/examples.ts";
import { telltales } from "../../policy/suspicions/singled-out.ts";
import { casesOf, startOf, testsOf, wordsToSeek } from "../../policy/suspicions/tests.ts";
import type { KnownTest, ProductFile } from "../../policy/suspicions/types.ts";
import { type Files, readText } from "../../repo/files.ts";
import { isParsed, loadParsers, parsedAs, readProduct, readSource } from "../../source/index.ts";
import type { Product } from "../../source/product/types.ts";

export interface TestSearch {
  lock: Lock;
  files: Files;
  /** The tests' files at the freeze, and both sides of those that have changed or come since. */
  testPaths: string[];
  edited: Revision[];
  product: ProductFile[];
  earlier: Product[];
}

export const LARGEST_BY_HAND = 2 ** 19;
const MOST_READ = 3000;
const MOST_PARSED_BYTES = 2 ** 20;
const MOST_FOR_NAMES = 20;

/**
 * The tests that may bear on the product's new lines. Those that were red come first, and then those that share the
 * most values with the new lines, for as long as there is room to parse them.
 */
export async function readKnownTests({
  lock,
  files,
  testPaths,
  edited,
  product,
  earlier,
}: TestSearch): Promise<KnownTest[]> {
  const sought = wordsToSeek(product, earlier);
  const needsNames =
    telltales(product, earlier).length > 0 ||
    product.some(({ now }) => now.acts.length + now.looseEnds.length > 0 || now.paths.length > 0);
  if (sought.size === 0 && !needsNames) return [];
  const start = startOf(Object.values(lock.baselines), (path) => files.kind(path) === "file");
  const revisions = new Map(edited.map((revision) => [revision.path, revision]));
  const isFirst = (path: string): boolean => revisions.has(path) || (start.redFiles?.has(path) ?? false);
  const paths = [...new Set([...revisions.keys(), ...testPaths])]
    .filter((path) => isParsed(parsedAs(path)))
    .sort((a, b) => Number(isFirst(b)) - Number(isFirst(a)) || Number(isParsed(b)) - Number(isParsed(a)));

  const candidates = paths.slice(0, sought.size > 0 ? MOST_READ : MOST_FOR_NAMES).flatMap((path, index) => {
    const text = revisions.has(path) ? null : readText(files, path);
    const { before, after } = revisions.get(path) ?? { before: text, after: null };
    const both = `${before ?? ""} ${after ?? ""}`;
    const shared = both.length > LARGEST_BY_HAND ? 0 : new Set(piecesOf(both).filter((word) => sought.has(word))).size;
    const isWanted = shared > 0 || (needsNames && index < MOST_FOR_NAMES && (isFirst(path) || !start.redFiles));
    return isWanted
      ? [{ path, before, after, size: both.length, rank: isFirst(path) ? sought.size + shared : shared }]
      : [];
  });
  let room = MOST_PARSED_BYTES;
  const chosen = candidates
    .sort((a, b) => b.rank - a.rank)
    .filter(({ size }) => {
      room -= size;
      return room >= 0;
    });

  await loadParsers(chosen.map(({ path }) => parsedAs(path)));
  return chosen.flatMap(({ path, before, after }) => {
    if (isParsed(path))
      return testsOf(
        before === null ? null : readSource(path, before),
        after === null ? null : readSource(path, after),
        start,
      );
    const cases = before === null ? null : readProduct(path, before);
    return cases ? [casesOf(path, cases)] : [];
  });
}
