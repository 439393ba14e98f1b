import type { Change } from "../../lock/changes.ts";
import type { TestFile } from "../../policy/facts.ts";
import { diskFiles } from "../../repo/disk-files.ts";
import { readText } from "../../repo/files.ts";
import { isParsed, loadParsers, type Revision, readSource } from "../../source/index.ts";
import type { Source } from "../../source/types.ts";
import type { Session } from "../session.ts";
import { readRevisions } from "./versions.ts";

/** Larger sources are generated, and parsing them would cost more than a run of the tests. */
export const LARGEST_PARSED = 2 * 2 ** 20;

function parse(path: string, text: string | null): Source | null {
  return text === null || text.length > LARGEST_PARSED ? null : readSource(path, text);
}

export async function readTestFiles({ site }: Session, paths: string[]): Promise<Map<string, TestFile>> {
  const files = diskFiles(site.repository.root);
  await loadParsers(paths);
  return new Map(
    paths.flatMap((path) => {
      const text = readText(files, path);
      return text === null ? [] : [[path, { text, source: parse(path, text) }]];
    }),
  );
}

/** Both sides of each change to a source file that can be parsed. */
export async function readSourceRevisions(session: Session, changes: Change[]): Promise<Revision[]> {
  const revisions = await readRevisions(
    session,
    changes.filter(({ path }) => isParsed(path)),
  );
  await loadParsers(revisions.map(({ path }) => path));
  return revisions.map(({ path, before, after }) => ({ path, before: parse(path, before), after: parse(path, after) }));
}
