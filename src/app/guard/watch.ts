import { UserError } from "../../errors.ts";
import type { Lock } from "../../lock/schema.ts";
import { isSource } from "../../protect/file-types.ts";
import { diffCommits } from "../../repo/objects.ts";
import { resolveCommit } from "../../repo/refs.ts";
import { LATEST, type SessionStart, type Watch, watches } from "../../state/guarding.ts";
import { sessionKey, worktreeKey } from "../../state/history.ts";
import { keepOriginal } from "../../state/originals.ts";
import type { Session } from "../session.ts";
import { describeStart } from "../tree/starting-point.ts";
import { readCurrent } from "../tree/versions.ts";
import { findBase, isOnMain } from "./base.ts";
import { lookAt } from "./look.ts";

/** A session that has not been heard of for this long is over, unless it comes back under its own id. */
const SESSION_LASTS_MS = 12 * 3_600_000;
const LARGEST_ORIGINAL = 2 ** 20;

export function readWatch({ store }: Session, id: string | null): Watch | null {
  const watch = watches.read(store, worktreeKey(store, sessionKey(id)));
  return id === null ? unlessOver(watch) : watch;
}

/** False when it could not be kept. */
export function writeWatch({ store }: Session, id: string | null, watch: Watch): boolean {
  const seen = { ...watch, seenMs: Date.now() };
  watches.write(store, worktreeKey(store, LATEST), seen);
  return watches.write(store, worktreeKey(store, sessionKey(id)), seen);
}

function unlessOver(watch: Watch | null): Watch | null {
  return watch && Date.now() - watch.seenMs < SESSION_LASTS_MS ? watch : null;
}

/** For a call by hand on the default branch: the commit at which the last session began there. */
export async function latestStart({ store, repository }: Session): Promise<SessionStart | null> {
  const start = unlessOver(watches.read(store, worktreeKey(store, LATEST)))?.start;
  if (!start) return null;
  const now = await describeStart(repository);
  return isOnMain(now) && now.branch === start.branch ? { ...start, uncommitted: {} } : null;
}

/** For a session that is first seen as it stops: whatever differs from the base may be its work. */
export async function watchFromStop(session: Session): Promise<Watch> {
  const { start } = await findBase(session, {});
  const { base, branch } = start;
  const now = await describeStart(session.repository);
  const own = isOnMain(now) ? { base, commit: start.commit && base, branch, uncommitted: {} } : null;
  return { ...newWatch(own, null), mainAtStart: await tipOfMain(session, now) };
}

/** Notes the tree as a session finds it, so that none of it is taken for the agent's work. A resumed one is known. */
export async function watchFromStart(session: Session, id: string | null): Promise<void> {
  try {
    writeWatch(session, id, (id !== null && readWatch(session, id)) || (await asFound(session)));
  } catch (error) {
    // The first stop meets the same obstacle, and tells the owner.
    if (!(error instanceof UserError)) throw error;
  }
}

async function asFound(session: Session): Promise<Watch> {
  const { repository, store } = session;
  const [now, base] = await Promise.all([describeStart(repository), findBase(session, {})]);
  const { commit, branch } = now;
  const [{ seen, work }, committed] = await Promise.all([
    lookAt(session, base),
    commit === null ? [] : diffCommits(repository, base.start.base, commit),
  ]);
  const inHead = new Map(committed.map(({ path, after }) => [path, after]));
  const differing = new Set(seen.map(({ path }) => path));
  const uncommitted = [
    ...seen.filter(({ path, after }) => inHead.get(path) !== after).map(({ path, after }) => [path, after] as const),
    ...committed.filter(({ path }) => !differing.has(path)).map(({ path, before }) => [path, before] as const),
  ];
  // A branch's own commits are part of its work. Uncommitted code would not run without them, so they go with it.
  const mainAtStart = await tipOfMain(session, now);
  if (!isOnMain(now) && !uncommitted.some(([path]) => isSource(path)))
    return { ...newWatch(null, work.changes), mainAtStart };

  for (const [path, version] of uncommitted) {
    const bytes = version && readCurrent(repository.root, path);
    if (version && bytes && bytes.length <= LARGEST_ORIGINAL) keepOriginal(store, version, bytes);
  }
  const start = { base: base.start.base, commit, branch, uncommitted: Object.fromEntries(uncommitted) };
  return { ...newWatch(start, {}), mainAtStart };
}

/** Work that is merged into the main line would otherwise be its own base there. */
async function tipOfMain({ repository }: Session, now: Lock["start"]): Promise<string | null> {
  return isOnMain(now) || now.localMain === null ? null : resolveCommit(repository, now.localMain);
}

export function newWatch(start: SessionStart | null, settled: Watch["settled"]): Watch {
  return { seenMs: Date.now(), start, settled, course: null, told: [] };
}
