import { VENDOR_FOLDER } from "../vendored.ts";
import type { Project } from "./workflow/project.ts";

/** How a hook starts goalcheck. */
export interface Program {
  /** The folder that holds the project's own goalcheck, from the repository's root; null for the one on PATH. */
  bin: string | null;
  /** The command names one path and searches nowhere, as the first release wrote it. */
  isDirect?: boolean;
  /** PowerShell and cmd can run the command too. */
  isForAnyShell?: boolean;
  /** Where no goal applies, the work is guarded. */
  guards?: boolean;
}

/** All that varies in what `install` writes. */
export interface Wiring extends Program {
  deadlineSeconds: number;
  project?: Project;
}

const SHORTEST_TIMEOUT_SECONDS = 600;
/** Between goalcheck's deadline and the host's time-out: enough to end the checks and answer. */
const MARGIN_SECONDS = 30;
/** A verify can run a suite four times, and a red baseline is often quicker than a green run. */
const BASELINES_PER_VERIFY = 6;

/** A path of these characters needs no quoting in a shell, JSON or YAML. */
const BIN = /(?<![\w@.+-])(?:(?:[\w.][\w@.+-]{0,99}\/){0,9}node_modules\/\.bin|\.goalcheck(?=\/goalcheck))/;
const GUARDS = / (?:--guard\b|guard --hook\b)/;
const DEADLINE = /--deadline (\d{1,7})\b/;

const GIT_ALIAS = "git -c alias.goalcheck=!";
const ROOT = '"$(git rev-parse --show-toplevel)"';
/** This work tree; the main one, since a linked one has no packages; and where the host began, for a submodule. */
const CHECKOUTS = `${ROOT} "$(git rev-parse --git-common-dir)"/.. "\${CLAUDE_PROJECT_DIR:-.}"`;

export function deadlineFor(baselineMs: number | null): number {
  const minutes = Math.ceil(((baselineMs ?? 0) * BASELINES_PER_VERIFY) / 60_000) + 1;
  return Math.max(SHORTEST_TIMEOUT_SECONDS, minutes * 60) - MARGIN_SECONDS;
}

export function timeoutFor(deadlineSeconds: number): number {
  return deadlineSeconds + MARGIN_SECONDS;
}

/** What to do about a goalcheck that is not there. It goes into sh and YAML, so it holds no quote and no colon. */
export function howToGet(bin: string | null): string {
  if (bin === VENDOR_FOLDER) return `Restore ${VENDOR_FOLDER} from git, or install it again with --vendor`;
  return bin ? "Install the packages of this project" : "Install it from its git repository, as it is not on npm";
}

/** Finds goalcheck from any folder of any work tree, and takes its arguments. It downloads nothing. */
function programCommand({ bin }: Program): string {
  const file = `"$root"/${bin}/goalcheck`;
  const start = bin === VENDOR_FOLDER ? `[ -f ${file} ] && exec node ${file}` : `[ -x ${file} ] && exec ${file}`;
  const steps = [
    ...(bin ? [`for root in ${CHECKOUTS}; do ${start} "$@"; done`] : []),
    'command -v goalcheck >/dev/null && exec goalcheck "$@"',
    `echo "goalcheck is missing, so nothing was judged. ${howToGet(bin)}." >&2`,
    "exit 1",
  ];
  return `sh -c '${steps.join("; ")}' goalcheck`;
}

/**
 * Git runs an alias from the root of the work tree, and on Windows brings the shell that a script needs. The command
 * holds no quote, since the shells there do not agree on any.
 */
function anyShellCommand({ bin }: Program): string {
  const file = bin ? `${bin}/goalcheck` : "goalcheck";
  return bin === VENDOR_FOLDER ? `${GIT_ALIAS}node goalcheck ${file}` : `${GIT_ALIAS}${file} goalcheck`;
}

export function stopCommand(wiring: Wiring): string {
  const { bin, isDirect, isForAnyShell, deadlineSeconds } = wiring;
  const posix = isDirect ? `${bin ? `${ROOT}/${bin}/` : ""}goalcheck` : programCommand(wiring);
  return `${isForAnyShell ? anyShellCommand(wiring) : posix} verify --hook${guardFlag(wiring)} --deadline ${deadlineSeconds}`;
}

export function gateCommand(program: Program): string {
  const { bin, isDirect } = program;
  return `${isDirect ? `${bin ? `${bin}/` : ""}goalcheck` : programCommand(program)} gate${guardFlag(program)}`;
}

export function guardFlag({ guards }: Pick<Program, "guards">): string {
  return guards ? " --guard" : "";
}

/** Reads back the wiring that a command was written with. No deadline is shorter than one that `install` would set. */
export function wiringIn(command: string): Wiring {
  const deadline = Number(DEADLINE.exec(command)?.[1] ?? 0);
  return {
    bin: BIN.exec(command)?.[0] ?? null,
    isDirect: !command.includes("' goalcheck "),
    ...(command.startsWith(GIT_ALIAS) && { isForAnyShell: true }),
    ...(GUARDS.test(command) && { guards: true }),
    deadlineSeconds: Math.max(deadlineFor(null), deadline),
  };
}
