import { writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { errorCode, UserError } from "../errors.ts";
import { isFull } from "../repo/machine.ts";
import { type Shell, startShell } from "./launch.ts";
import { logPath, readEnd, readOutput, toTail, trimLogs } from "./logs.ts";
import { findMissingProgram } from "./missing-program.ts";
import { secretMasker } from "./secrets.ts";
import type { Ending, Execution, Launch } from "./types.ts";

export { trimLogs };

const MEMORY_POLL_MS = 100;
/** Time for a `tee` that trails the command to pass on the last of its output. */
const TRAILING_MS = 100;
/** How long a command that is cut short has for cleaning up, and how long what it left in the background has. */
const GRACE_MS = { command: 1000, background: 200 };
/** Only a process that can be neither found nor killed keeps the logs open for this long. */
const LOG_DEADLINE_MS = 2000;
/** A timer that is set for longer fires at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Runs a command in bash, and leaves none of its processes behind. */
export async function runCommand(launch: Launch): Promise<Execution> {
  const { logFolder } = launch;
  createLogs(logFolder);
  const output = readOutput(logFolder);
  if (launch.signal?.aborted) return { ending: { kind: "aborted" }, durationMs: 0, output, tail: "" };

  const shell = await open(launch);
  const start = process.hrtime.bigint();
  const ending = await awaitEnding(shell, launch);
  const durationMs = Math.round(Number(process.hrtime.bigint() - start) / 1e6);

  const complaint = await (ending.kind === "exit" ? finish(shell, launch.keepUntil) : end(shell, GRACE_MS.command));
  shell.detach();
  if (complaint) {
    trimLogs(logFolder);
    throw cannotLog(logFolder, complaint.trim());
  }
  // Runners keep their reports and caches there, and seldom say that they could not.
  if (isFull(tmpdir())) throw noRoom();

  const tail = tailOf(launch);
  return { ending: explain(ending, launch, `${tail}\n${readEnd(logFolder, "stderr")}`), durationMs, output, tail };
}

/** A command that runs beside others until it is stopped. */
export interface Service {
  logFolder: string;
  /** Null while it runs. */
  ending(): Ending | null;
  hasProcesses(): boolean;
  tail(): string;
  /** Ends all that it has started. */
  stop(): Promise<void>;
}

export async function startService(launch: Omit<Launch, "timeoutMs" | "signal" | "keepUntil">): Promise<Service> {
  const { logFolder } = launch;
  createLogs(logFolder);
  const stopping = new AbortController();
  const endless = { ...launch, timeoutMs: LONGEST_TIMER_MS, signal: stopping.signal };
  const shell = await open(endless);
  let ending: Ending | null = null;
  const ended = awaitEnding(shell, endless).then(async (how) => {
    if (how.kind === "memory") shell.family.killMarked();
    await within(TRAILING_MS, shell.logged);
    ending = how;
  });
  return {
    logFolder,
    ending: () => ending,
    hasProcesses: shell.family.isAlive,
    tail: () => tailOf(endless),
    async stop(): Promise<void> {
      stopping.abort();
      await Promise.all([ended, end(shell, GRACE_MS.command)]);
      shell.detach();
    },
  };
}

function open(launch: Launch): Promise<Shell> {
  return startShell(launch).catch((error: unknown) => {
    throw error instanceof UserError ? error : cannotStart(launch, error);
  });
}

/** Secrets are masked before the cut, which could leave half of one. */
function tailOf({ logFolder, env }: Launch): string {
  const ends = [readEnd(logFolder, "stdout"), readEnd(logFolder, "stderr")];
  return ends.some(Boolean) ? toTail(ends.map(secretMasker(env))) : "";
}

function awaitEnding({ exited, logged, family }: Shell, { timeoutMs, memoryBytes, signal }: Launch): Promise<Ending> {
  return new Promise((resolve) => {
    const abort = (): void => settle({ kind: "aborted" });
    const timer = setTimeout(settle, Math.min(timeoutMs, LONGEST_TIMER_MS), { kind: "timeout", limitMs: timeoutMs });
    const poll = memoryBytes === null ? undefined : setInterval(checkMemory, MEMORY_POLL_MS, memoryBytes);

    function checkMemory(limitBytes: number): void {
      if (family.residentBytes() > limitBytes) settle({ kind: "memory", limitBytes });
    }

    function settle(ending: Ending): void {
      clearTimeout(timer);
      clearInterval(poll);
      signal?.removeEventListener("abort", abort);
      resolve(ending);
    }

    void exited.then(settle);
    void logged.then((complaint) => complaint && abort());
    signal?.addEventListener("abort", abort);
    if (signal?.aborted) abort();
  });
}

/** Deals with what a command that has exited left behind. Returns what kept the logs from being written, if anything. */
async function finish(shell: Shell, keepUntil: AbortSignal | undefined): Promise<string | null> {
  const complaint = await within(TRAILING_MS, shell.logged);
  const kill = (): void => shell.family.signalAll("SIGKILL");
  if (keepUntil && !keepUntil.aborted && !complaint) keepUntil.addEventListener("abort", kill, { once: true });
  else if (complaint === undefined) return end(shell, GRACE_MS.background);
  else kill();
  return complaint ?? null;
}

/** Ends every process, politely at first. Returns the same as `finish`. */
async function end({ family, exited, logged }: Shell, graceMs: number): Promise<string | null> {
  family.signalAll("SIGTERM");
  const finished = exited.then(() => logged);
  let complaint = await within(graceMs, finished);
  if (complaint === undefined) {
    family.killMarked();
    complaint = await within(LOG_DEADLINE_MS, finished);
  }
  family.signalAll("SIGKILL");
  return complaint ?? null;
}

function within<T>(limitMs: number, promise: Promise<T>): Promise<T | undefined> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, limitMs, undefined);
    void promise.then(resolve).finally(() => clearTimeout(timer));
  });
}

function explain(ending: Ending, launch: Launch, errors: string): Ending {
  if (ending.kind !== "exit") return ending;
  const program = findMissingProgram(launch, ending.code, errors);
  return program ? { kind: "missing-program", code: ending.code, program } : ending;
}

function createLogs(logFolder: string): void {
  try {
    for (const stream of ["stdout", "stderr"] as const) writeFileSync(logPath(logFolder, stream), "", { mode: 0o600 });
  } catch (error) {
    throw cannotLog(logFolder, errorCode(error) ?? String(error));
  }
}

function cannotLog(path: string, reason: string): UserError {
  const remedy = "Free some space on that disk, or point XDG_STATE_HOME at another, then try again.";
  return new UserError(`A command's output could not be written to ${path} (${reason}).`, remedy, { path });
}

function noRoom(): UserError {
  const cause = `There is no space left in ${tmpdir()}, so a command's result cannot be trusted.`;
  return new UserError(cause, "Free some space on that disk, or point TMPDIR at another, then try again.");
}

function cannotStart({ cwd }: Launch, error: unknown): UserError {
  const remedy = "Check that the folder exists and that the command is plain text of a sensible length.";
  return new UserError(`bash could not be started in ${cwd} (${errorCode(error) ?? "invalid command"}).`, remedy);
}
