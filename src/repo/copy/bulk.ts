import { once } from "node:events";
import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { copyFile } from "./entries.ts";

export type Transfer = [from: string, to: string];

/** A thread takes as long to start as a few hundred files take to copy. */
const FILES_PER_THREAD = 1000;
const MOST_THREADS = 8;
const FILES_BETWEEN_PAUSES = 100;

/** Does what `copyFile` does, and hands back the files that gave trouble. */
const THREAD = `
const fs = require("node:fs");
const { parentPort, workerData } = require("node:worker_threads");
parentPort.postMessage(workerData.filter(([from, to]) => {
  try {
    const { atimeMs, mtimeMs } = fs.lstatSync(from);
    fs.copyFileSync(from, to, fs.constants.COPYFILE_EXCL | fs.constants.COPYFILE_FICLONE);
    fs.utimesSync(to, atimeMs / 1000, mtimeMs / 1000);
    return false;
  } catch {
    return true;
  }
}));
`;

/** Nearly all of a copy's time is the kernel's, making files, so many files are spread over the cores. */
export async function copyFiles(transfers: Transfer[], signal: AbortSignal | undefined): Promise<void> {
  const threads = Math.min(Math.floor(transfers.length / FILES_PER_THREAD), availableParallelism(), MOST_THREADS);
  const left = threads > 1 ? await copyInThreads(transfers, threads, signal) : transfers;
  for (const [index, [from, to]] of left.entries()) {
    if (index % FILES_BETWEEN_PAUSES === 0) await heed(signal);
    copyFile(from, to);
  }
}

/** Lets a signal handler run. */
export async function heed(signal: AbortSignal | undefined): Promise<void> {
  await setImmediate();
  signal?.throwIfAborted();
}

async function copyInThreads(all: Transfer[], threads: number, signal: AbortSignal | undefined): Promise<Transfer[]> {
  // Neighbours stay together: threads that write to one folder wait for each other.
  const share = Math.ceil(all.length / threads);
  const workers = Array.from({ length: threads }, (_, index) => {
    const workerData = all.slice(index * share, (index + 1) * share);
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
