import type { Change } from "../../lock/changes.ts";
import { newSuppressions } from "../../lock/suppressions.ts";
import { canHoldSuppressions, runnersNamed } from "../../runners/index.ts";
import type { Finding } from "../../verdict/findings.ts";
import type { Session } from "./session.ts";
import type { Survey } from "./survey.ts";
import type { Trial } from "./trial.ts";
import { readRevisions } from "./versions.ts";

/** A new suppression comment fails a linter's criterion that was red at the freeze. Any other is listed. */
export async function suppressionFindings(
  session: Session,
  survey: Survey,
  trials: Trial[],
  changes: Change[],
): Promise<Finding[]> {
  const revisions = await readRevisions(
    session,
    changes.filter(({ path }) => canHoldSuppressions(path)),
  );
  const added = newSuppressions(revisions);
  const isStrict = added.length > 0 && !survey.contract.terms.allow.includes("suppressions");
  const refused = (isStrict ? trials.filter(wasRedOnLint) : []).flatMap(({ check, guard }) =>
    newSuppressions(revisions, runnersNamed(guard.runners)).flatMap((suppression) =>
      check.criteria.map(
        ({ id }): Finding => ({ kind: "new-suppression", ...suppression, command: check.command, criterion: id }),
      ),
    ),
  );
  const listed = added.filter(({ path, line }) => !refused.some((one) => one.path === path && one.line === line));
  return [...refused, ...listed.map((suppression): Finding => ({ kind: "suppression-added", ...suppression }))];
}

/** A command that lints and tests, and was red for its failing tests alone, was not red on lint. */
function wasRedOnLint({ baseline }: Trial): boolean {
  return baseline !== null && !baseline.passed && !(baseline.counts.failed && !baseline.counts.errors);
}
