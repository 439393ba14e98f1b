import { spawn } from "node:child_process";
import { chmodSync, lstatSync, mkdtempSync, readdirSync, realpathSync, rmdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { errorCode, UserError } from "../errors.ts";
import { isRunning, pidSpace } from "./machine.ts";

const SCRATCH_NAME = /^goalcheck-(\w+)-(\d+)-\w{6}$/;
/** A folder in use for this long gets a watchdog; a short use is not worth a process. */
const WATCHDOG_DELAY_MS = 250;
/** A removal that takes longer goes on in the background. */
const REMOVAL_WAIT_MS = 1000;
/** End-of-file without a line means that goalcheck died. The pause lets its commands be ended first. */
const WATCHDOG = 'read -r _ || sleep 0.2; rm -rf "$1" || { chmod -R u+rwx "$1"; rm -rf "$1"; }';

/** Has the folder removed, and tells whether that is done or under way. */
type Watchdog = () => Promise<boolean>;

const inUse = new Set<string>();
let isSwept = false;

/** Lends a private temporary folder, and removes it afterwards, however goalcheck ends. */
export async function withScratch<T>(
  use: (folder: string) => Promise<T>,
  watchAfterMs = WATCHDOG_DELAY_MS,
): Promise<T> {
  const folder = createScratch();
  inUse.add(folder);
  let release: Watchdog | undefined;
  const timer = setTimeout(() => {
    release = startWatchdog(folder);
  }, watchAfterMs).unref();
  try {
    return await use(folder);
  } finally {
    clearTimeout(timer);
    if (!(await release?.())) removeScratch(folder);
    inUse.delete(folder);
  }
}

/** Removes a file, link or folder, even one that holds read-only folders. It follows no link. */
export function removeTree(path: string): void {
  try {
    rmSync(path, { recursive: true, force: true });
  } catch {
    unlock(path);
    rmSync(path, { recursive: true, force: true, maxRetries: 3 });
  }
}

function createScratch(): string {
  try {
    const parent = realpathSync(tmpdir());
    const space = pidSpace();
    if (!isSwept) {
      isSwept = true;
      sweep(parent, space);
      process.once("exit", () => inUse.forEach(removeScratch));
    }
    return mkdtempSync(join(parent, `goalcheck-${space}-${process.pid}-`));
  } catch (error) {
    const cause = `No temporary folder could be made in ${tmpdir()} (${errorCode(error)}).`;
    throw new UserError(cause, "Point TMPDIR at a writable folder with some free space.");
  }
}

function sweep(parent: string, space: string): void {
  for (const name of readdirSync(parent)) {
    const match = SCRATCH_NAME.exec(name);
    if (match?.[1] !== space || isRunning(Number(match[2]))) continue;
    const owner = lstatSync(join(parent, name), { throwIfNoEntry: false })?.uid;
    if (owner === (process.getuid?.() ?? owner)) removeScratch(join(parent, name));
  }
}

function startWatchdog(folder: string): Watchdog | undefined {
  if (process.platform === "win32") return undefined;
  const watchdog = spawn("/bin/sh", ["-c", WATCHDOG, "goalcheck", folder], {
    cwd: "/",
    env: { PATH: `/usr/bin:/bin:${process.env.PATH}` },
    stdio: ["pipe", "ignore", "ignore"],
    detached: true,
  });
  watchdog.unref();
  const succeeded = new Promise<boolean>((resolve) => {
    watchdog.on("error", () => resolve(false)).on("exit", (code) => resolve(code === 0));
  });

  return () =>
    new Promise((resolve) => {
      const timer = setTimeout(resolve, REMOVAL_WAIT_MS, true);
      void succeeded.then(resolve).finally(() => clearTimeout(timer));
      // If the watchdog is gone, its exit code says so.
      watchdog.stdin?.on("error", () => {}).end("\n");
    });
}

function removeScratch(folder: string): void {
  try {
    // Node has a module to load before it can remove a tree.
    (readdirSync(folder).length > 0 ? removeTree : rmdirSync)(folder);
  } catch {
    // What a container wrote as another user cannot be removed, and is no reason to withhold a verdict.
  }
}

function unlock(path: string): void {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isDirectory()) return;
  chmodSync(path, 0o700);
  for (const name of readdirSync(path)) unlock(join(path, name));
}
