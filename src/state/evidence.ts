import { randomUUID } from "node:crypto";
import { constants, copyFileSync, mkdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Evidence } from "../policy/evidence.ts";
import { listFolder } from "../repo/read.ts";
import { lstatIfThere } from "../repo/scan/inspect.ts";
import { logPath, readOutput, STREAMS } from "../run/logs.ts";
import type { TestResult, TestStatus } from "../tools/results.ts";
import { keepIn, readRecord, recordOf } from "./records.ts";
import type { Store } from "./store.ts";

/** How long a run may stand for a new one. */
const REUSABLE_MS = 3_600_000;
const LARGEST_LOG_BYTES = 128 * 2 ** 20;
const RUN_FILE = "run.json";

/** What a run showed, as data. Its output lies beside it. */
export type StoredRun = Omit<Evidence, "output" | "log" | "reusedFrom">;

export function toStoredRun({ ending, durationMs, tail, route, summary, report }: Evidence): StoredRun {
  return { ending, durationMs, tail, route, summary, report };
}

interface Kept {
  /** The tests are taken out of its report. */
  run: StoredRun;
  /** Neighbours of one file and status, which is half the size of an object for each test. */
  tests: [file: string, status: TestStatus, names: string[]][];
  atMs: number;
  logBytes: number[];
}

/** A sandboxed run keeps its own, which a hook outside does not take. */
function shelfOf(store: Store): string | null {
  const writable = store.writable();
  return writable && join(writable, "evidence");
}

/** Keeps a run with its whole output, and gives the name to ask for it by. Null when it cannot be kept. */
export function keepEvidence(store: Store, evidence: Evidence): string | null {
  const [shelf, name, { log }] = [shelfOf(store), randomUUID(), evidence];
  if (!shelf || !log) return null;
  const folder = join(shelf, name);
  try {
    const logBytes = sizesIn(log);
    if (logBytes.some((size) => size > LARGEST_LOG_BYTES)) return null;
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    for (const stream of STREAMS)
      copyFileSync(logPath(log, stream), logPath(folder, stream), constants.COPYFILE_FICLONE);
    const { report } = evidence;
    const run = { ...toStoredRun(evidence), report: report && { ...report, tests: [] } };
    const kept: Kept = { run, tests: grouped(report?.tests ?? []), atMs: Date.now(), logBytes };
    if (keepIn(folder, RUN_FILE, recordOf(kept))) return name;
  } catch {
    // The command then runs again.
  }
  return null;
}

/** Null when it is too old, or no longer whole. */
export function readEvidence(store: Store, name: string): Evidence | null {
  const shelf = shelfOf(store);
  const folder = shelf && join(shelf, name);
  const kept = folder && readRecord<Kept>(folder, RUN_FILE);
  if (!folder || !kept) return null;
  const ageMs = Date.now() - kept.atMs;
  if (ageMs < 0 || ageMs > REUSABLE_MS || sizesIn(folder).join() !== kept.logBytes.join()) return null;
  const tests = kept.tests.flatMap(([file, status, names]) => names.map((name) => ({ file, name, status })));
  const report = kept.run.report && { ...kept.run.report, tests };
  return {
    ...kept.run,
    report,
    output: readOutput(folder),
    log: folder,
    reusedFrom: new Date(kept.atMs).toISOString(),
  };
}

/** Removes these runs, and all that nobody can be using any more. */
export function pruneEvidence(store: Store, replaced: string[]): void {
  const shelf = shelfOf(store);
  if (!shelf) return;
  for (const name of listFolder(shelf)) {
    const ageMs = Date.now() - (lstatIfThere(join(shelf, name))?.mtimeMs ?? 0);
    if (replaced.includes(name) || ageMs > 2 * REUSABLE_MS) rmSync(join(shelf, name), { recursive: true, force: true });
  }
}

function grouped(tests: TestResult[]): Kept["tests"] {
  const groups: Kept["tests"] = [];
  for (const { file, status, name } of tests) {
    const last = groups.at(-1);
    if (last?.[0] === file && last[1] === status) last[2].push(name);
    else groups.push([file, status, [name]]);
  }
  return groups;
}

function sizesIn(folder: string): number[] {
  return STREAMS.map((stream) => statSync(logPath(folder, stream), { throwIfNoEntry: false })?.size ?? -1);
}
