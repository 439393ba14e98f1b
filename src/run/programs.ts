import { accessSync, constants, statSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import { UserError } from "../errors.ts";
import { askGitNow } from "../repo/git.ts";
import type { Environment } from "./types.ts";

export const IS_WINDOWS = process.platform === "win32";
/** On Windows, bash also finds a script that has no extension. */
const EXTENSIONS = IS_WINDOWS
  ? [...(process.env.PATHEXT?.toLowerCase() ?? ".com;.exe;.bat;.cmd").split(";"), ""]
  : [""];

/** A copy of this process's variables. Windows calls one of them `Path`, and only `process.env` finds it by any name. */
export function ownEnvironment(): Environment {
  if (!IS_WINDOWS) return { ...process.env };
  const others = Object.entries(process.env).filter(([name]) => name.toUpperCase() !== "PATH");
  return { ...Object.fromEntries(others), PATH: process.env.PATH };
}

export function findProgram(name: string, searchPath: string | undefined, cwd: string): string | undefined {
  return (searchPath ?? "")
    .split(delimiter)
    .flatMap((folder) => EXTENSIONS.map((extension) => resolve(cwd, folder, name + extension)))
    .find(isRunnable);
}

let bash: string | undefined;

/** Looked up on goalcheck's own PATH: a command's PATH may lead into the project. */
export function findBash(): string {
  bash ??= IS_WINDOWS ? findGitBash() : findProgram("bash", `${process.env.PATH}:/bin:/usr/bin`, "/");
  if (bash) return bash;
  throw new UserError("bash is not installed.", "Install bash (on Windows, Git for Windows) and put it on PATH.");
}

/** The first bash on a Windows PATH is often the one that starts WSL, which is another machine. */
function findGitBash(): string | undefined {
  const git = findProgram("git", process.env.PATH, "/");
  // The git on PATH may be a package manager's shim, far from Git/mingw64/libexec/git-core.
  return (git && bashAbove(dirname(git))) ?? bashAbove(askGitNow(["--exec-path"], ".")?.trim() ?? "/");
}

function bashAbove(folder: string): string | undefined {
  return ["..", "../..", "../../.."].map((root) => join(folder, root, "bin/bash.exe")).find(isRunnable);
}

function isRunnable(path: string): boolean {
  try {
    if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return false;
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

export function isInstalled(program: string): boolean {
  return findProgram(program, process.env.PATH, "/") !== undefined;
}
