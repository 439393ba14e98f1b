import { type Change, changeOf, versionIn } from "../../lock/changes.ts";
import { checksOf, currentContract, profileOf } from "../../lock/lock.ts";
import { withTexts } from "../../lock/reading.ts";
import type { Lock } from "../../lock/schema.ts";
import { changesRedTest } from "../../policy/red-checks.ts";
import { roleFinder } from "../../protect/roles.ts";
import { rulesOf } from "../../protect/rules.ts";
import { diskFiles } from "../../repo/disk-files.ts";
import { localIgnoreRules, projectIgnoreRules } from "../../repo/ignore-rules.ts";
import { globMatcher } from "../../repo/patterns.ts";
import { resolveCommit } from "../../repo/refs.ts";
import { withScratch } from "../../repo/scratch.ts";
import type { Session } from "../session.ts";
import { scannerFor } from "../tree/survey.ts";
import { readRevisions } from "../tree/versions.ts";
import { withoutWiring } from "../tree/wiring.ts";

/** What the branch has changed since `fork`, committed or not. The lock says which files are nobody's work. */
export async function changesOnBranch(session: Session, lock: Lock, fork: string): Promise<Change[]> {
  const { repository } = session;
  const [base, ...ignored] = await Promise.all([
    resolveCommit(repository, fork),
    localIgnoreRules(repository),
    projectIgnoreRules(repository),
  ]);
  if (!base) return [];
  const scanRules = { ignored: ignored.flat(), watched: [], probes: [], ignoresRunBit: true };
  const { differences } = await withScratch(async (scratch) => (await scannerFor(session, base, scanRules, scratch))());
  const { isOwnFile } = rulesOf(lock, []);
  const changes = [...differences]
    .filter(([path]) => path === lock.goal || !isOwnFile(path))
    .map(([path, { base, now }]) => ({
      ...changeOf(path, base, now?.id ?? null),
      isOutsideScope: false,
      isFromMain: false,
    }));
  return withoutWiring(
    session,
    changes.sort((a, b) => (a.path < b.path ? -1 : 1)),
  );
}

/** Whether the branch changes a check script or a test that was red at the freeze. */
export async function changesRedCheck(session: Session, lock: Lock, fork: string): Promise<boolean> {
  const contract = currentContract(lock);
  const { isListed } = rulesOf(lock, []);
  const changes = (await changesOnBranch(session, lock, fork)).filter(({ path, before }) => before && isListed(path));
  if (changes.length === 0) return false;

  const [{ traceRoute }, { readSourceRevisions }, { hasSectionChanged }] = await Promise.all([
    import("../../tools/tasks/trace.ts"),
    import("../tree/sources.ts"),
    import("../../protect/mixed/index.ts"),
  ]);
  const [texts, sources] = await Promise.all([readRevisions(session, changes), readSourceRevisions(session, changes)]);
  const earlier = texts.map(({ path, before }) => [path, before && Buffer.from(before).toString("latin1")] as const);
  const filesAtFork = withTexts(diskFiles(session.repository.root), new Map(earlier));

  return checksOf(contract.terms).some((check) => {
    const baseline = lock.baselines[check.key];
    if (!baseline || baseline.passed) return false;
    const profile = profileOf({ contract }, check);
    const [findRole, isTestFile] = [roleFinder(profile), globMatcher(profile.testFiles)];
    const { scripts, steps } = traceRoute(check.command, check.folder, filesAtFork);
    return changes.some(({ path }) => {
      const { before = null, after = null } = sources.find((source) => source.path === path) ?? {};
      const isRun = scripts.includes(path);
      const isNamedInReport = Object.hasOwn(baseline.tests ?? {}, path);
      if (isRun && !isNamedInReport && versionIn(contract.protection.frozen, path) !== null) return true;
      const { role, section } = findRole(path);
      const text = texts.find((revision) => revision.path === path);
      // A package script or a make target on the way is a check script too.
      if (text && section && steps.some(({ file }) => file === path))
        return hasSectionChanged(path, text.before, text.after, section);
      const holdsTests = role === "test" && (isRun || isTestFile(path));
      return changesRedTest(baseline, { path, before, after, holdsTests });
    });
  });
}
