import { standsFor } from "../../repo/identity.ts";
import { diffCommits } from "../../repo/objects.ts";
import { resolveCommit } from "../../repo/refs.ts";
import { type Snapshot, storedSnapshot } from "../../repo/snapshot.ts";
import { readOriginals } from "../../state/originals.ts";
import { inCopy, type Session } from "../session.ts";
import { contentOf } from "./reversals.ts";
import type { Survey } from "./survey.ts";

/** Lends a session whose files are those of the index or of a commit: the work tree if it holds them, or else a copy. */
export async function withStoredState<T>(
  session: Session,
  survey: Survey,
  stored: Snapshot,
  use: (session: Session) => Promise<T>,
): Promise<T> {
  const onDisk = await survey.scan();
  const edits = [...new Set([...onDisk.differences.keys(), ...stored.differences.keys()])].flatMap((path) => {
    const [disk, wanted] = [onDisk.differences.get(path), stored.differences.get(path)];
    const id = wanted ? (wanted.now?.id ?? null) : (disk?.base ?? null);
    // What git does not track because it is ignored, or is the goal's own, is needed all the same.
    const stays = id === null && (disk?.isIgnored || survey.rules.isOwnFile(path));
    return stays || (disk && standsFor(disk.now, id)) ? [] : [{ path, id, blob: wanted?.now?.aliases[0] }];
  });
  if (edits.length === 0) return use(session);

  const ids = edits.flatMap(({ id, blob }) => [id ?? [], blob ?? []].flat());
  const originals = await readOriginals(session.store, session.repository, ids);
  const { withCopy } = await import("../../repo/copy/index.ts");
  return withCopy(session.repository, { ignored: "all", signal: session.signal }, (copy) => {
    for (const { path, id, blob } of edits.toSorted((a, b) => Number(a.id !== null) - Number(b.id !== null))) {
      // A text that was committed with CRLF is known to git by its alias.
      const content = contentOf(id !== null && !originals.has(id) ? (blob ?? id) : id, originals);
      if (content !== undefined) copy.put(path, content);
    }
    return use(inCopy(session, copy));
  });
}

/** The commit that closes a goal may also delete its file. It is then judged with the text that its parent had. */
export async function withGoalKept(
  { repository }: Session,
  { base, lock: { goal } }: Survey,
  stored: Snapshot,
  parent: string,
): Promise<Snapshot> {
  const commit = await resolveCommit(repository, parent);
  const now = stored.differences.get(goal);
  if (!commit || now?.now) return stored;
  const changes = (await diffCommits(repository, base, commit)).filter(({ path }) => path === goal);
  const earlier = (await storedSnapshot(repository, changes)).differences;
  const isDeleted = now !== undefined || earlier.get(goal)?.base === null;
  if (!isDeleted) return stored;
  return {
    ...stored,
    differences: new Map([...[...stored.differences].filter(([path]) => path !== goal), ...earlier]),
  };
}
