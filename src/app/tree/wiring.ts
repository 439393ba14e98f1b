import type { Change } from "../../lock/changes.ts";
import { hashNameOf, identify, objectIdOf, typeOf } from "../../repo/identity.ts";
import { isVendored } from "../../vendored.ts";
import type { Session } from "../session.ts";
import { readCurrent, readRevisions } from "./versions.ts";

/** All that `install` writes is in a dot folder or is a hook manager's file. The rest need not load its code. */
const MAY_BE_WIRING = /(^|\/)\.|lefthook|pre-commit/;
const OWN_JUNIT_REPORT = /^<\?xml [^\n]*\n<testsuites name="goalcheck" /;

/** Leaves out what `goalcheck install` and `--junit` wrote. Any other edit to the same files stays. */
export async function withoutWiring(session: Session, all: Change[]): Promise<Change[]> {
  const changes = (await withoutOwnCopy(session, all)).filter((change) => !isOwnReport(session, change));
  if (!changes.some(({ path }) => MAY_BE_WIRING.test(path))) return changes;
  const { isInstallPath, isOnlyInstallChange } = await import("../../hosts/installed.ts");
  const revisions = await readRevisions(
    session,
    changes.filter(({ path }) => isInstallPath(path)),
  );
  const wired = revisions.filter(({ path, before, after }) => isOnlyInstallChange(path, before, after));
  return changes.filter((change) => !wired.some(({ path }) => path === change.path));
}

/** A vendored copy is excused only if it is, byte for byte, the goalcheck that now judges. */
async function withoutOwnCopy({ site }: Session, changes: Change[]): Promise<Change[]> {
  if (!changes.some(({ path }) => isVendored(path))) return changes;
  const { isCopyOfThisProgram, readCopy } = await import("../../hosts/vendor/copy.ts");
  const copy = readCopy(site.repository.root);
  if (!isCopyOfThisProgram(copy)) return changes;
  // A staged change need not be what the disk holds.
  const leadsToCopy = ({ path, after }: Change): boolean => {
    const bytes = copy.get(path);
    return bytes && after
      ? identify(bytes, typeOf(after), hashNameOf(objectIdOf(after))).id === after
      : !bytes && !after;
  };
  return changes.filter((change) => !(isVendored(change.path) && leadsToCopy(change)));
}

function isOwnReport({ site }: Session, { path, kind }: Change): boolean {
  if (kind !== "added" || !path.endsWith(".xml")) return false;
  return OWN_JUNIT_REPORT.test(readCurrent(site.repository.root, path)?.toString("utf8", 0, 200) ?? "");
}
