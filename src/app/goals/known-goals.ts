import { existsSync } from "node:fs";
import { join } from "node:path";
import { digestOfText, lockDigest, lockPathOf, looksLikeLock } from "../../lock/lock.ts";
import type { ParsedLock } from "../../lock/parse.ts";
import type { Lock } from "../../lock/schema.ts";
import { faultOf, type Standing } from "../../lock/standing.ts";
import { LOCK_SUFFIX } from "../../lock/suffix.ts";
import { reconcile, supersedes } from "../../lock/trust.ts";
import type { Finding } from "../../policy/findings.ts";
import { sha256 } from "../../repo/digest.ts";
import { localIgnoreRules } from "../../repo/ignore-rules.ts";
import { currentBranch } from "../../repo/refs.ts";
import { readSeals, type Seal, sealedCopy, sealLock } from "../../state/seals.ts";
import type { Session } from "../session.ts";
import { findLockFiles, type LockReader, locksInCommit, locksOnDisk } from "./lock-files.ts";
import { belongsHere, isAsUpstreamLeftIt, isClosingUndone } from "./lock-history.ts";

/** A goal that has a lock, or should have. */
export interface KnownGoal extends Standing {
  /** The lock to judge by; null when none can be read, and then a finding says why. */
  lock: Lock | null;
  seal: Seal | null;
}

export interface LockedGoal extends KnownGoal {
  lock: Lock;
}

interface LockFile {
  path: string;
  text: string | null;
  /** Where its last committed version is. */
  commit: string;
}

const USUAL_GOAL = /(^|\/)(goal|ralph_task|(implementation_)?plan)\.md$/i;

export function isOpen({ lock, seal }: KnownGoal): boolean {
  return !(lock ? lock.closed : seal?.isClosed);
}

/** Those whose lock can be read. */
export function withLocks(goals: KnownGoal[]): LockedGoal[] {
  return goals.filter((goal): goal is LockedGoal => goal.lock !== null);
}

/** Holds every lock against its seal, and every seal against its lock. A lock with none is sealed on first sight. */
export async function knownGoals(
  session: Session,
  { named, read = locksOnDisk(session.repository) }: { named?: string; read?: LockReader } = {},
): Promise<KnownGoal[]> {
  const search = named
    ? new Map([[lockPathOf(named), "HEAD"]])
    : findLockFiles(session.repository, session.store, session.cwd, session.keepsSearches);
  const seals = readSeals(session.store);
  const found = await search;
  const sealed = named ? [] : seals.filter(({ isClosed }) => !isClosed).map(({ goal }) => lockPathOf(goal));
  const goals: KnownGoal[] = [];
  for (const path of new Set([...found.keys(), ...sealed])) {
    const sealsHere = seals.filter(({ goal }) => lockPathOf(goal) === path);
    const goal = await goalAt(session, { path, text: await read(path), commit: found.get(path) ?? "HEAD" }, sealsHere);
    if (goal) goals.push(goal);
  }
  return goals;
}

async function goalAt(session: Session, file: LockFile, sealed: Seal[]): Promise<KnownGoal | null> {
  const { path, text } = file;
  const sealOf = (digest: string | null): Seal | undefined => sealed.find((seal) => seal.digest === digest);
  // Unless a formatter has been at it, the file is the very text that was digested.
  const intact = text && sealed.length > 0 ? (sealOf(sha256(text)) ?? sealOf(digestOfText(text))) : undefined;
  // What has the digest of a sealed lock was validated when it was sealed.
  const found: ParsedLock | null =
    intact && text ? { kind: "lock", lock: JSON.parse(text) } : await parseAt(text, path);
  const id = found?.kind === "lock" ? found.lock.id : null;
  const seals = sealed.some((seal) => seal.id === id) ? sealed : await withCommittedLock(session, file, sealed);

  for (const seal of seals.filter((other) => !other.isClosed && other.id !== id)) {
    if (!(await belongsHere(session, seal))) continue;
    const displaced = await displacedGoal(session, seal, found, text);
    if (displaced) return displaced;
  }
  if (found === null || text === null) return null;
  if (found.kind !== "lock") return unreadableGoal(session, path, text, found);

  const seal = seals.find((other) => other.id === id) ?? (await sealOnFirstSight(session, found.lock));
  return seal === intact ? known(found.lock, seal, seal.digest) : checkedAgainst(session, seal, found.lock, text);
}

