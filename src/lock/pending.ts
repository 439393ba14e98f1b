import type { FileId } from "../repo/identity.ts";
import { approvedAmendments, contractAfter, currentContract } from "./lock.ts";
import type { Lock } from "./schema.ts";

/** A file that an amendment proposes to hold to another version. Null stands for "absent". */
export interface ProposedChange {
  path: string;
  approved: FileId | null;
  proposed: FileId | null;
}

/** The files that the amendments which wait for the owner cover. `readOriginals` has the content of each version. */
export function pendingChanges(lock: Lock): ProposedChange[] {
  return changesAfter(lock, approvedAmendments(lock));
}

/** Whether an amendment has taken in a change to some file. That is work, though it no longer shows as a change. */
export function hasAmendedFiles(lock: Lock): boolean {
  return changesAfter(lock, 0).length > 0;
}

function changesAfter(lock: Lock, amendments: number): ProposedChange[] {
  const before = new Map(Object.entries(contractAfter(lock, amendments).startFiles));
  const after = new Map(Object.entries(currentContract(lock).startFiles));
  return [...new Map([...before, ...after])].flatMap(([path, { base }]) => {
    const [approved = base, proposed = base] = [before.get(path)?.frozen, after.get(path)?.frozen];
    return approved === proposed ? [] : [{ path, approved, proposed }];
  });
}
