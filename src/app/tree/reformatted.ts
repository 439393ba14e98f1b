import type { Change } from "../../lock/changes.ts";
import { typeOf } from "../../repo/identity.ts";
import { pathMatcher } from "../../repo/patterns.ts";
import type { Session } from "../session.ts";
import type { Survey } from "./survey.ts";
import { readRevisions } from "./versions.ts";

/** Leaves out the check scripts that only a formatter has touched. `Frozen:` holds a file to the letter. */
export async function withoutReformatted(
  session: Session,
  { rules, contract }: Survey,
  changes: Change[],
): Promise<Change[]> {
  const isNamed = pathMatcher(contract.terms.frozen);
  const scripts = changes.filter(
    (change) =>
      change.before &&
      change.after &&
      typeOf(change.before) === typeOf(change.after) &&
      rules.isFrozen(change) &&
      !isNamed(change.path),
  );
  if (scripts.length === 0) return changes;
  const { isSameCode, loadParsers } = await import("../../source/index.ts");
  await loadParsers(scripts.map(({ path }) => path));
  const revisions = await readRevisions(session, scripts);
  const same = revisions.filter(({ path, before, after }) => isSameCode(path, before ?? "", after ?? ""));
  return changes.filter((change) => !same.some(({ path }) => path === change.path));
}