/** Null for no file, and for the lock of a goal at another path, such as a fixture of some test. */
export async function parseAt(text: string | null, path: string): Promise<ParsedLock | null> {
  if (text === null) return null;
  const parsed = (await import("../../lock/parse.ts")).parseLock(text);
  return parsed.kind === "lock" && lockPathOf(parsed.lock.goal) !== path ? null : parsed;
}

/** In a fresh clone the first sight is of the committed lock, in case the worker got to the file first. */
async function withCommittedLock(session: Session, { path, commit }: LockFile, seals: Seal[]): Promise<Seal[]> {
  const text = await locksInCommit(session.repository, commit)(path);
  const committed = text !== null && looksLikeLock(text) ? await parseAt(text, path) : null;
  if (committed?.kind !== "lock" || seals.some(({ id }) => id === committed.lock.id)) return seals;
  return [...seals, await sealOnFirstSight(session, committed.lock)];
}

async function sealOnFirstSight({ repository, store }: Session, lock: Lock): Promise<Seal> {
  const [branch, localIgnore] = await Promise.all([currentBranch(repository), localIgnoreRules(repository)]);
  return sealLock(store, lock, { isFrozenHere: false, branch, worktree: store.worktree, localIgnore });
}

/** The sealed lock is gone from its place, or something else is there. Null when upstream has retired it. */
async function displacedGoal(
  { repository, store }: Session,
  seal: Seal,
  found: ParsedLock | null,
  text: string | null,
): Promise<KnownGoal | null> {
  const copy = sealedCopy(store, seal);
  if (copy && found?.kind !== "too-new" && (await isAsUpstreamLeftIt(repository, copy.lock, text))) return null;

  const path = lockPathOf(seal.goal);
  const goal = known(copy?.lock ?? null, seal, seal.digest);
  if (text === null) return { ...goal, findings: [{ kind: "lock-deleted", path, copy: copy?.file ?? null }] };
  return { ...goal, findings: [faultOf(path, found, copy?.file ?? null)] };
}

function unreadableGoal(
  { repository }: Session,
  path: string,
  text: string,
  found: Exclude<ParsedLock, { kind: "lock" }>,
): KnownGoal | null {
  const beside = [".md", ".json"].map((ending) => path.slice(0, -LOCK_SUFFIX.length) + ending);
  const goalPath = beside.find((file) => existsSync(join(repository.root, file)));
  if (!goalPath || !(looksLikeLock(text) || USUAL_GOAL.test(goalPath))) return null;
  return {
    path: goalPath,
    lock: null,
    digest: null,
    seal: null,
    trust: "branch",
    findings: [faultOf(path, found, null)],
  };
}

async function checkedAgainst(session: Session, seal: Seal, found: Lock, text: string): Promise<KnownGoal> {
  const digest = lockDigest(found);
  if (digest === seal.digest) return known(found, seal, digest);
  const copy = sealedCopy(session.store, seal);
  if (copy && supersedes(found, copy.lock) && (await isAsUpstreamLeftIt(session.repository, copy.lock, text))) {
    return known(found, sealLock(session.store, found, seal), digest);
  }
  const lock = copy && reconcile(copy.lock, found);
  if (lock) {
    const standing =
      !found.closed && (await isClosingUndone(session.repository, lock)) ? { ...lock, closed: null } : lock;
    return known(standing, seal, lockDigest(standing));
  }

  const cause = "it differs from the lock that was sealed";
  const finding: Finding = { kind: "lock-changed", path: lockPathOf(seal.goal), copy: copy?.file ?? null, cause };
  return { ...known(copy?.lock ?? null, seal, seal.digest), findings: [finding] };
}

function known(lock: Lock | null, seal: Seal, digest: string): KnownGoal {
  return { path: seal.goal, lock, digest, seal, trust: seal.isFrozenHere ? "local" : "branch", findings: [] };
}
