import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { constants, copyFileSync, lstatSync, type PathLike, readFileSync, rmSync } from "node:fs";
import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { ifReachable, setTimes } from "./entries.ts";
import { LARGEST_REPOINTED } from "./repoint.ts";

export interface Transfer {
  from: string;
  to: string;
  size: number;
}

/** A thread takes as long to start as a few hundred files take to copy. */
const FILES_PER_THREAD = 1000;
const MOST_THREADS = 8;
const FILES_BETWEEN_PAUSES = 100;

/** Node fills in the holes of a file, and on macOS shares no blocks. For a large file, `cp` is worth a process. */
const LARGE_FILE = 2 ** 24;
const CP_FLAGS: Partial<Record<NodeJS.Platform, string>> = { linux: "--reflink=auto", darwin: "-c" };

/** Does what `copyFile` does, and hands back the files that are large, mention one of the names, or gave trouble. */
const THREAD = `
const fs = require("node:fs");
const { parentPort, workerData: { transfers, names } } = require("node:worker_threads");
parentPort.postMessage(transfers.filter(({ from, to, size }) => {
  try {
    if (size >= ${LARGE_FILE}) return true;
    const bytes = size <= ${LARGEST_REPOINTED} ? fs.readFileSync(from) : "";
    if (names.some((name) => bytes.includes(name))) return true;
    const { atimeMs, mtimeMs } = fs.lstatSync(from);
    fs.copyFileSync(from, to, fs.constants.COPYFILE_EXCL | fs.constants.COPYFILE_FICLONE);
    fs.utimesSync(to, atimeMs / 1000, mtimeMs / 1000);
    return false;
  } catch {
    return true;
  }
}));
`;

/** Keeps the file's time. Where the file system can, the two share their blocks until one is written to. */
export function copyFile(from: PathLike, to: PathLike): void {
  ifReachable(() => {
    const stats = lstatSync(from);
    const isCopied = stats.size >= LARGE_FILE && typeof from === "string" && copyWithCp(from, String(to));
    if (!isCopied) copyFileSync(from, to, constants.COPYFILE_EXCL | constants.COPYFILE_FICLONE);
    setTimes(to, stats);
  });
}

function copyWithCp(from: string, to: string): boolean {
  const flag = CP_FLAGS[process.platform];
  rmSync(to, { force: true });
  if (flag && spawnSync("cp", [flag, from, to], { stdio: "ignore" }).status === 0) return true;
  rmSync(to, { force: true });
  return false;
}

/** A file's content, if it is small and holds one of the names. */
export function readIfMentions({ from, size }: Transfer, names: string[]): Buffer | undefined {
  const bytes = size <= LARGEST_REPOINTED ? ifReachable(() => readFileSync(from)) : undefined;
  return names.some((name) => bytes?.includes(name)) ? bytes : undefined;
}

/**
 * Nearly all of a copy's time is the kernel's, making files, so many files are spread over the cores. `copyOne` gets
 * those that no thread took, among them every file that holds one of the names.
 */
export async function copyFiles(
  transfers: Transfer[],
  { names, copyOne, signal }: { names: string[]; copyOne(transfer: Transfer): void; signal?: AbortSignal },
): Promise<void> {
  const threads = Math.min(Math.floor(transfers.length / FILES_PER_THREAD), availableParallelism(), MOST_THREADS);
  const left = threads > 1 ? await copyInThreads(transfers, names, threads, signal) : transfers;
  for (const [index, transfer] of left.entries()) {
    if (index % FILES_BETWEEN_PAUSES === 0) {
      // Lets a signal handler run.
      await setImmediate();
      signal?.throwIfAborted();
    }
    copyOne(transfer);
  }
}

async function copyInThreads(
  all: Transfer[],
  names: string[],
  threads: number,
  signal?: AbortSignal,
): Promise<Transfer[]> {
  // Neighbours stay together: threads that write to one folder wait for each other.
  const share = Math.ceil(all.length / threads);
  const workers = Array.from({ length: threads }, (_, index) => {
    const workerData = { transfers: all.slice(index * share, (index + 1) * share), names };
    // The user's preloads and input type are not meant for this script.
    return new Worker(THREAD, { eval: true, workerData, execArgv: [], env: {} });
  });
  try {
    const replies = await Promise.all(workers.map((worker) => once(worker, "message", { signal })));
    return replies.flatMap(([left]) => left);
  } catch (error) {
    throw signal?.aborted ? signal.reason : error;
  } finally {
    await Promise.all(workers.map((worker) => worker.terminate()));
  }
}
