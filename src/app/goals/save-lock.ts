import { join } from "node:path";
import { errorCode, UserError } from "../../errors.ts";
import { lockDigest, lockPathOf } from "../../lock/lock.ts";
import type { Lock } from "../../lock/schema.ts";
import { claimFile } from "../../repo/claim.ts";
import { writeAtomically } from "../../repo/write.ts";
import { type Arrival, sealLock } from "../../state/seals.ts";
import type { Session } from "../session.ts";
import { formatLock } from "./format-lock.ts";
import { isOpen, type KnownGoal, knownGoals, type LockedGoal } from "./known-goals.ts";
import { placeOfLock } from "./moved-lock.ts";
import { whyNoGoal, withSoundLock } from "./select-goals.ts";

/** Whoever reads a lock in order to write it does both in here, so that no run undoes what another has recorded. */
export async function inTurn<T>(session: Session, goal: string, work: () => Promise<T>): Promise<T> {
  const claim = await writing(session, goal, (file) => claimFile(file, session.signal));
  try {
    return await work();
  } finally {
    claim.release();
  }
}

/** Lends the goal as it stands once it is this run's turn. */
export function withLatest<T>(session: Session, goal: string, work: (latest: KnownGoal) => Promise<T>): Promise<T> {
  return inTurn(session, goal, async () => {
    const known = await knownGoals(session, { named: goal });
    const latest = known.find(isOpen);
    if (!latest) throw await whyNoGoal(session, join(session.repository.root, goal), known);
    return work(latest);
  });
}

/** Records a decision about the lock that was `shown`. One that has been amended since was not decided on. */
export function updateLock(session: Session, shown: LockedGoal, change: (lock: Lock) => Lock): Promise<LockedGoal> {
  const withoutApprovals = (lock: Lock): string => lockDigest({ ...lock, approvals: [], lockVersion: 2 });
  return withLatest(session, shown.path, async (latest) => {
    const goal = withSoundLock(latest);
    if (withoutApprovals(goal.lock) !== withoutApprovals(shown.lock)) {
      throw new UserError("The lock changed in the meantime, so nothing was recorded.", "Run the command again.");
    }
    const lock = change(goal.lock);
    await saveLock(session, lock, goal.seal);
    return { ...goal, lock, digest: lockDigest(lock) };
  });
}

/** The lock goes first. A run that dies in between leaves a lock without its seal, which is no accusation. */
export async function saveLock(session: Session, lock: Lock, arrival: Arrival | null): Promise<void> {
  const text = formatLock(session.repository.root, lock);
  session.signal?.throwIfAborted();
  await writing(session, lock.goal, (file) => writeAtomically(file, text));
  if (arrival) sealLock(session.store, lock, arrival);
}

async function writing<T>({ repository }: Session, goal: string, write: (file: string) => T): Promise<Awaited<T>> {
  const path = await placeOfLock(repository.root, lockPathOf(goal));
  try {
    return await write(join(repository.root, path));
  } catch (error) {
    if (!errorCode(error)) throw error;
    const cause = `${path} could not be written (${errorCode(error)}).`;
    throw new UserError(cause, "Check that its folder is writable and that the disk has room.", { path });
  }
}
