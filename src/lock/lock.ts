import type { Criterion, Terms } from "../goal/types.ts";
import { canonicalJson, canonicalText, sha256 } from "../repo/digest.ts";
import { withDelta } from "./delta.ts";
import { migrated, withOldestFormat } from "./format-1.ts";
import type { Amendment, Approval, Contract, Lock, Profile } from "./schema.ts";
import { LOCK_SUFFIX } from "./suffix.ts";

export const LOCK_VERSION = 2;

/** By lock: its contract as frozen, and after each amendment. */
const contracts = new WeakMap<Lock, Contract[]>();

export function lockPathOf(goalPath: string): string {
  return goalPath.replace(/\.[^./]*$/, "") + LOCK_SUFFIX;
}

/** Other tools name files `*.lock.json` too. */
export function looksLikeLock(text: string): boolean {
  return /"tool":\s*"goalcheck"/.test(text);
}

/** The same for every way of formatting one lock. */
export function lockDigest(lock: Lock): string {
  return sha256(canonicalText(lock));
}

/** The digest of whatever a lock's file holds, sound or not; null unless that is JSON. */
export function digestOfText(text: string): string | null {
  try {
    return sha256(canonicalJson(JSON.parse(text)));
  } catch {
    return null;
  }
}

/** The contract that the work goes on under: the latest, approved or not. */
export function currentContract(lock: Lock): Contract {
  return contractAfter(lock, lock.amendments.length);
}

export function contractAfter(lock: Lock, amendments: number): Contract {
  const known = contracts.get(lock) ?? [migrated(lock.contract)];
  contracts.set(lock, known);
  for (const amendment of lock.amendments.slice(known.length - 1, amendments)) {
    // `parseLock` has checked that each delta leads to a contract.
    known.push(
      "delta" in amendment ? (withDelta(known.at(-1), amendment.delta) as Contract) : migrated(amendment.contract),
    );
  }
  return known[amendments] ?? currentContract(lock);
}

export function withAmendments(lock: Lock, amendments: Amendment[]): Lock {
  return withOldestFormat({ ...lock, amendments });
}

export function withApproval(lock: Lock, approval: Approval): Lock {
  return withOldestFormat({ ...lock, approvals: [...lock.approvals, approval] });
}

/** The ids of the rulings that the owner has settled. */
export function approvedRulings(lock: Lock): Set<string> {
  return new Set(lock.approvals.flatMap((approval) => (approval.kind === "rulings" ? approval.ids : [])));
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

/** How long the checks took at the freeze, one after the other. */
export function checksTimeMs({ baselines }: Lock): number {
  return Object.values(baselines).reduce((sum, { durationMs }) => sum + durationMs, 0);
}

const NO_PROFILE: Profile = {
  kind: "inspection",
  runners: [],
  testFiles: [],
  loads: [],
  files: [],
  mixed: [],
  awaited: [],
  hasTests: false,
  programs: [],
  rewritesSources: false,
};

export function profileOf({ contract }: { contract: Contract }, { key }: Check): Profile {
  return contract.protection.profiles[key] ?? NO_PROFILE;
}
