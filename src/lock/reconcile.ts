import { isDeepStrictEqual } from "node:util";
import { approvedAmendments, withAmendments } from "./lock.ts";
import type { Lock } from "./schema.ts";

/**
 * The lock to judge by, when the one that was found differs from the one that is trusted; null when the difference is
 * tampering. Anyone may propose an amendment or withdraw one that is not approved. An approval or a closing that the
 * trusted lock does not have could be anyone's, so it is left out.
 */
export function reconcile(trusted: Lock, found: Lock): Lock | null {
  const frozenPart = (lock: Lock): Lock => ({ ...lock, lockVersion: 1, amendments: [], approvals: [], closed: null });
  const approvedPart = (lock: Lock): unknown => lock.amendments.slice(0, approvedAmendments(trusted));
  const isFaithful =
    isDeepStrictEqual(frozenPart(trusted), frozenPart(found)) &&
    isDeepStrictEqual(approvedPart(trusted), approvedPart(found));
  return isFaithful ? withAmendments(trusted, found.amendments) : null;
}
