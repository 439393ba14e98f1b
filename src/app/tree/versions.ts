import { readFileSync, readlinkSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import type { Change } from "../../lock/changes.ts";
import type { Revision } from "../../policy/new-suppressions.ts";
import { hashNameOf, identify, isBinary, objectIdOf, typeOf } from "../../repo/identity.ts";
import { lstatIfThere } from "../../repo/scan/inspect.ts";
import { readOriginals } from "../../state/originals.ts";
import type { Session } from "../session.ts";

const LARGEST_READ = 32 * 2 ** 20;

/** The bytes of a file as they stand, or of a link its target; null when there are none, or too many. */
export function readCurrent(root: string, path: string): Buffer | null {
  const file = join(root, path);
  const stats = lstatIfThere(file);
  try {
    if (stats?.isSymbolicLink()) return readlinkSync(file, "buffer");
    return stats?.isFile() && stats.size <= LARGEST_READ ? readFileSync(file) : null;
  } catch {
    return null;
  }
}

/** A copy has to rewrite some links so that they lead to the right place, and that is nobody's change. */
export function isRelinked({ repository, site }: Session, { path, before, after }: Change): boolean {
  if (site.repository.root === repository.root) return false;
  if (before === null || typeOf(before) !== "link" || typeOf(after ?? "") !== "link") return false;
  const [original, copied] = [repository, site.repository].map(({ root }) => readCurrent(root, path));
  if (!original || !isAbsolute(copied?.toString() ?? "")) return false;
  return identify(original, "link", hashNameOf(objectIdOf(before))).id === before;
}

/** Both sides of each change as text, where both are text and to be had. */
export async function readRevisions({ store, repository, site }: Session, changes: Change[]): Promise<Revision[]> {
  const isText = (bytes: Buffer | null | undefined): boolean =>
    bytes === null || (bytes !== undefined && !isBinary(bytes));
  const readable = changes.flatMap((change) => {
    const current = change.after === null ? null : (readCurrent(site.repository.root, change.path) ?? undefined);
    return isText(current) && typeOf(change.after ?? "") !== "link" ? [{ ...change, current }] : [];
  });
  const originals = await readOriginals(
    store,
    repository,
    readable.flatMap(({ before }) => before ?? []),
  );
  return readable.flatMap(({ path, before, current }) => {
    const original = before === null ? null : originals.get(before);
    return isText(original) ? [{ path, before: original?.toString() ?? null, after: current?.toString() ?? null }] : [];
  });
}
