import { parseShell } from "../shell/parse.ts";
import { allLists, argvOf } from "../shell/syntax.ts";
import { programOf } from "../shell/utilities.ts";
import { missingToolIn } from "../tools/index.ts";
import { findProgram } from "./programs.ts";
import type { Launch } from "./types.ts";

const NOT_FOUND_CODE = 127;

/** How shells, env, make and wrappers such as timeout say it. A name with a slash is no lookup on PATH. */
const NOT_FOUND =
  /(?:^|: )(?:failed to run command )?[‘']?([\w.+-]{1,100})[’']?: (?:(?:command )?not found|no such file or directory)$/gim;
/** The criterion's own shell, in any language. */
const FROM_OWN_SHELL = /^bash: (?:\S{1,20} \d{1,9}: )?([\w.+-]{1,100}): (.*)$/gm;
/** A wrapper that has an exit code of its own, and quotes that of the shell. */
const QUOTED_CODE = /\b(?:error|exit (?:code|status)):? 127\b/i;
/** pnpm and yarn, uv, and pyenv, whose shim is on PATH even when the program is not installed. */
const FROM_LAUNCHER =
  /(?:ERR_PNPM_\w{1,40}\s{1,9}|^error )Command "([\w.+-]{1,100})" not found|^error: Failed to spawn: `([\w.+-]{1,100})`|^pyenv: ([\w.+-]{1,100}): command not found/m;
const SCRIPT_NAME = /\.(?:sh|bash)$/;
const NO_FALLBACK = ["true", ":", "echo", "printf", "exit", "test", "["];

/** The program, if any, whose absence from this machine explains a command's errors. */
export function findMissingProgram(launch: Launch, code: number, errors: string): string | undefined {
  const isAbsent = (name: string): boolean => !findProgram(name, launch.env.PATH, launch.cwd);

  // A pipe, a `!` or a substitution hides the exit code, and a search that never ran would seem to have found nothing.
  if (code === NOT_FOUND_CODE || (errors.includes("command not found") && !hasFallback(launch.command))) {
    const own = [...errors.matchAll(FROM_OWN_SHELL)].filter((match) => match[2] === "command not found");
    const program = namesIn(own).findLast((name) => launch.command.includes(name) && isAbsent(name));
    if (program) return program;
  }
  if (code === 0) return undefined;

  if (code === NOT_FOUND_CODE || QUOTED_CODE.test(errors)) {
    const names = namesIn([...errors.matchAll(FROM_OWN_SHELL), ...errors.matchAll(NOT_FOUND)]);
    // `bash build.sh` words a missing file in the same way, with the same code.
    const program = names.findLast((name) => !SCRIPT_NAME.test(name) && isAbsent(name));
    if (program) return program;
  }
  return missingToolIn(errors) ?? FROM_LAUNCHER.exec(errors)?.slice(1).find(Boolean);
}

/** `python x || python3 x` provides for the absence; `rg x || true` merely hides it. */
function hasFallback(command: string): boolean {
  const { pipelines } = parseShell(command);
  return allLists(pipelines).some((list) =>
    list.some(({ stages: [first] }, index) => {
      const isFallback = first?.kind !== "test" && !NO_FALLBACK.includes(programOf(argvOf(first)));
      return list[index - 1]?.terminator === "||" && isFallback;
    }),
  );
}

function namesIn(matches: RegExpMatchArray[]): string[] {
  return matches.flatMap((match) => match[1] ?? []);
}
