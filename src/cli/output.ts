import type { Progress } from "../report/views.ts";

export interface Attendance {
  signal: AbortSignal;
  onProgress(event: Progress): void;
}

/** The reason with which work is aborted when goalcheck itself is told to stop. */
export class Interrupted extends Error {
  readonly exitCode: number;

  constructor(exitCode: number) {
    super("Interrupted.");
    this.exitCode = exitCode;
  }
}

const SIGNAL_EXIT_CODES = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 };

/** Commands run in their own process groups, out of reach of Ctrl-C, so a signal has to end them through here. */
export async function interruptibly<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  const listeners = Object.entries(SIGNAL_EXIT_CODES).map(([name, exitCode]) => {
    const listener = (): void =>
      controller.signal.aborted ? process.exit(exitCode) : controller.abort(new Interrupted(exitCode));
    process.on(name, listener);
    return { name, listener };
  });
  try {
    const result = await work(controller.signal);
    controller.signal.throwIfAborted();
    return result;
  } catch (error) {
    // Ctrl-C also reaches git, whose failure is then not worth telling.
    throw controller.signal.aborted ? controller.signal.reason : error;
  } finally {
    for (const { name, listener } of listeners) process.off(name, listener);
  }
}

/** Runs long work with live progress on stderr. */
export async function attended<T>(work: (attendance: Attendance) => Promise<T>): Promise<T> {
  const progress = (await import("../report/progress.ts")).createProgress(process.stderr);
  try {
    return await interruptibly((signal) => work({ signal, onProgress: progress.report }));
  } finally {
    progress.stop();
  }
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);
}
