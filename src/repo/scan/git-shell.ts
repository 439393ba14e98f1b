import { type ChildProcess, spawn } from "node:child_process";
import type { Socket } from "node:net";
import { shellQuote } from "../../text.ts";
import { type GitOptions, gitEnvironment } from "../git.ts";
import { decodeNames } from "../raw-names.ts";

/** The arguments of two git commands. Each prints entries that are never empty and end in NUL. */
type Questions = [string[], string[]];

/** Runs both side by side. An answer is null where the shell could not get it, and git has to be asked directly. */
export type GitShell = (questions: Questions) => Promise<(string | null)[]>;

const CHANNELS = [3, 4];
/** Follows each answer, with git's exit code. No listing has two NULs in a row. */
const TRAILER = /\0\0(\d{1,3})\n$/;
const LONGEST_TRAILER = 6;
/** Beside work that takes longer, a new shell costs nothing. */
const IDLE_MS = 500;

/**
 * To start a process, Node copies its own page tables and waits, which takes as long as git needs for a small tree.
 * A shell that stays for the next question starts them for a fraction of that.
 */
export function gitShell({ cwd, env }: GitOptions): GitShell {
  let idle: { shell: ChildProcess; timer: NodeJS.Timeout } | undefined;

  function take(): ChildProcess {
    const shell = idle?.shell;
    clearTimeout(idle?.timer);
    idle = undefined;
    return shell && isWhole(shell) ? shell : start({ ...gitEnvironment(), ...env });
  }

  function dismiss(): void {
    idle?.shell.stdin?.destroy();
    idle = undefined;
  }

  return async (questions) => {
    if (process.platform === "win32") return [null, null];
    const shell = take();
    if (shell.pid === undefined) return [null, null];
    shell.ref();
    shell.stdin?.write(scriptOf(questions, cwd));
    const answers = await Promise.all(channelsOf(shell).map(readAnswer));
    shell.unref();
    dismiss();
    idle = { shell, timer: setTimeout(dismiss, IDLE_MS).unref() };
    return answers;
  };
}

/** It ends with its input, and so with goalcheck at the latest. */
function start(env: NodeJS.ProcessEnv): ChildProcess {
  const shell = spawn("/bin/sh", { cwd: "/", env, stdio: ["pipe", "ignore", "ignore", "pipe", "pipe"] });
  shell.on("error", () => {});
  for (const socket of shell.stdio ?? []) (socket as Socket | null)?.on("error", () => {}).unref();
  return shell;
}

function channelsOf(shell: ChildProcess): Socket[] {
  return CHANNELS.map((channel) => shell.stdio[channel] as Socket);
}

function isWhole(shell: ChildProcess): boolean {
  return channelsOf(shell).every(({ readable }) => readable);
}

function scriptOf(questions: Questions, cwd: string): string {
  const starts = questions.map((args, at) => {
    const channel = CHANNELS[at];
    return `command git ${args.map(shellQuote).join(" ")} >&${channel} 3>&- 4>&- & git${channel}=$!`;
  });
  const ends = CHANNELS.map((channel) => `wait $git${channel}; printf '\\0\\0%s\\n' $? >&${channel}`);
  return `cd -P -- ${shellQuote(cwd)} || exit; ${[...starts, ...ends].join("; ")}\n`;
}

function readAnswer(channel: Socket): Promise<string | null> {
  return new Promise((resolve) => {
    const chunks: Buffer[] = [];
    let end = "";
    function read(chunk: Buffer): void {
      chunks.push(chunk);
      end = end.slice(-LONGEST_TRAILER) + chunk.subarray(-LONGEST_TRAILER).toString("latin1");
      const [trailer, code] = TRAILER.exec(end) ?? [];
      if (trailer) settle(code === "0" ? decodeNames(Buffer.concat(chunks).subarray(0, -trailer.length)) : null);
    }
    const fail = (): void => settle(null);
    function settle(answer: string | null): void {
      channel.off("data", read).off("close", fail).unref();
      resolve(answer);
    }
    channel.on("data", read).on("close", fail).ref();
  });
}
