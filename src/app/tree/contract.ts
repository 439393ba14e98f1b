import { readlinkSync } from "node:fs";
import { join, posix } from "node:path";
import type { Terms } from "../../goal/types.ts";
import { checksOf, lockPathOf } from "../../lock/lock.ts";
import type { Baseline, Profile, Protection, StartFile } from "../../lock/schema.ts";
import { reportedFiles } from "../../policy/evidence.ts";
import { isCheckScript, isTestPath } from "../../protect/conventions.ts";
import { withLinkTargets } from "../../protect/links.ts";
import { profileFor } from "../../protect/profile.ts";
import { listProtected, watchedGlobs } from "../../protect/protection.ts";
import { diskFiles } from "../../repo/disk-files.ts";
import { type FileId, typeOf } from "../../repo/identity.ts";
import { listTree } from "../../repo/objects.ts";
import { escapeGlob, isWithin } from "../../repo/patterns.ts";
import type { Snapshot } from "../../repo/snapshot.ts";
import { findProgram } from "../../run/programs.ts";
import type { Route } from "../../shell/types.ts";
import { withParsers } from "../../source/index.ts";
import { keepOriginal } from "../../state/originals.ts";
import { runnersNamed, runnersOn } from "../../tools/index.ts";
import { traceRoute } from "../../tools/tasks/trace.ts";
import type { Session } from "../session.ts";
import { foldersOfIgnoredTests, ignoredData } from "./ignored-data.ts";
import { scannerFor } from "./survey.ts";
import { readCurrent } from "./versions.ts";

export interface Draft {
  goal: string;
  terms: Terms;
  base: string;
  ignored: string[];
  ignoresRunBit: boolean | undefined;
  /** The tree as a scan that watches for nothing saw it. */
  snapshot: Snapshot;
  /** What the checks write, which is never protected. */
  outputs: Set<string>;
  baselines: Record<string, Baseline>;
  /** By check: runners that reading the command does not show. */
  seenRunners: Record<string, string[]>;
  /** For an amendment: what the lock watches already. */
  watched?: string[];
  scratch: string;
}

export interface Protected {
  protection: Protection;
  /** The tree, with the ignored files that the checks would load. */
  snapshot: Snapshot;
  scripts: string[];
}

const LARGEST_UNPROTECTED_ORIGINAL = 2 ** 20;

/** Works out what the terms protect in the tree as it stands. */
export async function protect(session: Session, draft: Draft): Promise<Protected> {
  const { root } = session.repository;
  const { terms, base, ignored } = draft;
  const files = diskFiles(root);
  const inBase = await listTree(session.repository, base);
  const visible = versionsOf(inBase, draft.snapshot, draft.outputs);
  const paths = [...visible.keys()];
  const links = paths.filter((path) => typeOf(visible.get(path) ?? "") === "link");

  const routes = checksOf(terms).map(({ key, command, folder }) => ({
    key,
    route: traceRoute(command, folder, files),
  }));
  const profileOf = ({ key, route }: (typeof routes)[number]): [string, Profile] => {
    const runners = [...new Set([...runnersOn(route), ...runnersNamed(draft.seenRunners[key] ?? [])])];
    const profile = profileFor({ route, runners, reported: reportedFiles(draft.baselines[key]), paths, files });
    return [key, withLinkTargets(profile, links, (link) => linkTargets(root, link, paths))];
  };
  const profiles = await withParsers(() => routes.map(profileOf));
  const allProfiles = profiles.map(([, profile]) => profile);
  const scripts = [...new Set(routes.flatMap(({ route }) => route.scripts))].sort();

  const seen = new Set(paths);
  const isUnseen = (entry: string): boolean =>
    !seen.has(entry) && files.kind(entry) !== null && !paths.some((path) => isWithin(path, entry.replace(/\/$/, "")));
  const named = [...terms.frozen, ...allProfiles.flatMap((profile) => profile.files), ...scripts.filter(isCheckScript)];
  const buried = draft.watched ? [] : foldersOfIgnoredTests(session.repository, draft, isUnseen);
  const unseen = [...named.filter(isUnseen), ...buried];
  const watched = [...new Set([...(draft.watched ?? []), ...watchedGlobs(allProfiles, unseen)])];
  // No pattern brings back a file whose folder is ignored, so those are looked at one by one.
  const enclosed = unseen
    .filter((entry) => isUnseen(posix.dirname(entry)) && !buried.some((folder) => isWithin(entry, folder)))
    .flatMap((entry) => files.glob([escapeGlob(entry), posix.join(escapeGlob(entry), "**")]));
  const shadows = routes.flatMap(({ route }) => shadowsOf(route, root)).filter((path) => !files.kind(path));
  const data = await ignoredData(session.repository, draft, unseen);
  const probes = [...new Set([...shadows, ...enclosed, ...data])];
  const scan = await scannerFor(
    session,
    base,
    { ignored, watched, probes, ignoresRunBit: draft.ignoresRunBit },
    draft.scratch,
  );
  const snapshot = await scan();

  const versions = versionsOf(inBase, snapshot, draft.outputs);
  const lists = listProtected(terms, allProfiles, {
    versions,
    ignored: new Set([...snapshot.differences].flatMap(([path, { isIgnored }]) => (isIgnored ? [path] : []))),
    onlyGuarded: data.filter(isTestPath),
    scripts,
    ownFiles: [draft.goal, lockPathOf(draft.goal)],
    linkTargets: (path) => (typeOf(versions.get(path) ?? "") === "link" ? linkTargets(root, path, paths) : []),
    files,
  });
  return { protection: { ...lists, watched, probes, profiles: Object.fromEntries(profiles) }, snapshot, scripts };
}

/** Git may never get the version of a file that was uncommitted, so the state folder keeps it. */
export function keepOriginals(
  { store, repository }: Session,
  startFiles: [string, StartFile][],
  { frozen, guarded }: Protection,
): void {
  for (const [path, startFile] of startFiles) {
    const bytes = startFile.frozen && readCurrent(repository.root, path);
    const isProtected = Object.hasOwn(frozen, path) || Object.hasOwn(guarded, path);
    if (startFile.frozen && bytes && (isProtected || bytes.length <= LARGEST_UNPROTECTED_ORIGINAL))
      keepOriginal(store, startFile.frozen, bytes);
  }
}

function versionsOf(
  inBase: Map<string, FileId>,
  { differences, leftOut }: Snapshot,
  outputs: Set<string>,
): Map<string, FileId> {
  const versions = new Map(inBase);
  for (const [path, { now }] of differences) {
    if (now) versions.set(path, now.id);
    else versions.delete(path);
  }
  for (const path of [...leftOut, ...outputs]) versions.delete(path);
  return versions;
}

/** A package script finds node_modules/.bin first, so a file planted there would stand in for an installed program. */
function shadowsOf({ steps, programs }: Route, root: string): string[] {
  const folders = steps.flatMap(({ kind, file, exists }) =>
    kind === "package-script" && exists ? [".", posix.dirname(file)] : [],
  );
  const installed =
    folders.length > 0 ? ["sh", ...programs].filter((name) => findProgram(name, process.env.PATH, root)) : [];
  return folders.flatMap((folder) => installed.map((name) => posix.join(folder, "node_modules/.bin", name)));
}

function linkTargets(root: string, link: string, paths: string[]): string[] {
  const target = posix.join(posix.dirname(link), readlinkSync(join(root, link))).replace(/\/$/, "");
  // A link to a folder above it is a way into the product, as a fixture's dependency on the project is.
  return isWithin(link, target) ? [] : paths.filter((path) => isWithin(path, target));
}
