import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { IS_WINDOWS } from "./programs.ts";

interface Process {
  pid: number;
  parent: number;
  group: number;
  /** Whether it inherited the variable that marks the command's processes. */
  isMarked: boolean;
  residentBytes: number;
}

/** Every process that one command has started, in its process group or out of it. */
export interface Family {
  residentBytes(): number;
  /** Whether any of the command's own processes is left. */
  isAlive(): boolean;
  /** Signals the process group and those that left it. */
  signalAll(signal: NodeJS.Signals): void;
  /** Kills the command's own processes, and spares the ones that write its logs. */
  killMarked(): void;
}

const HAS_PROC = process.platform === "linux";
const STATUS_FIELDS = { parent: /^PPid:\s(\d+)/m, group: /^NSpgid:\s(\d+)/m, kilobytes: /^VmRSS:\s+(\d+)/m };
const PS_LINE = /^ *(\d+) +(\d+) +(\d+) +(\d+) (.*)$/gm;

/** Call it before the command starts: what runs already is no kin, and never has to be read. */
export function expectFamily(mark: string): (leader: number) => Family {
  const strangers = new Set(HAS_PROC ? listProc() : []);
  return (leader) => familyOf(leader, mark, strangers);
}

/** The family of a command whose processes are known to stay in its group, so that no search has to end them. */
export function processGroup(leader: number, mark: string): Family {
  return { ...familyOf(leader, mark, new Set()), signalAll: (signal) => send(-leader, signal) };
}

function familyOf(leader: number, mark: string, strangers: Set<string>): Family {
  const list = (): Process[] => (HAS_PROC ? readProc(mark, strangers) : readPs(mark));
  return {
    residentBytes: () => kinOf(leader, list()).reduce((sum, { residentBytes }) => sum + residentBytes, 0),
    isAlive: () => list().some(({ isMarked }) => isMarked),
    signalAll(signal: NodeJS.Signals): void {
      if (IS_WINDOWS) spawnSync("taskkill", ["/pid", String(leader), "/t", "/f"], { windowsHide: true });
      const strays = kinOf(leader, list()).filter(({ group }) => group !== leader);
      for (const pid of [-leader, ...strays.map(({ pid }) => pid)]) send(pid, signal);
    },
    killMarked(): void {
      for (const { pid, isMarked } of list()) if (isMarked) send(pid, "SIGKILL");
    },
  };
}

/** The start of the variables that mark the commands of one goalcheck process. */
export function markPrefix(pid: number): string {
  return `GOALCHECK_RUN_${pid}_`;
}

/** Whether this process runs inside a command of that goalcheck process. */
export function wasStartedBy(pid: number): boolean {
  if (Object.keys(process.env).some((name) => name.startsWith(markPrefix(pid)))) return true;
  // Some task runners empty the environment.
  const all = HAS_PROC ? readProc("", new Set()) : readPs("");
  const ancestors = new Set([process.ppid]);
  for (const child of ancestors) ancestors.add(all.find((one) => one.pid === child)?.parent ?? child);
  return ancestors.has(pid);
}

function kinOf(leader: number, processes: Process[]): Process[] {
  const kin = new Set(processes.filter(({ group, isMarked }) => group === leader || isMarked));
  // A set's iteration also visits what is added on the way.
  for (const { pid } of kin) for (const other of processes) if (other.parent === pid) kin.add(other);
  return [...kin];
}

function listProc(): string[] {
  try {
    return readdirSync("/proc").filter((name) => Number(name) > 0);
  } catch {
    return [];
  }
}

function readProc(mark: string, strangers: Set<string>): Process[] {
  return listProc()
    .filter((pid) => !strangers.has(pid))
    .map((pid) => {
      const status = readIfAlive(`/proc/${pid}/status`);
      const field = (pattern: RegExp): number => Number(pattern.exec(status)?.[1] ?? 0);
      return {
        pid: Number(pid),
        parent: field(STATUS_FIELDS.parent),
        group: field(STATUS_FIELDS.group),
        isMarked: readIfAlive(`/proc/${pid}/environ`).includes(`${mark}=`),
        residentBytes: field(STATUS_FIELDS.kilobytes) * 1024,
      };
    });
}

function readPs(mark: string): Process[] {
  if (IS_WINDOWS) return [];
  const withEnvironment = process.platform === "darwin" ? "-E" : "-e";
  const args = ["-A", "-ww", withEnvironment, "-o", "pid=,ppid=,pgid=,rss=,command="];
  const table = spawnSync("ps", args, { encoding: "utf8", maxBuffer: 2 ** 27 }).stdout ?? "";
  return [...table.matchAll(PS_LINE)].map(([, pid, parent, group, kilobytes, command]) => ({
    pid: Number(pid),
    parent: Number(parent),
    group: Number(group),
    isMarked: command?.includes(`${mark}=`) ?? false,
    residentBytes: Number(kilobytes) * 1024,
  }));
}

function readIfAlive(path: string): string {
  try {
    return readFileSync(path, "utf8");
  } catch {
    return "";
  }
}

function send(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch {
    // It has ended by itself, or belongs to another user by now.
  }
}
