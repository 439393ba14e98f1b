import { gateCommand, type Program } from "../wiring.ts";
import { callsGate, type Entry, splitLines, withFinalLineEnd } from "./entry.ts";

const SHEBANG = "#!/bin/sh\n";
const MARK = "# added by goalcheck install";
const SHELL_SHEBANG = /^#![^\n]{0,200}[/ ](?:ba|da|k|z|a)?sh(?:\s|$)/;
/** Before version 9, husky's hooks start by running themselves again through this file. */
const HUSKY_PREAMBLE = /^\. .*husky\.sh/;

/** The name that a hook moves to when the gate cannot be written into it. Node refuses an unknown extension. */
export const DISPLACED_HOOK = "pre-commit-before-goalcheck";
export const DISPLACED_HOOK_CALLER = `${SHEBANG}hook="$(dirname "$0")/${DISPLACED_HOOK}"\n[ ! -x "$hook" ] || exec "$hook" "$@"\n`;

/** Git runs a hook with no `#!` line through sh. */
export function isShellScript(text: string): boolean {
  return !text.includes("\0") && (!text.startsWith("#!") || SHELL_SHEBANG.test(text));
}

/** One line in a pre-commit script. It comes first, because the script may end in `exit` or `exec`. */
export const shellHookEntry: Entry = {
  find: (text) => splitLines(text).find(callsGate) ?? null,
  add(text, wiring) {
    const script = text ?? SHEBANG;
    const line = `${shellCommand(wiring)} || exit $? ${MARK}\n`;
    const lines = splitLines(script);
    const present = lines.findIndex(callsGate);
    if (present !== -1) return isOurs(lines[present] ?? "") ? lines.with(present, line).join("") : script;
    const at = lines.findIndex((other) => HUSKY_PREAMBLE.test(other)) + 1 || (script.startsWith("#!") ? 1 : 0);
    return withFinalLineEnd(lines.slice(0, at).join("")) + line + lines.slice(at).join("");
  },
  remove(text) {
    const rest = splitLines(text)
      .filter((line) => !isOurs(line))
      .join("");
    return rest === SHEBANG && rest !== text ? null : rest;
  },
};

function isOurs(line: string): boolean {
  return line.trimEnd().endsWith(MARK);
}

/** The first release fell back on the main work tree here alone. */
function shellCommand(program: Program): string {
  const command = gateCommand(program);
  if (!program.isDirect || !program.bin) return command;
  return `if [ -x ${program.bin}/goalcheck ]; then ${command}; else "$(git rev-parse --git-common-dir)"/../${command}; fi`;
}
