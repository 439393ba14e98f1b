import { accessSync, constants, statSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import { UserError } from "../errors.ts";

export const IS_WINDOWS = process.platform === "win32";
const EXTENSIONS = IS_WINDOWS ? [".exe", ".cmd", ".bat", ""] : [""];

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
  return git && ["../bin", "../../bin"].map((folder) => join(dirname(git), folder, "bash.exe")).find(isRunnable);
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
