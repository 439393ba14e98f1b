import { join } from "node:path";
import { errorCode, UserError } from "../../errors.ts";
import { lockPathOf } from "../../lock/lock.ts";
import type { Lock } from "../../lock/schema.ts";
import { canonicalJson } from "../../repo/digest.ts";
import { writeAtomically } from "../../repo/write.ts";
import { type Arrival, sealLock } from "../../state/seals.ts";
import type { Session } from "../session.ts";

/** The lock goes first. A run that dies in between leaves a lock without its seal, which is no accusation. */
export function saveLock({ repository, store }: Session, lock: Lock, arrival: Arrival | null): void {
  const path = lockPathOf(lock.goal);
  try {
    writeAtomically(join(repository.root, path), canonicalJson(lock));
  } catch (error) {
    const cause = `${path} could not be written (${errorCode(error)}).`;
    throw new UserError(cause, "Check that its folder is writable and that the disk has room.", { path });
  }
  if (arrival) sealLock(store, lock, arrival);
}
