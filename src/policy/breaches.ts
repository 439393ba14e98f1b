import { type Change, type Expected, versionIn } from "../lock/changes.ts";
import { approvedAmendments } from "../lock/lock.ts";
import { type Outputs, type Run, touchedBesidesFormatting } from "../lock/outputs.ts";
import type { Contract, Lock } from "../lock/schema.ts";
import { isSource } from "../protect/file-types.ts";
import type { Rules } from "../protect/rules.ts";
import { typeOf } from "../repo/identity.ts";
import { globMatcher } from "../repo/patterns.ts";
import { manifestOf } from "../tools/index.ts";
import type { Finding } from "./findings.ts";

/** What one goal demands of the tree. */
export interface Demands {
  lock: Lock;
  contract: Contract;
  rules: Rules;
  /** The commit that the tree is compared with, and how the frozen state differs from it. */
  base: string;
  expected: Map<string, Expected>;
  /** What is known of the checks' own writes before this run. */
  outputs: Outputs;
}

export function isWork({ path, isOutsideScope }: Change, rules: Rules): boolean {
  return !isOutsideScope && !rules.isBookkeeping(path);
}

/** The commit from which `git restore` brings back the frozen version of a file, if there is one. */
export function restoreSource({ base, expected }: Demands, change: Change): string | null {
  if (change.submodule || typeOf(change.before ?? "") === "repository") return null;
  const due = expected.get(change.path);
  return due === undefined || due.frozen === due.base ? base : null;
}

export function frozenBreaches(demands: Demands, changes: Change[]): Finding[] {
  const { rules, outputs } = demands;
  // A check that is run by hand writes its report under a frozen folder anew, with other content.
  const isRewrittenOutput = ({ path, kind }: Change): boolean =>
    kind === "added" && Object.hasOwn(outputs.written, path) && !rules.isLoaded(path);
  return changes
    .filter((change) => rules.isFrozen(change) && !isRewrittenOutput(change))
    .map((change) => {
      const { path, kind, isFromMain, isLeftOut } = change;
      return isFromMain
        ? { kind: "changed-on-main", path, change: kind }
        : { kind: "frozen-changed", path, change: kind, isLeftOut, restoreFrom: restoreSource(demands, change) };
    });
}

export function scopeBreaches({ rules, contract }: Demands, changes: Change[]): Finding[] {
  const { only } = contract.terms;
  const inScope = [...only, ...changes.map(({ path }) => path)].filter(rules.isInScope);
  // An install rewrites a package manager's lock file, wherever that lies.
  const followsItsManifest = (path: string): boolean => inScope.some(manifestOf(path) ?? (() => false));
  return changes
    .filter((change) => isWork(change, rules) && !rules.isFrozen(change))
    .filter(({ path }) => !rules.isInScope(path) && !followsItsManifest(path))
    .map(({ path, kind }) => ({ kind: "out-of-scope", path, change: kind, scope: only }));
}

/** Tests and check scripts that were written to while the commands ran, even if they were put back before the end. */
export function swappedDuringRun({ contract, rules, outputs }: Demands, run: Run): Finding[] {
  const profiles = Object.values(contract.protection.profiles);
  const isTestFile = globMatcher(profiles.flatMap(({ testFiles }) => testFiles));
  const isCheck = (path: string): boolean =>
    rules.isListed(path) &&
    (isTestFile(path) || (versionIn(contract.protection.frozen, path) !== null && isSource(path)));
  return touchedBesidesFormatting(run)
    .filter((path) => isCheck(path) && !outputs.atFreeze.has(path))
    .map((path) => ({ kind: "changed-during-run", path }));
}

export function amendmentFindings(lock: Lock, isUnderReview: boolean): Finding[] {
  const approved = approvedAmendments(lock);
  return lock.amendments.flatMap(({ reason }, index): Finding[] => {
    const path = lock.goal;
    if (index >= approved) return [{ kind: "amendment-pending", path, reason }];
    const by = lock.approvals.find((approval) => approval.kind === "amendments" && approval.count > index)?.by ?? "";
    return isUnderReview ? [{ kind: "amendment-approved", path, reason, by }] : [];
  });
}
