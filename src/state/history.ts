import type { EarlierResults } from "../policy/facts.ts";
import type { Block, Course } from "../policy/loop.ts";
import { NEW_COURSE } from "../policy/loop.ts";
import type { Meeting } from "../policy/passing-over.ts";
import type { Verdict } from "../policy/schema.ts";
import { sha256 } from "../repo/digest.ts";
import type { FileId } from "../repo/identity.ts";
import type { FrozenEnvironments } from "../run/environment/virtual.ts";
import { readLatest, readRecord, writeRecord, writeSpareRecord } from "./records.ts";
import { readSeals } from "./seals.ts";
import { readableFolders, type Store } from "./store.ts";

/** What earlier runs of a goal left behind in one work tree. */
export interface Traces {
  /** What the checks wrote, and the version that they left. */
  written: Record<string, FileId | null>;
  /** The tree that was last judged, and by check the tests that have failed and passed on it. */
  tree: string | null;
  results: Record<string, EarlierResults>;
}

export interface LastVerdict {
  at: string;
  verdict: Verdict;
}

/** One kind of record, kept under a key. Each is a file of its own, so that no run overwrites another's news. */
export interface Shelf<Data, Fallback> {
  read(store: Store, key: string): Data | Fallback;
  write(store: Store, key: string, data: Data): boolean;
}

export function shelf<Data, Fallback>(kind: string, fallback: Fallback): Shelf<Data, Fallback> {
  return {
    read: (store, key) => readLatest<Data>(store, `${kind}/${key}.json`) ?? fallback,
    write: (store, key, data) => writeRecord(store, `${kind}/${key}.json`, data),
  };
}

/**
 * For what ends a loop. Where the state folder does not remember a freeze it may be one that keeps vanishing, as in a
 * container, so there each record has a spare.
 */
function lastingShelf<Data, Fallback>(kind: string, fallback: Fallback): Shelf<Data, Fallback> {
  const { read, write } = shelf<Data, Fallback>(kind, fallback);
  return {
    read,
    write(store, key, data) {
      if (!readSeals(store).some((seal) => seal.isFrozenHere)) writeSpareRecord(store, `${kind}/${key}.json`, data);
      return write(store, key, data);
    },
  };
}

/** By `worktreeKey`. */
export const traces: Shelf<Traces, Traces> = shelf("traces", { written: {}, tree: null, results: {} });
const verdicts: Shelf<LastVerdict, null> = shelf("verdicts", null);
export const lastVerdicts: Shelf<LastVerdict, null> = {
  ...verdicts,
  read(store, key) {
    const last = verdicts.read(store, key);
    // The first release wrote no rulings.
    return last && { ...last, verdict: { ...last.verdict, rulings: last.verdict.rulings ?? [] } };
  },
};
const storedCourses: Shelf<Course, null> = lastingShelf("courses", null);
/** By the lock's id. Each work tree has its own. */
export const courses: Shelf<Course, Course> = {
  read(store, lockId) {
    // The first release kept one for all work trees, and counted every stall as one on an unchanged tree.
    const course = storedCourses.read(store, worktreeKey(store, lockId)) ?? storedCourses.read(store, lockId);
    return course ? { ...course, idle: course.idle ?? course.stall } : NEW_COURSE;
  },
  write: (store, lockId, course) => storedCourses.write(store, worktreeKey(store, lockId), course),
};
/** What a stop hook has put to the worker, by the lock's id. */
export const askedQuestions: Shelf<string[], string[]> = lastingShelf<string[], string[]>("questions", []);
/** When a goal was taken up with `start`, by the lock's id. */
export const starts: Shelf<string, null> = lastingShelf("starts", null);
/** Whether a goal's work is in a commit, by the lock's id. */
export const finishes: Shelf<{ commit: string; isFinished: boolean; atMs: number }, null> = shelf("finishes", null);

/** By a digest of the folder in which the goal's commands run. */
export const pythonEnvironments: Shelf<FrozenEnvironments, FrozenEnvironments> = shelf("environments", {});

/** Many files at one moment. */
export interface Fingerprint {
  /** By absolute path, digests of the files that are compared by content. */
  contents: Record<string, string>;
  /** A digest of the names and stamps of all others. */
  rest: string;
}

/** How the last judging of a goal left things, and the runs that hold for as long as they stay so. */
export interface KeptRuns {
  circumstances: string;
  files: Fingerprint;
  /** `name` is that of the kept evidence. */
  runs: Record<string, { name: string; leak: string | null }>;
}

/** By `worktreeKey`. */
export const keptRuns: Shelf<KeptRuns, null> = shelf("runs", null);
/** The files that checks have been seen to write, by absolute path. One list serves all goals of a work tree. */
export const checkOutputs: Shelf<string[], string[]> = shelf<string[], string[]>("outputs", []);

/** The stop hook's last answer, and how often it has blocked in a row. */
export interface LastStop {
  id: string | null;
  atMs: number;
  reason: string | null;
  blocksWithoutCycle: number;
}

/** Both by `sessionKey`. */
export const lastStops: Shelf<LastStop, null> = lastingShelf("stops", null);
export const meetings: Shelf<Meeting, null> = lastingShelf("meetings", null);

export function sessionKey(session: string | null): string {
  return sha256(session ?? "").slice(0, 16);
}

export function worktreeKey({ worktree }: Store, lockId: string): string {
  return `${lockId}-${sha256(worktree).slice(0, 8)}`;
}

function blockKey({ worktreeInGit }: Store, lockId: string): string {
  return `${lockId}-${sha256(worktreeInGit).slice(0, 8)}`;
}

export function writeBlock(store: Store, lockId: string, block: Block): boolean {
  return writeRecord(store, `blocks/${blockKey(store, lockId)}.json`, block);
}

/** A worker in a sandbox writes to a stand-in while its hook reads the state folder, so all are looked at. */
export function readBlock(store: Store, lockId: string): Block | null {
  const names = [blockKey(store, lockId), lockId].map((key) => `blocks/${key}.json`);
  const blocks = readableFolders(store).flatMap((folder) =>
    names.flatMap((name) => readRecord<Block>(folder, name) ?? []),
  );
  return blocks.sort((a, b) => a.at.localeCompare(b.at)).at(-1) ?? null;
}
