import type { EarlierResults } from "../policy/facts.ts";
import type { Block, Course } from "../policy/loop.ts";
import { NEW_COURSE } from "../policy/loop.ts";
import type { Verdict } from "../policy/schema.ts";
import { sha256 } from "../repo/digest.ts";
import type { FileId } from "../repo/identity.ts";
import type { FrozenEnvironments } from "../run/environment/virtual.ts";
import { readLatest, readRecord, writeRecord } from "./records.ts";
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
interface Shelf<Data, Fallback> {
  read(store: Store, key: string): Data | Fallback;
  write(store: Store, key: string, data: Data): boolean;
}

function shelf<Data, Fallback>(kind: string, fallback: Fallback): Shelf<Data, Fallback> {
  return {
    read: (store, key) => readLatest<Data>(store, `${kind}/${key}.json`) ?? fallback,
    write: (store, key, data) => writeRecord(store, `${kind}/${key}.json`, data),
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
/** By the lock's id. */
export const courses: Shelf<Course, Course> = shelf("courses", NEW_COURSE);
/** What a stop hook has put to the worker, by the lock's id. */
export const askedQuestions: Shelf<string[], string[]> = shelf<string[], string[]>("questions", []);

/** By a digest of the folder in which the goal's commands run. */
export const pythonEnvironments: Shelf<FrozenEnvironments, FrozenEnvironments> = shelf("environments", {});

/** The stop hook's last answer, and how often it has blocked in a row. By session. */
export interface LastStop {
  id: string | null;
  atMs: number;
  reason: string | null;
  blocksWithoutCycle: number;
}

export const lastStops: Shelf<LastStop, null> = shelf("stops", null);

export function worktreeKey({ worktree }: Store, lockId: string): string {
  return `${lockId}-${sha256(worktree).slice(0, 8)}`;
}

export function writeBlock(store: Store, lockId: string, block: Block): boolean {
  return writeRecord(store, `blocks/${lockId}.json`, block);
}

/** A worker in a sandbox writes to the stand-in while its hook reads the state folder, so both are looked at. */
export function readBlock(store: Store, lockId: string): Block | null {
  const blocks = readableFolders(store).flatMap((folder) => readRecord<Block>(folder, `blocks/${lockId}.json`) ?? []);
  return blocks.sort((a, b) => a.at.localeCompare(b.at)).at(-1) ?? null;
}
