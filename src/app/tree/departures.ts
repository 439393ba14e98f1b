import type { Change } from "../../lock/changes.ts";
import { type Departure, departuresAmong } from "../../policy/departures.ts";
import type { Revision } from "../../policy/new-suppressions.ts";
import { isSource } from "../../protect/file-types.ts";
import { importsOf } from "../../protect/imports.ts";
import { diskFiles } from "../../repo/disk-files.ts";
import { readText } from "../../repo/files.ts";
import { askGit, splitNul } from "../../repo/git.ts";
import { withParsers } from "../../source/index.ts";
import type { Session } from "../session.ts";
import { readRevisions } from "./versions.ts";

/** Where the work has moved the code of its sources. */
export async function readDepartures(session: Session, changes: Change[]): Promise<Departure[]> {
  const revisions = await readRevisions(
    session,
    changes.filter(({ path, kind }) => isSource(path) || kind === "added"),
  );
  return departuresAmong([...revisions, ...(await newlyImportedAndIgnored(session, revisions))]);
}

/** No scan sees a file in `dist/`, but what is left behind has to import it. */
async function newlyImportedAndIgnored({ site }: Session, revisions: Revision[]): Promise<Revision[]> {
  const { root } = site.repository;
  const files = diskFiles(root);
  const imported = await withParsers(() =>
    revisions.flatMap(({ path, before, after }) => {
      const old = importsOf(path, before ?? "", files);
      return importsOf(path, after ?? "", files).filter((one) => !old.includes(one));
    }),
  );
  const unseen = [...new Set(imported)].filter((path) => !revisions.some((one) => one.path === path));
  if (unseen.length === 0) return [];
  const ignored = await askGit(["check-ignore", "-z", "--stdin"], { cwd: root, input: `${unseen.join("\0")}\0` });
  return splitNul(ignored ?? "").map((path) => ({ path, before: null, after: readText(files, path) }));
}
