import { lockPathOf } from "../../lock/lock.ts";
import { digestOfSources, type Texts, unticked, withTexts } from "../../lock/reading.ts";
import type { Lock, Reading } from "../../lock/schema.ts";
import type { Files } from "../../repo/files.ts";
import { commitsTouching } from "../../repo/log.ts";
import { readBlobs } from "../../repo/objects.ts";
import { readTexts } from "../../state/texts.ts";
import type { Session } from "../session.ts";

const MOST_COMMITS = 20;

/** The goal's files as they were frozen; null if they are lost. The lock has only their digest, which proves a find. */
export async function frozenFiles(session: Session, lock: Lock, reading: Reading, now: Files): Promise<Files | null> {
  for await (const texts of candidates(session, lock, reading, now)) {
    const files = withTexts(now, texts);
    if (digestOfSources(files, reading) === reading.digest) return files;
  }
  return null;
}

async function* candidates(
  { store, repository }: Session,
  { goal, start }: Lock,
  reading: Reading,
  now: Files,
): AsyncGenerator<Texts> {
  yield readTexts(store, reading.digest);
  yield unticked(now, reading.files);
  const commits = await Promise.all([
    commitsTouching(repository, lockPathOf(goal), [`-S${reading.digest}`, "HEAD"]),
    commitsTouching(repository, goal, [`-${MOST_COMMITS}`, "HEAD"]),
  ]);
  for (const commit of new Set([start.commit ?? [], ...commits].flat())) {
    const names = reading.files.map((path) => `${commit}:${path}`);
    const blobs = await readBlobs(repository, names);
    const texts = reading.files.map(
      (path) => [path, blobs.get(`${commit}:${path}`)?.toString("latin1") ?? null] as const,
    );
    yield new Map(texts);
    // The other files may have been uncommitted, and the goal checked out with CRLF.
    const text = new Map(texts).get(goal) ?? "";
    yield new Map([[goal, text]]);
    yield new Map([[goal, text.replace(/\r?\n/g, "\r\n")]]);
  }
}
