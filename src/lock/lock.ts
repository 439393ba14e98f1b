import type { Criterion, Terms } from "../goal/types.ts";
import { canonicalJson, sha256 } from "../repo/digest.ts";
import type { Contract, Lock } from "./schema.ts";
import { LOCK_SUFFIX } from "./suffix.ts";

export const LOCK_VERSION = 1;

export function lockPathOf(goalPath: string): string {
  return goalPath.replace(/\.[^./]*$/, "") + LOCK_SUFFIX;
}

/** Other tools name files `*.lock.json` too. */
export function looksLikeLock(text: string): boolean {
  return /"tool":\s*"goalcheck"/.test(text);
}

/** The same for every way of formatting one lock. */
export function lockDigest(lock: Lock): string {
  return sha256(canonicalJson(lock));
}

/** The contract that the work goes on under: the latest, approved or not. */
export function currentContract(lock: Lock): Contract {
  return contractAfter(lock, lock.amendments.length);
}

export function contractAfter(lock: Lock, amendments: number): Contract {
  return lock.amendments[amendments - 1]?.contract ?? lock.contract;
}

/** How many of the amendments, from the first, the owner has approved. */
export function approvedAmendments(lock: Lock): number {
  return Math.max(0, ...lock.approvals.map((approval) => (approval.kind === "amendments" ? approval.count : 0)));
}

export function isSignedOff(lock: Lock, criterion: string, work: string): boolean {
  return lock.approvals.some(
    (approval) => approval.kind === "manual" && approval.work === work && approval.criteria.includes(criterion),
  );
}

/** One command in one folder. Criteria that share it share its run, its profile and its baseline. */
export interface Check {
  key: string;
  command: string;
  folder: string;
  criteria: Criterion[];
}

export function checkKey(command: string, folder: string): string {
  return `${folder} $ ${command}`;
}

export function checksOf(terms: Terms): Check[] {
  const checks = new Map<string, Check>();
  for (const criterion of terms.criteria) {
    if (criterion.command === null) continue;
    const folder = criterion.folder ?? terms.folder;
    const key = checkKey(criterion.command, folder);
    const check = checks.get(key) ?? { key, command: criterion.command, folder, criteria: [] };
    check.criteria.push(criterion);
    checks.set(key, check);
  }
  return [...checks.values()];
}
