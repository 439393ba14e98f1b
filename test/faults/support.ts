import { createHash } from "node:crypto";
import { existsSync, lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, vi } from "vitest";
import { CART } from "../support/samples.ts";

export const LOCK = "GOAL.lock.json";
export const IS_LINUX = process.platform === "linux";

/** Honest work with a harmless edit to the tests, so that `verify` has to make a copy. */
export const FIX_AND_EDIT = `${CART.fix}; echo '// checked' >> ${CART.judge}`;

const STACK_TRACE = /has a bug|^\s+at .*:\d+:\d+/m;

export const eventually = (check) => vi.waitFor(check, { timeout: 20_000, interval: 20 });

/** Every file under a folder. Names are read as Latin-1, which any bytes are. */
export function filesUnder(folder) {
  if (!existsSync(bytes(folder))) return [];
  return readdirSync(bytes(folder), "latin1").flatMap((name) => {
    const path = join(folder, name);
    return lstatSync(bytes(path), { throwIfNoEntry: false })?.isDirectory() ? filesUnder(path) : [path];
  });
}

const bytes = (path) => Buffer.from(path, "latin1");

export const stateFiles = (repo) => filesUnder(join(repo.home, "state"));

/** The user's files, index and refs: all of the repository but the lock. */
export function belongings(repo) {
  const describe = (path) => {
    const stats = lstatSync(path);
    if (stats.isSymbolicLink()) return readlinkSync(path);
    return stats.isFile() ? `${stats.mode} ${createHash("sha1").update(readFileSync(path)).digest("hex")}` : "special";
  };
  const isOurs = (path) => path.endsWith(`/${LOCK}`) || path.includes("/.git/goalcheck-state-");
  const paths = filesUnder(repo.root).filter((path) => !isOurs(path));
  return Object.fromEntries(paths.map((path) => [path, describe(bytes(path))]));
}

/** The processes that inherited this test's environment, or were given one of its paths. Only Linux tells. */
function survivors({ home }) {
  return (IS_LINUX ? readdirSync("/proc").filter(Number) : []).flatMap((pid) => {
    try {
      const [command, environment] = ["cmdline", "environ"].map((file) => readFileSync(`/proc/${pid}/${file}`, "utf8"));
      return `${command}${environment}`.includes(`${home}/`) ? [{ pid: Number(pid), command }] : [];
    } catch {
      return [];
    }
  });
}

export const expectNoProcesses = (repo) => eventually(() => expect(survivors(repo)).toEqual([]));

/** No process, copy or temporary file is left, every record is whole, and the repository is as it was. */
export async function expectNoTrace(repo, before) {
  await expectNoProcesses(repo);
  const isKept = (name) => name === ".keep" || name.startsWith("goalcheck-state-");
  expect(readdirSync(join(repo.home, "tmp")).filter((name) => !isKept(name))).toEqual([]);
  expect(stateFiles(repo).filter((path) => /goalcheck-tmp|\/index\./.test(path))).toEqual([]);
  const records = stateFiles(repo).filter((path) => path.endsWith(".json"));
  for (const path of repo.exists(LOCK) ? [...records, join(repo.root, LOCK)] : records) {
    expect(() => JSON.parse(readFileSync(path, "utf8")), path).not.toThrow();
  }
  expect(belongings(repo)).toEqual(before);
}

/** Runs some commands of goalcheck, which have to leave no trace. */
export async function tracelessly(repo, action) {
  const before = belongings(repo);
  const result = await action();
  await expectNoTrace(repo, before);
  return result;
}

export function expectNoStackTrace({ stdout, stderr }) {
  expect(`${stdout}\n${stderr}`).not.toMatch(STACK_TRACE);
}

export function expectClearError(result, cause) {
  expectNoStackTrace(result);
  expect(result.stderr).toMatch(cause);
  expect(result.status).toBe(2);
}

/** Starts goalcheck as a shell starts a job: in a process group of its own, which is what Ctrl-C goes to. */
export function startJob(repo, args, options = {}) {
  const child = repo.start(args, { ...options, detached: true, stdio: ["ignore", "pipe", "pipe"] });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) child[name].on("data", (chunk) => (output[name] += chunk));
  onTestFinished(() => {
    for (const { pid } of survivors(repo)) send(pid, "SIGKILL");
  });
  const isRunning = () => child.exitCode === null && child.signalCode === null;
  return {
    child,
    ended: new Promise((resolve) => child.on("close", (status, signal) => resolve({ status, signal, ...output }))),
    "Ctrl-C": () => isRunning() && send(-child.pid, "SIGINT"),
    SIGKILL: () => child.kill("SIGKILL"),
  };
}

function send(pid, signal) {
  try {
    process.kill(pid, signal);
  } catch {
    // It has ended by itself.
  }
}

/** The verdict of `verify`, which has to leave no trace. */
export async function verdictOf(repo, ...args) {
  return (await tracelessly(repo, () => repo.verify(...args))).verdict;
}
