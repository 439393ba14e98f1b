import { rmSync } from "node:fs";
import { connect, createServer, type Server } from "node:net";
import { setTimeout } from "node:timers/promises";
import { errorCode } from "../errors.ts";
import { sha256 } from "../repo/digest.ts";
import { wasStartedBy } from "./processes.ts";
import { IS_WINDOWS } from "./programs.ts";

const POLL_MS = 100;
const ANSWER_MS = 2000;

export interface Waiting {
  signal: AbortSignal | undefined;
  /** Wraps the wait, if there is one. */
  during<T>(label: string, wait: () => Promise<T>): Promise<T>;
}

type Release = () => void;

/** Holders that are known not to have started this process. */
const strangers = new Set<number>();

/**
 * Runs `work` while no other run holds the turn of this name. A turn is a local socket, so the system frees it however
 * its holder ends. The work goes ahead without it where sockets are forbidden, inside a command of the holder, and
 * once the signal is aborted, when it can start no command any more.
 */
export async function inTurn<T>(name: string, { signal, during }: Waiting, work: () => Promise<T>): Promise<T> {
  const path = socketPath(name);
  async function wait(): Promise<Release | null> {
    while (!signal?.aborted) {
      await setTimeout(POLL_MS);
      const release = await tryToTake(path);
      if (release) return release;
    }
    return null;
  }

  const release =
    (await tryToTake(path)) ?? (await during(`waiting for another goalcheck to finish with ${name}`, wait));
  try {
    return await work();
  } finally {
    release?.();
  }
}

function socketPath(name: string): string {
  const id = `goalcheck-${sha256(name).slice(0, 24)}`;
  if (IS_WINDOWS) return `\\\\.\\pipe\\${id}`;
  // Not TMPDIR, which may differ between a hook and a shell.
  return process.platform === "linux" ? `\0${id}` : `/tmp/${id}-${process.getuid?.()}`;
}

/** Null when the caller has to wait. */
async function tryToTake(path: string): Promise<Release | null> {
  const server = await listen(path);
  if (!(server instanceof Error)) return () => server.close();
  if (errorCode(server) !== "EADDRINUSE") return () => {};
  const holder = await askHolder(path);
  if (holder === "gone" && path.startsWith("/")) rmSync(path, { force: true });
  if (typeof holder !== "number" || strangers.has(holder)) return null;
  if (wasStartedBy(holder)) return () => {};
  strangers.add(holder);
  return null;
}

function listen(path: string): Promise<Server | Error> {
  return new Promise((resolve) => {
    const server = createServer((socket) => socket.on("error", () => {}).end(String(process.pid)));
    server.on("error", resolve).listen({ path, exclusive: true }, () => resolve(server.unref()));
  });
}

/** The holder's process id. */
function askHolder(path: string): Promise<number | "gone" | "silent"> {
  return new Promise((resolve) => {
    const socket = connect(path).setTimeout(ANSWER_MS, () => socket.destroy());
    socket.on("data", (pid) => resolve(Number(pid.toString())));
    socket.on("error", (error) => resolve(errorCode(error) === "ECONNREFUSED" ? "gone" : "silent"));
    socket.on("close", () => resolve("silent"));
  });
}
