import { isDeepStrictEqual } from "node:util";
import { approvedAmendments, lockDigest, withAmendments } from "./lock.ts";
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

/** Upstream may be behind what the owner has approved or closed here, and an older lock is no news. */
export function supersedes(pulled: Lock, sealed: Lock): boolean {
  return pulled.approvals.length >= sealed.approvals.length && !sealed.closed;
}

/** The locks at one path: on the base's tip, where the branch left the base, and on the branch. */
export interface Sides {
  atTip: Lock | null;
  atFork: Lock | null;
  onBranch: Lock | null;
}

/** The base's lock that rules over the branch's. `closedIds` are judged apart, and rule over no successor. */
export function rulingLock({ atTip, atFork, onBranch }: Sides, closedIds: string[]): Lock | null {
  const [tip, fork] = [atTip, atFork].map((lock) => (lock?.closed ? null : lock));
  // A goal that the base took up after the branch left it is another goal, whatever its path.
  const ruling = tip && (tip.id === fork?.id || tip.id === onBranch?.id) ? tip : fork;
  return ruling && !closedIds.includes(ruling.id) ? ruling : null;
}

/** The lock to judge a branch by. Its own sign-offs and renewals count for nothing, so they are no difference. */
export function underBase(ruling: Lock, onBranch: Lock): { lock: Lock; differs: boolean } {
  const lock = reconcile(ruling, onBranch);
  return { lock: lock ?? ruling, differs: lock === null || lockDigest(lock) !== lockDigest(ruling) };
}
