import type { Expected } from "../../lock/changes.ts";
import { currentContract } from "../../lock/lock.ts";
import type { Lock } from "../../lock/schema.ts";
import { type RoleFinder, roleFinder } from "../../protect/roles.ts";
import { type FileId, hashNameOf, identify, objectIdOf, typeOf } from "../../repo/identity.ts";
import { diffCommits, type RawChange } from "../../repo/objects.ts";
import { provenanceOfPaths, workBranches } from "../../repo/provenance.ts";
import { findMainlines, mergeBase } from "../../repo/refs.ts";
import { hasRemote, type Repository } from "../../repo/repository.ts";
import { withParsers } from "../../source/index.ts";
import { keepOriginal, readOriginals } from "../../state/originals.ts";
import type { Seal } from "../../state/seals.ts";
import type { Session } from "../session.ts";
import type { StartingPoint } from "./starting-point.ts";

export interface Merged {
  expected: Map<string, Expected>;
  /** The newest commit of each main line that has brought something. */
  tips: string[];
}

/** A remote may have come after the freeze. Only the clone that froze can tell its commits from the worker's. */
export async function upstreamOf(repository: Repository, { start }: Lock, seal: Seal | null): Promise<string | null> {
  if (start.upstream !== null || !seal?.isFrozenHere || !hasRemote(repository)) return start.upstream;
  return (await findMainlines(repository)).remote;
}

/** Moves what is expected of each file along with what a pull, merge or rebase has brought since the freeze. */
export async function followMainlines(
  session: Session,
  lock: Lock,
  start: StartingPoint,
  upstream: string | null,
): Promise<Merged> {
  const { repository, site } = session;
  const { commit } = lock.start;
  const branches = await workBranches(repository, lock.start);
  const isOffMain = branches.current !== null && branches.current !== branches.localMain;
  const refs = [upstream, isOffMain ? branches.localMain : null];
  const [remoteTip, localTip] = await Promise.all(refs.map((ref) => ref && mergeBase(repository, ref, site.heads)));

  const expected = new Map(start.expected);
  const tips = new Set<string>();
  const finders = Object.values(currentContract(lock).protection.profiles).map(roleFinder);
  for (const tip of [remoteTip, localTip]) {
    if (!tip || tip === start.base || tips.has(tip)) continue;
    const range = [tip, ...[start.base, commit, ...tips].flatMap((known) => (known ? [`^${known}`] : []))];
    const [changes, provenance] = await Promise.all([
      diffCommits(repository, start.base, tip),
      provenanceOfPaths(repository, range, branches),
    ]);
    for (const change of changes) {
      const from = provenance.get(change.path);
      if (from === undefined || from === "work") continue;
      const due = expected.get(change.path) ?? { base: change.before, frozen: change.before, also: [] };
      const followed = tip === remoteTip && from === "elsewhere" ? await follow(session, due, change) : null;
      const movesJudge = followed !== null && (await bearsOnJudge(session, change, finders));
      expected.set(change.path, followed ? { ...followed, movesJudge } : { ...due, onMain: { id: change.after } });
      tips.add(tip);
    }
  }
  return { expected, tips: [...tips] };
}

/** Null where upstream's change conflicts with the version that was frozen. */
async function follow(session: Session, due: Expected, { before, after }: RawChange): Promise<Expected | null> {
  const isAsCommitted = [due.frozen, due.pointer].some((id) => id === before || id === after);
  const frozen = isAsCommitted ? after : await mergeOnto(session, [due.frozen, before, after]);
  return frozen === undefined ? null : { base: due.base, frozen, also: [after] };
}

/** A new dependency in package.json gives no test leave to go. */
async function bearsOnJudge(
  { store, repository }: Session,
  { path, before, after }: RawChange,
  finders: RoleFinder[],
): Promise<boolean> {
  const roles = finders.map((findRole) => findRole(path)).filter(({ role }) => role !== "product");
  const sections = roles.flatMap(({ section }) => section ?? []);
  if (sections.length === 0 || sections.length < roles.length) return roles.length > 0;

  const originals = await readOriginals(
    store,
    repository,
    [before, after].filter((id) => id !== null),
  );
  const textOf = (id: FileId | null): string | null => (id && originals.get(id)?.toString()) ?? null;
  const { hasSectionChanged } = await import("../../protect/mixed/index.ts");
  return withParsers(() => sections.some((section) => hasSectionChanged(path, textOf(before), textOf(after), section)));
}

async function mergeOnto({ store, repository }: Session, versions: (FileId | null)[]): Promise<FileId | undefined> {
  const ids = versions.filter((id) => id !== null);
  const originals = await readOriginals(store, repository, ids);
  const [ours, base, theirs] = ids.map((id) => originals.get(id));
  if (!ours || !base || !theirs || !ids[0]) return undefined;

  const bytes = await (await import("../../repo/merge.ts")).mergeVersions(ours, base, theirs);
  if (!bytes) return undefined;
  const { id } = identify(bytes, typeOf(ids[0]), hashNameOf(objectIdOf(ids[0])));
  keepOriginal(store, id, bytes);
  return id;
}
