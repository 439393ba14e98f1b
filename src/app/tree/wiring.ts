import type { Change } from "../../lock/changes.ts";
import type { Session } from "../session.ts";
import { readCurrent, readRevisions } from "./versions.ts";

/** All that `install` writes is in a dot folder or is a hook manager's file. The rest need not load its code. */
const MAY_BE_WIRING = /(^|\/)\.|lefthook|pre-commit/;
const OWN_JUNIT_REPORT = /^<\?xml [^\n]*\n<testsuites name="goalcheck" /;

/** Leaves out what `goalcheck install` and `--junit` wrote. Any other edit to the same files stays. */
export async function withoutWiring(session: Session, all: Change[]): Promise<Change[]> {
  const changes = all.filter((change) => !isOwnReport(session, change));
  if (!changes.some(({ path }) => MAY_BE_WIRING.test(path))) return changes;
  const { isInstallPath, isOnlyInstallChange } = await import("../../hosts/installed.ts");
  const revisions = await readRevisions(
    session,
    changes.filter(({ path }) => isInstallPath(path)),
  );
  const wired = revisions.filter(({ path, before, after }) => isOnlyInstallChange(path, before, after));
  return changes.filter((change) => !wired.some(({ path }) => path === change.path));
}

function isOwnReport({ site }: Session, { path, kind }: Change): boolean {
  if (kind !== "added" || !path.endsWith(".xml")) return false;
  return OWN_JUNIT_REPORT.test(readCurrent(site.repository.root, path)?.toString("utf8", 0, 200) ?? "");
}
