import type { Change } from "../../lock/changes.ts";
import type { Replacement } from "../../policy/facts.ts";
import type { Work } from "../../policy/judgement.ts";
import { diskFiles } from "../../repo/disk-files.ts";
import type { Files } from "../../repo/files.ts";
import type { FileId } from "../../repo/identity.ts";
import { committedIgnoreRules, localIgnoreRules } from "../../repo/ignore-rules.ts";
import { listTree } from "../../repo/objects.ts";
import { globMatcher, ignoreMatcher } from "../../repo/patterns.ts";
import { foldersUp } from "../../shell/paths.ts";
import { readOriginals } from "../../state/originals.ts";
import { CACHES } from "../../tools/index.ts";
import type { Session } from "../session.ts";
import { contentOf } from "../tree/reversals.ts";
import { withSurvey } from "../tree/survey.ts";
import type { Base } from "./base.ts";
import { asGoal } from "./lock.ts";

/** How the tree stands to a base, with nothing run. */
export interface Look {
  /** With what upstream has brought among its start files, and with no more to follow. */
  base: Base;
  /** The ignore rules of the base itself, and those that the work may have written. */
  ignored: { atBase: string[]; now: string[] };
  /** Every file of the base. */
  versions: Map<string, FileId>;
  /** All that differs, and of that what the worker answers for. */
  seen: Change[];
  changes: Change[];
  work: Work;
}

export async function lookAt(session: Session, base: Base): Promise<Look> {
  const { repository } = session;
  const [versions, local] = await Promise.all([listTree(repository, base.start.base), localIgnoreRules(repository)]);
  const ignored = { atBase: await committedIgnoreRules(repository, versions), now: [...local, ...base.start.ignore] };
  const start = { ...base.start, ignore: [...ignored.now, ...ignored.atBase] };
  return withSurvey(session, asGoal({ ...base, start }), {}, async (survey) => {
    const seen = survey.changesIn(await survey.scan());
    const changes = await survey.workersOwn(seen);
    const expected = [...survey.expected].map(([path, due]) => [
      path,
      { base: due.base, frozen: due.frozen, also: [] },
    ]);
    for (const [path, { frozen }] of survey.expected) {
      if (frozen) versions.set(path, frozen);
      else versions.delete(path);
    }
    const settled = { ...base, start: { ...start, upstream: null }, startFiles: Object.fromEntries(expected) };
    return { base: settled, ignored, versions, seen, changes, work: survey.describe(changes) };
  });
}

/** What turns the tree back into the base. A version that is not to be had stays as it is now. */
export async function backToBase({ store, repository }: Session, changes: Change[]): Promise<Replacement[]> {
  const originals = await readOriginals(
    store,
    repository,
    changes.flatMap(({ before }) => before ?? []),
  );
  return changes.flatMap(({ path, before }) => {
    const content = contentOf(before, originals);
    return content === undefined ? [] : [{ path, content }];
  });
}

/** The base's files, and beside them what it ignores, such as installed packages. Nothing that the work has added. */
export async function filesAtBase(session: Session, { versions, seen, ignored }: Look): Promise<Files> {
  const disk = diskFiles(session.site.repository.root);
  const earlier = new Map((await backToBase(session, seen)).map(({ path, content }) => [path, content]));
  const paths = [...versions.keys()].sort();
  const folders = new Set(paths.flatMap((path) => foldersUp(path).slice(1)));
  const isIgnored = ignoreMatcher([...CACHES, ...ignored.atBase.filter((rule) => !rule.startsWith("!"))]);
  // A link or a submodule of the base has paths below it.
  const isOnDisk = (path: string): boolean =>
    !earlier.has(path) &&
    (foldersUp(path).some((one) => versions.has(one)) || isIgnored(path) || isIgnored(`${path}/-`));
  return {
    read: (path) => (isOnDisk(path) ? disk.read(path) : (earlier.get(path)?.bytes ?? null)),
    kind(path: string): "file" | "folder" | null {
      if (path === "." || folders.has(path.replace(/\/$/, ""))) return "folder";
      if (isOnDisk(path)) return disk.kind(path);
      return earlier.get(path) ? "file" : null;
    },
    glob: (patterns) => paths.filter(globMatcher(patterns)),
  };
}
