import { spawn } from "node:child_process";
import { chmodSync, lstatSync, mkdtempSync, readdirSync, readlinkSync, realpathSync, rmSync } from "node:fs";
import { hostname, tmpdir } from "node:os";
import { join } from "node:path";
import { errorCode, UserError } from "../errors.ts";

const SCRATCH_NAME = /^goalcheck-(\w+)-(\d+)-\w{6}$/;
/** A folder in use for this long gets a watchdog; a short use is not worth a process. */
const WATCHDOG_DELAY_MS = 250;
/** End-of-file comes when goalcheck dies. The pause lets the commands that ran in the folder be ended first. */
const WATCHDOG = 'read -r _; sleep 0.2; rm -rf "$1" || { chmod -R u+rwx "$1"; rm -rf "$1"; }';

const inUse = new Set<string>();
let isSwept = false;

/** Lends a private temporary folder, and removes it afterwards, however goalcheck ends. */
export async function withScratch<T>(use: (folder: string) => Promise<T>): Promise<T> {
  const folder = createScratch();
  inUse.add(folder);
  let dismiss = (): void => {};
  const timer = setTimeout(() => {
    dismiss = startWatchdog(folder);
  }, WATCHDOG_DELAY_MS).unref();
  try {
    return await use(folder);
  } finally {
    clearTimeout(timer);
    removeScratch(folder);
    inUse.delete(folder);
    dismiss();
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

/** Containers and machines may share a temporary folder, and a pid means something only where it was given out. */
function pidSpace(): string {
  let name = hostname();
  try {
    name += readlinkSync("/proc/self/ns/pid");
  } catch {
    // Only Linux has namespaces.
  }
  return [...name].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % 36 ** 4, 0).toString(36);
}

function sweep(parent: string, space: string): void {
  for (const name of readdirSync(parent)) {
    const match = SCRATCH_NAME.exec(name);
    if (match?.[1] !== space || isRunning(Number(match[2]))) continue;
    const owner = lstatSync(join(parent, name), { throwIfNoEntry: false })?.uid;
    if (owner === (process.getuid?.() ?? owner)) removeScratch(join(parent, name));
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) !== "ESRCH";
  }
}

function startWatchdog(folder: string): () => void {
  if (process.platform === "win32") return () => {};
  const watchdog = spawn("/bin/sh", ["-c", WATCHDOG, "goalcheck", folder], {
    cwd: "/",
    stdio: ["pipe", "ignore", "ignore"],
    detached: true,
  });
  // Without a watchdog, the next run sweeps the folder.
  watchdog.on("error", () => {}).unref();
  return () => watchdog.kill("SIGKILL");
}

function removeScratch(folder: string): void {
  try {
    removeTree(folder);
  } catch {
    // What a container wrote as another user cannot be removed, and is no reason to withhold a verdict.
  }
}

function unlock(path: string): void {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isDirectory()) return;
  chmodSync(path, 0o700);
  for (const name of readdirSync(path)) unlock(join(path, name));
}
