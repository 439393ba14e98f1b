import type { Change } from "../../lock/changes.ts";
import type { Session } from "../session.ts";
import { readRevisions } from "./versions.ts";

/** All that `install` writes is in a dot folder or is a hook manager's file. The rest need not load its code. */
const MAY_BE_WIRING = /(^|\/)\.|lefthook|pre-commit/;

/** Leaves out what `goalcheck install` wrote. Any other edit to the same files stays. */
export async function withoutWiring(session: Session, changes: Change[]): Promise<Change[]> {
  if (!changes.some(({ path }) => MAY_BE_WIRING.test(path))) return changes;
  const { isInstallPath, isOnlyInstallChange } = await import("../../hosts/installed.ts");
  const revisions = await readRevisions(
    session,
    changes.filter(({ path }) => isInstallPath(path)),
  );
  const wired = revisions.filter(({ path, before, after }) => isOnlyInstallChange(path, before, after));
  return changes.filter((change) => !wired.some(({ path }) => path === change.path));
}
