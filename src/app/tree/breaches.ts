import { type Change, versionIn } from "../../lock/changes.ts";
import { approvedAmendments } from "../../lock/lock.ts";
import { type Run, touchedBesidesFormatting } from "../../lock/outputs.ts";
import type { Lock } from "../../lock/schema.ts";
import type { Finding } from "../../policy/findings.ts";
import { isSource } from "../../protect/file-types.ts";
import { globMatcher } from "../../repo/patterns.ts";
import { isWork, restoreSource, type Survey } from "./survey.ts";

export function frozenBreaches(survey: Survey, changes: Change[]): Finding[] {
  const { rules, outputs } = survey;
  // A check that is run by hand writes its report under a frozen folder anew, with other content.
  const isRewrittenOutput = ({ path, kind }: Change): boolean =>
    kind === "added" && Object.hasOwn(outputs.written, path) && !rules.isLoaded(path);
  return changes
    .filter((change) => rules.isFrozen(change) && !isRewrittenOutput(change))
    .map((change) => {
      const { path, kind, isFromMain, isLeftOut } = change;
      return isFromMain
        ? { kind: "changed-on-main", path, change: kind }
        : { kind: "frozen-changed", path, change: kind, isLeftOut, restoreFrom: restoreSource(survey, change) };
    });
}

export function scopeBreaches({ rules, contract }: Survey, changes: Change[]): Finding[] {
  return changes
    .filter((change) => isWork(change, rules) && !rules.isFrozen(change) && !rules.isInScope(change.path))
    .map(({ path, kind }) => ({ kind: "out-of-scope", path, change: kind, scope: contract.terms.only }));
}

/** Tests and check scripts that were written to while the commands ran, even if they were put back before the end. */
export function swappedDuringRun({ contract, rules, outputs }: Survey, run: Run): Finding[] {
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
