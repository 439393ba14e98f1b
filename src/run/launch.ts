import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync } from "node:fs";
import type { Socket } from "node:net";
import { shellQuote } from "../text.ts";
import { logPath, STREAMS } from "./logs.ts";
import { expectFamily, type Family, markPrefix, processGroup } from "./processes.ts";
import { findBash, IS_WINDOWS } from "./programs.ts";
import { toScript } from "./shell/script.ts";
import { isSelfContained } from "./shell/self-contained.ts";
import type { Ending, Environment, Launch } from "./types.ts";

/**
 * Starts three helpers, then turns into the command's shell. They are forked twice, so that it has no children to
 * `wait` for, and they ignore a polite end, so that they outlast it.
 *
 * Two copy the output into the logs. Only a real pipe bears `> /dev/stderr`: that truncates a file, and fails on the
 * sockets that Node offers as pipes. They complain on the launcher's stdout, which closes when both are finished.
 *
 * The third waits for end-of-file on descriptor 3, which comes when goalcheck dies in whatever way, and ends the rest.
 * Git Bash inherits no such descriptor, and goes without.
 *
 * The command comes in a variable, since Git Bash and Node disagree on the backslashes in an argument.
 */
const LAUNCHER = `
trap '' HUP INT QUIT TERM XFSZ
log() { PATH=/usr/bin:/bin:$PATH cat <&0 2>&4 >"$1" 3<&- 4>&- & }
watch() {
  exec <&3 || exit
  read -r
  for file in $(PATH=/usr/bin:/bin:$PATH; grep -ls "$1=" /proc/[0-9]*/environ); do kill -KILL "\${file//[!0-9]}"; done
  kill -KILL 0
}
exec 4>&1 >/dev/null
exec > >(log "$1"; watch "$3" 4>&- &) 2> >(log "$2") 3<&- 4>&-
trap - HUP INT QUIT TERM XFSZ
export "$3=1"
set -- "$GOALCHECK_SCRIPT"
unset GOALCHECK_SCRIPT
exec "$BASH" --norc -o pipefail -c "$1" bash
`;

/** Variables by which the caller's shell would run code in ours, or change what a command means. */
const SHELL_SETTING = /^(?:BASH_ENV|ENV|SHELLOPTS|BASHOPTS|POSIXLY_CORRECT|CDPATH|BASH_FUNC_.*|__BASH_FUNC.*)$/;
/** `ENV=test` is a setting of many applications; a shell reads only a file. */
const NOT_A_PATH = /^[\w-]*$/;
const LIBRARY_VARIABLE = /^(?:DY)?LD_\w+$/;

export interface Shell {
  family: Family;
  exited: Promise<Ending>;
  /** Settles when the logs are complete, or with the reason as soon as one cannot be written. */
  logged: Promise<string | null>;
  /** Lets goalcheck exit while the helpers live. */
  detach(): void;
}

interface Started {
  shell: ChildProcess;
  familyOf(leader: number): Family;
  logged: Shell["logged"];
}

let launches = 0;

export async function startShell(launch: Launch): Promise<Shell> {
  const mark = `${markPrefix(process.pid)}${++launches}`;
  const script = libraryExports(launch.env) + toScript(launch.command, launch.isCheck);
  const start = !IS_WINDOWS && isSelfContained(launch.command) ? startAlone : startWithHelpers;
  const { shell, familyOf, logged } = start(launch, script, mark);
  // Without a pid it never started, and the event that follows says why.
  if (shell.pid === undefined) await once(shell, "spawn");

  return {
    family: familyOf(Number(shell.pid)),
    exited: once(shell, "exit").then(([code, signal]) =>
      signal ? { kind: "signal", signal } : { kind: "exit", code },
    ),
    logged,
    detach(): void {
      for (const socket of shell.stdio) (socket as Socket | null)?.unref();
    },
  };
}

function startWithHelpers({ cwd, env, logFolder }: Launch, script: string, mark: string): Started {
  const familyOf = expectFamily(mark);
  const logs = STREAMS.map((stream) => logPath(logFolder, stream));
  const shell = spawn(findBash(), ["--norc", "-c", LAUNCHER, "goalcheck", ...logs, mark], {
    cwd,
    env: { ...withoutShellSettings(env), GOALCHECK_SCRIPT: script },
    stdio: ["ignore", "pipe", "ignore", "pipe"],
    detached: !IS_WINDOWS,
    windowsHide: true,
  });
  const logged = new Promise<string | null>((resolve) => {
    let complaint = "";
    shell.stdout?.on("close", () => resolve(complaint || null));
    shell.stdout?.on("data", (chunk: Buffer) => {
      complaint += chunk.toString();
      if (complaint.endsWith("\n")) resolve(complaint);
    });
  });
  return { shell, familyOf, logged };
}

/** The helpers would take several times as long as a `test -f` or a `grep` does, and such a command needs none. */
function startAlone({ cwd, env, logFolder }: Launch, script: string, mark: string): Started {
  const shell = spawn(findBash(), ["--norc", "-o", "pipefail", "-c", script, "bash"], {
    cwd,
    env: { ...withoutShellSettings(env), [mark]: "1" },
    stdio: ["ignore", "pipe", "pipe"],
    detached: true,
  });
  const logged = new Promise<string | null>((resolve) => {
    shell.on("close", () => resolve(null));
    for (const stream of STREAMS) {
      shell[stream]?.on("data", (chunk: Buffer) => {
        try {
          appendFileSync(logPath(logFolder, stream), chunk);
        } catch (error) {
          resolve(error instanceof Error ? error.message : String(error));
        }
      });
    }
  });
  return { shell, familyOf: (leader) => processGroup(leader, mark), logged };
}

/** macOS takes the library paths out of the environment when its own bash starts, so the script sets them again. */
function libraryExports(env: Environment): string {
  return Object.entries(env)
    .flatMap(([name, value]) => (value && LIBRARY_VARIABLE.test(name) ? `export ${name}=${shellQuote(value)}; ` : []))
    .join("");
}

function withoutShellSettings(env: Environment): Environment {
  const isKept = ([name, value = ""]: [string, string | undefined]): boolean =>
    !SHELL_SETTING.test(name) || (name === "ENV" && NOT_A_PATH.test(value));
  return Object.fromEntries(Object.entries(env).filter(isKept));
}
