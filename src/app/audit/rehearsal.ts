import { withScratch } from "../../repo/scratch.ts";
import { type CommonOptions, openSession, type Session } from "../session.ts";

export interface RehearsalOptions extends CommonOptions {
  /** The most seconds to spend on one goal. The default follows from how long its commands took. */
  timeLimit?: number;
}

const LEAST_LIMIT_MS = 5 * 60_000;
const RUNS_ALLOWED = 40;

/** A session that reads the owner's state, and writes its own to a folder that goes away with it. */
export function rehearse<T>(options: CommonOptions, use: (session: Session) => Promise<T>): Promise<T> {
  const session = openSession(options);
  return withScratch((scratch) => use({ ...session, store: { ...session.store, writable: () => scratch } }), 0);
}

/** `runMs` is how long it takes to run the goal's commands once. */
export function timeLimitMs({ timeLimit }: RehearsalOptions, runMs: number): number {
  return timeLimit === undefined ? Math.max(LEAST_LIMIT_MS, RUNS_ALLOWED * runMs) : timeLimit * 1000;
}

/** Null when the time ran out. Whatever was running has then been ended. */
export async function until<T>(
  session: Session,
  deadlineMs: number,
  work: (session: Session) => Promise<T>,
): Promise<T | null> {
  session.signal?.throwIfAborted();
  const leftMs = Math.ceil(deadlineMs - Date.now());
  if (leftMs <= 0) return null;
  const controller = new AbortController();
  const interrupt = (): void => controller.abort(session.signal?.reason);
  const timer = setTimeout(() => controller.abort(), Math.min(leftMs, 2 ** 31 - 1));
  session.signal?.addEventListener("abort", interrupt);
  try {
    return await work({ ...session, signal: controller.signal });
  } catch (error) {
    session.signal?.throwIfAborted();
    if (controller.signal.aborted) return null;
    throw error;
  } finally {
    clearTimeout(timer);
    session.signal?.removeEventListener("abort", interrupt);
  }
}
