import { spawn, spawnSync } from "node:child_process";
import { errorCode, UserError } from "../errors.ts";
import { decodeNames } from "./raw-names.ts";

export interface GitOptions {
  cwd: string;
  input?: string | Uint8Array;
  env?: Record<string, string>;
  /** Past this much output git is ended, and the result is a failure. */
  maxBytes?: number;
}

export interface GitResult {
  code: number;
  stdout: Buffer;
  stderr: string;
}

/** What git exports to its hooks. Left in place, they point every other git command at the hook's repository. */
export const GIT_LOCAL_VARIABLES: readonly string[] = [
  "GIT_ALTERNATE_OBJECT_DIRECTORIES",
  "GIT_COMMON_DIR",
  "GIT_CONFIG",
  "GIT_CONFIG_PARAMETERS",
  "GIT_DIR",
  "GIT_GRAFT_FILE",
  "GIT_IMPLICIT_WORK_TREE",
  "GIT_INDEX_FILE",
  "GIT_INTERNAL_SUPER_PREFIX",
  "GIT_NO_REPLACE_OBJECTS",
  "GIT_OBJECT_DIRECTORY",
  "GIT_PREFIX",
  "GIT_REPLACE_REF_BASE",
  "GIT_SHALLOW_FILE",
  "GIT_WORK_TREE",
];

export const FETCH_EVERYTHING: string =
  "Fetch the rest: `git fetch --refetch --no-filter origin`. In CI, check out without a filter.";

let inherited: NodeJS.ProcessEnv | undefined;

export function gitEnvironment(): NodeJS.ProcessEnv {
  inherited ??= {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !GIT_LOCAL_VARIABLES.includes(name))),
    GIT_NO_REPLACE_OBJECTS: "1",
    GIT_NO_LAZY_FETCH: "1",
    // An older git does not know that variable, and would fetch what a partial clone lacks.
    GIT_ALLOW_PROTOCOL: "none",
    GIT_OPTIONAL_LOCKS: "0",
    GIT_TERMINAL_PROMPT: "0",
    LC_ALL: "C",
  };
  return inherited;
}

export function runGit(args: string[], { cwd, input, env, maxBytes }: GitOptions): Promise<GitResult> {
  return new Promise((resolve, reject) => {
    const stdin = input === undefined ? "ignore" : "pipe";
    const child = spawn("git", args, { cwd, env: { ...gitEnvironment(), ...env }, stdio: [stdin, "pipe", "pipe"] });
    const stdout: Buffer[] = [];
    let stderr = "";
    let room = maxBytes ?? Number.POSITIVE_INFINITY;
    child.stdout?.on("data", (chunk: Buffer) => {
      room -= chunk.length;
      if (room >= 0) stdout.push(chunk);
      else child.kill();
    });
    child.stderr?.on("data", (chunk: Buffer) => {
      stderr += chunk.toString();
    });
    // When git stops reading early, its exit code tells why.
    child.stdin?.on("error", () => {}).end(input);
    child.on("error", (error) => {
      const isMissing = errorCode(error) === "ENOENT";
      reject(isMissing ? new UserError("git is not installed.", "Install git and put it on PATH.") : error);
    });
    child.on("close", (code, signal) => {
      if (room < 0) resolve({ code: 128, stdout: Buffer.alloc(0), stderr: "its output is too long" });
      // Ctrl-C reaches git too, and its silence must not pass for the answer "no".
      else if (code === null) reject(new UserError(`git ${args[0]} was ended by ${signal}.`, "Try again."));
      else resolve({ code, stdout: Buffer.concat(stdout), stderr });
    });
  });
}

/** The output of a git command that has to succeed. */
export async function git(args: string[], options: GitOptions): Promise<string> {
  const { code, stdout, stderr } = await runGit(args, options);
  if (code === 0) return decodeNames(stdout);
  const isUnfetched = /promisor remote|lazy fetching disabled/.test(stderr);
  const remedy = isUnfetched ? FETCH_EVERYTHING : "Put right what git reports, then try again.";
  throw new UserError(`git ${args[0]} failed: ${stderr.trim()}`, remedy);
}

/** The trimmed answer to a question that git may have no answer to. */
export async function askGit(args: string[], options: GitOptions): Promise<string | null> {
  const { code, stdout } = await runGit(args, options);
  return code === 0 ? decodeNames(stdout).trim() : null;
}

/** The whole answer, for a caller that cannot wait for a promise. */
export function askGitNow(args: string[], cwd: string): string | null {
  const { status, stdout } = spawnSync("git", args, { cwd, env: gitEnvironment(), maxBuffer: Infinity });
  return status === 0 ? decodeNames(stdout) : null;
}

export function splitNul(output: string): string[] {
  return output.split("\0").slice(0, -1);
}
