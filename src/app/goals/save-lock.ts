import { join } from "node:path";
import { errorCode, UserError } from "../../errors.ts";
import { lockPathOf } from "../../lock/lock.ts";
import type { Lock } from "../../lock/schema.ts";
import { canonicalJson } from "../../repo/digest.ts";
import { replaceAtomically, writeAtomically } from "../../repo/write.ts";
import { type Arrival, sealLock } from "../../state/seals.ts";
import type { Session } from "../session.ts";

/** The lock goes first. A run that dies in between leaves a lock without its seal, which is no accusation. */
export function saveLock(session: Session, lock: Lock, arrival: Arrival | null): void {
  writeLock(session, lock, writeAtomically);
  if (arrival) sealLock(session.store, lock, arrival);
}

/** `earlier` is what stood in the lock's place when the freeze began. False when another freeze got there first. */
export function saveNewLock(session: Session, lock: Lock, arrival: Arrival, earlier: string | null): boolean {
  const isFirst = writeLock(session, lock, (file, text) => replaceAtomically(file, earlier, text));
  if (isFirst) sealLock(session.store, lock, arrival);
  return isFirst;
}

function writeLock<T>({ repository }: Session, lock: Lock, write: (file: string, text: string) => T): T {
  const path = lockPathOf(lock.goal);
  try {
    return write(join(repository.root, path), canonicalJson(lock));
  } catch (error) {
    const cause = `${path} could not be written (${errorCode(error)}).`;
    throw new UserError(cause, "Check that its folder is writable and that the disk has room.", { path });
  }
}
